import copy
import pathlib
import pickle

import numpy as np
import pandas
import pytest

import warlife
from warlife import Batch, InputError, World

SMALL = dict(size=64, generations=50, trials=2)


@pytest.mark.parametrize(
    "study, command",
    [
        (
            lambda: warlife.tournament(
                ["Life", "B34/S23"], fill=[0.3, 0.5], weight={("Red", "Blue"): [-1, 0]}, **SMALL
            ),
            "tournament Life B34/S23 --fill 0.3,0.5 --weight Red,Blue=-1,0 --size 64 --generations 50 --trials 2",
        ),
        (
            lambda: warlife.tournament("war", layout="fair", score="ground", **SMALL),
            "tournament war --layout fair --score ground --size 64 --generations 50 --trials 2",
        ),
        (
            lambda: warlife.survey("B3/S23..B36/S238", **SMALL),
            "survey B3/S23..B36/S238 --size 64 --generations 50 --trials 2",
        ),
        (
            lambda: warlife.invade(["B34/S234", "B34/S23"], size=(256, 32), generations=100, trials=2),
            "invade B34/S234 B34/S23 --size 256x32 --generations 100 --trials 2",
        ),
        (lambda: warlife.evolve(rounds=1, population=4), "evolve --rounds 1 --population 4"),
    ],
)
def test_a_study_equals_the_commands(program, study, command):
    expected = program(command + " --output results.csv --runs runs.csv --output page.html")
    findings = study()
    assert findings.summary.items() <= expected.items()
    for records, file in (findings, "results.csv"), (findings.runs, "runs.csv"):
        table, written = pandas.DataFrame(records), pandas.read_csv(file)
        assert (table.shape, list(table)) == (written.shape, list(written))
    for twin in findings, pickle.loads(pickle.dumps(findings)):
        for file in pathlib.Path("page.html"), pathlib.Path("results.csv"):
            twin.save("own" + file.suffix)
            assert pathlib.Path("own" + file.suffix).read_bytes() == file.read_bytes()


@pytest.mark.parametrize(
    "duplicate", [warlife.Findings.copy, copy.copy, copy.deepcopy, lambda own: pickle.loads(pickle.dumps(own))]
)
def test_a_copy_of_a_study_keeps_all_of_it(duplicate):
    findings = warlife.tournament(["Life", "HighLife"], **SMALL)
    twin = duplicate(duplicate(findings))
    assert twin.runs and (twin, twin.runs, twin.summary) == (findings, findings.runs, findings.summary)
    with pytest.raises(InputError, match="extension"):
        twin.save("best.toml")
    twin.clear()
    assert len(findings) == 2


def test_a_pickled_study_of_version_1_opens():
    findings = pickle.loads(
        b"ccopy_reg\n_reconstructor\n(cwarlife._lab\nFindings\nc__builtin__\nlist\n((dVrule\nVB3/S23\nsltR"
        b'(dVversion\nI1\nsVruns\nV[{"seed": 7}]\nsVattributes\n(dsVfiles\n'
        b'(dV.json\n(C\x0d{"trials": 1}lsV.html\n(C\x03<p>lssb.'
    )
    assert (findings, findings.runs, findings.summary) == ([{"rule": "B3/S23"}], [{"seed": 7}], {"trials": 1})
    findings.save("page.html")
    assert pathlib.Path("page.html").read_text() == "<p>"


def test_a_finalist_is_saved_as_a_scenario():
    findings = warlife.evolve(rounds=1, population=2, factions=2)
    texts = []
    for twin in findings, pickle.loads(pickle.dumps(findings)):
        twin.save("last.toml", rank=len(findings) - 1)
        texts.append(pathlib.Path("last.toml").read_text())
        assert len(World("last.toml", size=32).factions) == 2
        with pytest.raises(InputError, match="rank"):
            twin.save("none.toml", rank=len(findings))
    assert texts[0] == texts[1]


def test_errors_name_keywords():
    with pytest.raises(InputError, match="^score_last: "):
        warlife.tournament(["Life", "HighLife"], score_last=5000)


def test_a_duel_is_judged_as_by_the_command(program):
    text = "white = [[2, 1], [2, 3], [3, 1], [1, 2], [1, 4]]\nblack = [[3, 2], [3, 3], [3, 4]]\n"
    pathlib.Path("game.toml").write_text(text)
    expected = program("duel judge game.toml")
    verdict = warlife.judge("game.toml")
    assert verdict == warlife.judge(text=text)
    assert (verdict["end"], verdict["black_points"]) == (expected["end"], expected["black"]["points"])
    assert (verdict["white_cells"], verdict["black_cells"]) == (expected["white"]["cells"], expected["black"]["cells"])


@pytest.mark.parametrize("engine", ["reference", "cpu", "gl"])
@pytest.mark.parametrize(
    "rules, seeds",
    [("Life", range(11)), (["B3/S23", "B36/S23", "B2-a/S12"], 7), (["Life,B34/S23,Maze", "Life,Life,Life"], [1, 9])],
)
def test_a_batch_equals_its_worlds(engine, rules, seeds):
    batch = Batch(rules, seeds, size=(70, 20), fill=0.4, diplomacy="neutral", engine=engine)
    batch.advance(7)
    batch.cells = batch.cells[:, ::-1]
    batch.advance(9)
    for index, (own_rules, seed) in enumerate(zip(*np.broadcast_arrays(rules, seeds), strict=True)):
        world = World(
            factions=own_rules.split(","), seed=seed, size=(70, 20), fill=0.4, layout="mixed", diplomacy="neutral"
        )
        world.advance(7)
        world.cells = world.cells[::-1]
        world.advance(9)
        assert np.array_equal(batch.cells[index], world.cells)
        assert np.array_equal(batch.populations[index], world.populations)


@pytest.mark.parametrize(
    "arguments",
    [dict(rules=["Life"] * 2, seeds=[1]), dict(seeds=[]), dict(rules=["Life", "Life,Life"]), dict(size=9000)],
)
def test_a_bad_batch_is_refused(arguments):
    with pytest.raises(InputError):
        Batch(**arguments)


def test_a_copy_of_a_batch_goes_on_apart():
    batch = Batch(seeds=range(3))
    batch.advance(4)
    twin = copy.copy(batch)
    twin.advance(5)
    assert (batch.generation, twin.generation) == (4, 9)
    batch.advance(5)
    assert np.array_equal(batch.cells, twin.cells)


def test_a_switch_is_off_for_anything_false():
    findings = warlife.tournament(["Life", "HighLife"], omit_frozen=0, melee=np.False_, **SMALL)
    assert not findings.summary["omit_frozen"] and "pairs" in findings.summary
