import copy
import pickle
import subprocess

import numpy as np
import pytest

import warlife
from warlife import InputError, World

GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])


def state_of(world):
    return world.digest, world.generation, world.factions, world.weights.tolist(), world.history.tolist()


@pytest.mark.parametrize("engine", ["reference", "cpu", "gl"])
def test_a_world_equals_the_command_lines(program, engine):
    expected = program("run war --size 200x70 --seed 3 --generations 30 --output cells.npy --history history.csv")
    world = World("war", size=(200, 70), seed=3, engine=engine)
    world.advance(30)
    assert (world.generation, world.digest, world.engine) == (30, expected["digest"], engine)
    assert world.populations.tolist() == [faction["population"] for faction in expected["factions"]]
    assert world.cells.dtype == np.uint8
    assert np.array_equal(world.cells, np.load("cells.npy"))
    assert np.array_equal(world.history, np.loadtxt("history.csv", delimiter=",", skiprows=1)[:, 1:])


def test_jump_leaves_generations_out_and_advance_keeps_them():
    world = warlife.World("xq4_153")
    world.jump(10**9)
    world.advance(3)
    assert (world.generation, list(world.populations), world.digest) == (10**9 + 3, [5], world.copy().digest)
    assert list(world.history_generations[-4:]) == list(range(10**9, 10**9 + 4))
    assert len(world.history_generations) == len(world.history) < 10**6
    assert world.extent[2] > 249_000_000
    torus = warlife.World("life", size=32)
    torus.jump(50)
    assert list(torus.history_generations) == list(range(51))


def test_keywords_are_the_overrides(program):
    expected = program(
        "run --size 90 --factions B34/S23,Life --rule Blue=B36/S23 --diplomacy neutral --weight Red,Blue=-1.5"
        " --fill 0.3 --layout stripes --edges dead --ties majority --spontaneous Red=500 --generations 20"
    )
    world = World(
        factions={"Ants": "B34/S23", "Bees": "Life"},
        rule={"Bees": "B36/S23"},
        diplomacy="neutral",
        weight={("Ants", "Bees"): -1.5},
        spontaneous={"Ants": 500},
        size=np.int64(90),
        fill=np.float64(0.3),
        layout="stripes",
        edges="dead",
        ties="majority",
    )
    world.advance(20)
    assert world.digest == expected["digest"]
    assert repr(world).startswith("<warlife.World 90x90 at generation 20: Ants ")


@pytest.mark.parametrize("factions", [1, 2, 3, 7, 8, 31])
def test_arrays_go_in_and_out_whole(factions):
    random = np.random.default_rng(factions)
    for shape in [(1, 1), (3, 63), (2, 64), (70, 65), (5, 577)]:
        cells = random.integers(0, factions + 1, shape)
        cells[0, 0] = factions
        for array in cells, cells.astype(float), np.asfortranarray(cells.astype(np.uint8)), cells.tolist():
            assert np.array_equal(World(array).cells, cells)
        world = World(cells)
        assert world.populations.tolist() == np.bincount(cells.ravel())[1:].tolist()
        world.cells = cells[::-1, ::-1]
        assert np.array_equal(world.cells, cells[::-1, ::-1])


def test_an_array_is_centred_in_a_larger_world():
    assert np.array_equal(World(GLIDER, size=9).cells, np.pad(GLIDER, 3))


@pytest.mark.parametrize("index", [np.s_[2:9, 60:70], np.s_[-1], np.s_[:, 3], np.s_[4, -5], np.s_[5:2], np.s_[9:999]])
def test_indices_are_numpys(index):
    world = World("war", size=(100, 20), layout="mixed")
    expected = world.cells.copy()
    assert np.array_equal(world[index], expected[index])
    world[index] = expected[index] = 2
    assert np.array_equal(world.cells, expected)


@pytest.mark.parametrize(
    "statement, advice",
    [
        ("world.cells[0, 0] = 1", r"world\[row, column\] = state"),
        ("world.cells[0][0] = 1", "world.cells = array"),
        ("world.cells.T[2:4] += 1", "world.cells = array"),
        ("world.cells[world.cells == 1] = 0", "world.cells = array"),
        ("world.cells.fill(0)", "world.cells = array"),
        ("np.add(1, world.cells, out=world.cells)", "world.cells = array"),
        ("np.add.at(world.cells, (0, 0), 1)", "world.cells = array"),
        ("world[3][4] = 1", "world.cells = array"),
        ("world.cells.flat[0] = 1", "read-only"),
        ("np.asarray(world)[0, 0] = 1", "read-only"),
        ("world.populations[0] = 0", "write cells"),
        ("world.history[0] = 0", "history"),
        ("world.weights[0, 1] = 2", "set_weight"),
        ("world.factions.append('Moss')", "add_faction"),
        ("del world.factions[0]", "remove_faction"),
        ("world.history_names[0] = 'Moss'", "edit_faction"),
        ("batch.cells[0, 0, 0] = 1", "batch.cells = array"),
        ("batch.populations[0] = 0", "batch.cells = array"),
    ],
)
def test_a_change_that_would_not_reach_the_world_is_refused(statement, advice):
    with pytest.raises((ValueError, TypeError), match=advice):
        exec(statement, dict(np=np, world=World("war", size=8), batch=warlife.Batch(size=8)))


@pytest.mark.parametrize(
    "derive",
    [
        lambda cells: cells.copy(),
        lambda cells: cells[1:].copy(),
        lambda cells: cells.astype(int),
        lambda cells: cells[cells > 0],
        lambda cells: cells.sum(axis=0),
        lambda cells: cells + 1,
        lambda cells: pickle.loads(pickle.dumps(cells, 5)),
        copy.copy,
        copy.deepcopy,
        np.array,
    ],
)
def test_what_is_made_from_the_cells_is_an_ordinary_array(derive):
    array = derive(World(GLIDER).cells)
    assert type(array) is np.ndarray and array.flags.writeable
    assert np.array_equal(array, derive(GLIDER))


def test_a_copy_of_the_factions_is_an_ordinary_list():
    factions = World("war", size=8).factions
    for twin in factions.copy(), copy.deepcopy(factions), pickle.loads(pickle.dumps(factions)):
        assert type(twin) is list and twin == factions


def test_operators_in_place_write_the_cells():
    world, batch = World(GLIDER, factions=["Life", "Life"]), warlife.Batch(size=3, fill=0)
    world.cells += 1
    world[1:] &= 1
    assert world.cells.tolist() == [[1, 2, 1], [1, 1, 0], [0, 0, 0]]
    batch.cells |= GLIDER == 1
    assert np.array_equal(batch.cells, [GLIDER])


def test_numpy_takes_a_world_for_its_cells():
    world = World(GLIDER)
    assert np.asarray(world).dtype == np.uint8 and np.array_equal(np.asarray(world), GLIDER)
    assert np.asarray(world, float).dtype == float and np.array(world).flags.writeable
    assert np.asarray(warlife.Batch(seeds=range(2), size=(5, 3))).shape == (2, 3, 5)


def test_an_unbounded_world_has_its_own_coordinates():
    world = World(GLIDER[::-1, ::-1], edges="unbounded")
    world.advance(40)
    assert world.extent == (-10, -10, 13, 13)
    assert np.array_equal(world.read(-10, -10, 3, 3), GLIDER[::-1, ::-1])
    assert np.array_equal(world[:3, :3], GLIDER[::-1, ::-1])
    with pytest.raises(IndexError, match="extent"):
        world[:3, 1000:1003] = 1
    world.write(GLIDER, -5000, 7000)
    assert world.populations == [10]


def test_edits_between_steps_reach_the_cells_and_the_history():
    world = World(factions=["B34/S23", "Life"], size=64, layout="mixed")
    world.advance(2)
    assert world.add_faction("Moss", "B36/S23", colour="#0f0") == 3
    world[:8] = 3
    world.edit_faction("Red", rule="B3/S234")
    world.set_diplomacy("ally", "Red", "Moss")
    world.set_weight(2, "Red", 0.5)
    assert (world.relation(1, 3), world.relation(1, 2)) == ("ally", "enemy")
    assert world.factions[2] == warlife.Faction("Moss", "B36/S23", "#00ff00", 0)
    assert world.weights[1, 0] == 0.5
    twin = World(world.cells, factions=["B3/S234", "Life", "B36/S23"], diplomacy="neutral", engine="reference")
    twin.set_diplomacy("enemy", 1, 2)
    twin.set_diplomacy("ally", 1, 3)
    twin.set_weight(2, 1, 0.5)
    for each in world, twin:
        each.advance(5)
    assert world.digest == twin.digest
    world.remove_faction("Red")
    assert world.history_names == ["Red", "Blue", "Moss"]
    assert world.history[:3, 2].tolist() == [0, 0, 512]
    assert world.history[-1].tolist() == [0, *twin.populations[1:]]


def test_measures_equal_the_command_lines(program):
    program("run war --size 256 --generations 250 --measures measures.csv --measure-every 100")
    expected = np.genfromtxt("measures.csv", delimiter=",", names=True)
    measures = World("war", size=256).measure(250, every=100)
    assert measures.generation.tolist() == [0, 100, 200, 250]
    rows = len(expected)
    assert measures.front[:rows].tolist() == expected["front"].tolist()
    assert measures.taken[:rows].tolist() == expected["taken"].tolist()
    assert measures.conquests.sum(axis=(1, 2)).tolist() == measures.taken.tolist()
    assert measures.ground.shape == measures.territories.shape == (4, 4)
    assert measures.columns()["ground Blue"].tolist() == measures.ground[:, 1].tolist()


@pytest.mark.parametrize(
    "duplicate", [World.copy, copy.copy, copy.deepcopy, lambda own: pickle.loads(pickle.dumps(own))]
)
def test_a_copy_goes_on_alike_and_apart(duplicate):
    world = World("betrayal", size=64, spontaneous=1000)
    world.advance(5)
    twin = duplicate(world)
    world.advance(3000)
    assert twin.generation == 5
    twin.advance(3000)
    assert state_of(twin) == state_of(world)


def test_every_format_is_saved(tmp_path):
    world = World("life", size=40)
    for extension in "wol", "rle", "cells", "mc", "npy":
        world.save(tmp_path / f"wörld.{extension}")
        assert World(tmp_path / f"wörld.{extension}", size=40).digest == world.digest
    for extension, start in {"png": b"\x89PNG", "svg": b"<", "csv": b"generation", "rule": b"@RULE"}.items():
        world.save(f"world.{extension}")
        assert (tmp_path / f"world.{extension}").read_bytes().startswith(start)
    world.save("large.png", zoom=12)
    assert world._repr_png_() == (tmp_path / "large.png").read_bytes()


def test_an_animation_has_a_frame_every_so_often(tmp_path):
    world = World("war", size=64)
    animation = world.animate(10, every=4, zoom=2)
    assert world.generation == 10
    assert "data:image/gif;base64,R0lGOD" in animation._repr_html_()
    (tmp_path / "run.gif").write_bytes(animation.gif)
    probe = "ffprobe -v error -count_frames -show_entries stream=width,nb_read_frames -of csv=p=0 run.gif"
    assert subprocess.check_output(probe.split(), text=True).strip() == "128,4"


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda world: setattr(world, "cells", np.zeros((32, 16))), r"shape \(16, 32\)"),
        (lambda world: setattr(world, "cells", np.full((16, 32), 5)), "state 5"),
        (lambda world: setattr(world, "cells", np.full((16, 32), 257)), "number of a faction"),
        (lambda world: world.write([[-1]]), "number of a faction"),
        (lambda world: world.write([[0.5]]), "number of a faction"),
        (lambda world: world.write([[np.nan]]), "number of a faction"),
        (lambda world: world.write([["a"]]), "numbers"),
        (lambda world: world.write([1]), "2 dimensions"),
        (lambda world: world.write(GLIDER, 30, 0), "32"),
        (lambda world: world.read(0, 0, -1, 1), "32"),
        (lambda world: world.read(0, 0, 2**40, 1), "must be from"),
        (lambda world: world.__setitem__(np.s_[:2, :2], GLIDER), "do not fit"),
        (lambda world: world[::2], "no step"),
        (lambda world: world.advance(-1), "from 0"),
        (lambda world: world.fill(1.5), "0 to 1"),
        (lambda world: world.fill(float("nan")), "0 to 1"),
        (lambda world: world.edit_faction("Nobody", rule="Life"), "Nobody"),
        (lambda world: world.edit_faction(1, rule="Life", colour="mauve"), "mauve"),
        (lambda world: world.edit_faction(1, name=world.factions[1].name), "name"),
        (lambda world: world.add_faction(""), "name"),
        (lambda world: world.remove_faction(0), "from 1 to 4"),
        (lambda world: world.set_diplomacy("ally", 1, 2, 2), "itself|own"),
        (lambda world: world.set_weight(1, 2, 0.3), "0.5"),
        (lambda world: world.save("world.xyz"), "xyz"),
        (lambda world: world.save("no/such/world.wol"), "no/such"),
        (lambda world: world.record("world.rle", 5), "animation"),
        (lambda world: World("nothing.toml"), "nothing.toml"),
        (lambda world: World(size=[64, 32]), "tuple"),
        (lambda world: World(rule=["Life", "HighLife"]), "dict"),
        (lambda world: World(size=0), "^size: "),
        (lambda world: World(size=2**24), "memory"),
        (lambda world: World(np.zeros((0, 3))), "1 or more"),
        (lambda world: World([[3]], factions=["Life"]), "faction"),
        (lambda world: World(factions=[]), "faction|rule"),
    ],
)
def test_bad_input_says_why_and_changes_nothing(call, message):
    world = World("war", size=(32, 16))
    before = state_of(world)
    with pytest.raises(InputError, match=message) as raised:
        call(world)
    assert isinstance(raised.value, ValueError)
    assert state_of(world) == before


def test_a_note_is_a_warning():
    with pytest.warns(warlife.Note, match="^threads is for the cpu engine") as notes:
        World(size=8, engine="reference", threads=2)
    assert notes[0].filename == __file__


@pytest.mark.parametrize(
    "call",
    [
        World,
        lambda world: world[world.cells == 1],
        lambda world: World(rule={1: "Life"}),
        lambda world: world.advance(1.5),
    ],
)
def test_a_wrong_type_is_refused(call):
    with pytest.raises(TypeError):
        call(World(size=8))


def test_progress_ends_at_its_total():
    reports = []
    World(size=8).advance(5, progress=lambda *report: reports.append(report))
    assert reports[-1] == (5, 5)


def test_arrays_hold_fading_cells_and_populations_do_not():
    ship = np.zeros((4, 6), np.uint8)
    ship[1:3, 2:4] = [1, 2]
    world = warlife.World(ship, rule="Brian's Brain")
    world.advance(1)
    assert np.array_equal(world.cells, np.roll(ship, -1, axis=1))
    assert list(world.populations) == [2]

    batch = warlife.Batch(["/2/3", "B2/S/C4"], size=(6, 4))
    batch.cells = np.stack([ship, ship])
    batch.advance(1)
    assert np.array_equal(batch.cells[0], world.cells)
    assert batch.cells[1].max() == 3
    assert batch.populations.tolist() == [[2], [2]]


def test_a_fill_leaves_the_walls_of_an_array():
    walls = np.zeros((8, 8), np.uint8)
    walls[3] = 2
    world = warlife.World(walls, factions=["B3/S23", "wall"])
    world.fill(1)
    assert np.array_equal(world.cells, np.maximum(walls, 1))
