import copy
import pathlib
import pickle

import numpy as np
import pandas
import pytest

import warlife
from warlife import InputError, World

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


def test_a_search_follows_its_users_score():
    seen = []

    def sparseness(war):
        seen.append(war)
        return -war["density"]

    findings = warlife.evolve(rounds=1, population=3, factions=2, within="B34/S23..B345/S2345", score=sparseness)
    assert len(seen) == 3 + 12
    assert [war["score"] for war in findings] == sorted((-war["density"] for war in findings), reverse=True)
    assert [run["score"] for run in findings.runs] == [-war["density"] for war in seen[:3]]
    world = World(**seen[0]["keywords"], size=32)
    assert {own.rule for own in world.factions} == set(seen[0]["rule"].split(","))
    with pytest.raises(InputError, match="finite"):
        warlife.evolve(rounds=1, population=1, score=lambda war: None)


def test_a_pattern_is_identified_as_by_the_command(program):
    glider = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert warlife.identify("xq4_153") == program("identify xq4_153")
    assert warlife.identify(glider)["speed"] == warlife.identify(World("xq4_153"))["speed"] == "c/4 diagonal"
    assert warlife.identify(glider, rule="B/S")["kind"] == "dies"


def test_errors_name_keywords():
    with pytest.raises(InputError, match='use World\\("life", rule="B3/S23"\\)$'):
        World("B3/S23")
    with pytest.raises(InputError, match='^goal="strong" needs against=RULES'):
        warlife.evolve("strong")
    with pytest.raises(InputError, match="^score_last: "):
        warlife.tournament(["Life", "HighLife"], score_last=5000)


@pytest.mark.parametrize("engine", ["reference", "cpu", "gl"])
@pytest.mark.parametrize("source, edges", [("betrayal", "wrap"), ("sparks", "dead"), ("war", "unbounded")])
def test_a_copy_of_a_world_goes_on_as_the_world_does(engine, source, edges):
    world = World(source, size=(300, 70), edges=edges, engine=engine)
    world.advance(30)
    twin = world.copy()
    before = world.digest
    twin.advance(40)
    assert (world.digest, len(world.history), twin.engine) == (before, 31, engine)
    world.advance(40)
    assert twin.digest == world.digest and np.array_equal(twin.history, world.history)


def test_a_duel_is_judged_as_by_the_command(program):
    text = "white = [[2, 1], [2, 3], [3, 1], [1, 2], [1, 4]]\nblack = [[3, 2], [3, 3], [3, 4]]\n"
    pathlib.Path("game.toml").write_text(text)
    expected = program("duel judge game.toml")
    verdict = warlife.judge("game.toml")
    assert verdict == warlife.judge(text=text)
    assert (verdict["end"], verdict["black_points"]) == (expected["end"], expected["black"]["points"])
    assert (verdict["white_cells"], verdict["black_cells"]) == (expected["white"]["cells"], expected["black"]["cells"])


def test_a_switch_is_off_for_anything_false():
    findings = warlife.tournament(["Life", "HighLife"], omit_frozen=0, melee=np.False_, **SMALL)
    assert not findings.summary["omit_frozen"] and "pairs" in findings.summary
