import copy
import os
import pathlib
import pickle
import subprocess
import sys

import numpy as np
import pytest

from warlife import Batch, InputError, World

PLOT = """size = [70, 20]
faction = [{name = "A", rule = "B34/S23"}, {name = "B", rule = "B34/S23"}]
diplomacy.default = "enemy"
start = {fill = 0.4, layout = "fair", pattern = {cells = "3o!", faction = "B"}}
event = [{generation = 5, rule = "B345/S23", faction = "B"}, {generation = 9, add = "D", rule = "B34/S234"},
  {generation = 9, fill = 0.5, layout = "stripes"}, {generation = 14, remove = "A"}]
"""


def assert_equal(batch, worlds):
    assert batch.generations.tolist() == [world.generation for world in worlds]
    for cells, populations, world in zip(batch.cells, batch.populations, worlds, strict=True):
        assert np.array_equal(cells, world.cells)
        assert np.array_equal(np.trim_zeros(populations, "b"), np.trim_zeros(world.populations, "b"))


def advance_both(batch, worlds, generations):
    for each in batch, *worlds:
        each.advance(generations)
    assert_equal(batch, worlds)


@pytest.mark.parametrize("engine", ["reference", "cpu", "gl"])
@pytest.mark.parametrize(
    "rules, seeds",
    [("Life", range(11)), (["B3/S23", "B36/S23", "B2-a/S12"], 7), (["Life,B34/S23,Maze", "Life,Life,Life"], [1, 9])],
)
def test_a_batch_equals_its_worlds(engine, rules, seeds):
    keywords = dict(size=(70, 20), fill=0.4, diplomacy="neutral")
    batch = Batch(rules, seeds, engine=engine, **keywords)
    worlds = [
        World(factions=own.split(","), seed=seed, layout="mixed", engine="cpu", **keywords)
        for own, seed in zip(*np.broadcast_arrays(rules, seeds), strict=True)
    ]
    advance_both(batch, worlds, 7)
    batch.cells = batch.cells[:, ::-1]
    for world in worlds:
        world.cells = world.cells[::-1]
    advance_both(batch, worlds, 9)


@pytest.mark.parametrize(
    "source, each",
    [
        ("spirals", dict(fill=[0.2, 0.5, 0.5])),
        ("sparks", dict(spontaneous=[50, 0, {"Red": 9}])),
        ("war", dict(edges=["dead", "wrap", "dead"], ties=["none", "majority", "none"])),
        ("war", dict(weight=[0, {("Red", "Blue"): -2}, 0], rule=["Life", {"Red": "Maze"}, "B34/S234"])),
        ("war", dict(mature=[0, 10, 10], layout=["mixed", "stripes", "fair"])),
        ("xq4_153", dict(edges=["wrap", "wrap", "dead"])),
    ],
)
def test_each_world_has_its_own_keywords(source, each):
    batch = Batch(source, [4, 5, 6], size=(70, 20), **each)
    keywords = [{name: values[index] for name, values in each.items()} for index in range(3)]
    worlds = [World(source, seed=4 + index, size=(70, 20), engine="cpu", **keywords[index]) for index in range(3)]
    for generations in 0, 6, 11:
        advance_both(batch, worlds, generations)


def test_a_reset_world_meets_its_events_in_its_own_time():
    plot = pathlib.Path("plot.toml")
    plot.write_text(PLOT)
    batch = Batch(plot, range(40), threads=3)
    worlds = [World(plot, seed=seed, engine="cpu") for seed in range(40)]
    advance_both(batch, worlds, 5)
    batch.reset([1, -1], seeds=[70, 71], fill=0.3)
    batch.reset(np.arange(40) == 8)
    for index, seed, fill in (1, 70, 0.3), (39, 71, 0.3), (8, 8, 0.4):
        worlds[index] = World(plot, seed=seed, fill=fill, engine="cpu")
    advance_both(batch, worlds, 4)
    plot.unlink()
    batch = pickle.loads(pickle.dumps(batch))
    for generations in 3, 2, 9:
        advance_both(batch, worlds, generations)
    assert batch.generation == 23


def test_new_rules_keep_a_worlds_diplomacy_and_a_bad_reset_changes_nothing():
    batch = Batch("Life,Life", [1, 2], diplomacy="neutral")
    batch.advance(3)
    before = batch.cells
    for keywords in dict(rules=["Maze,Life", "Maze"]), dict(fill=[0.1, 7]), dict(seeds=[1]):
        with pytest.raises(InputError):
            batch.reset(**keywords)
    assert np.array_equal(batch.cells, before)
    batch.reset(1, rules="Maze,Coral")
    batch.advance(5)
    alone = Batch("Maze,Coral", 2, diplomacy="neutral")
    alone.advance(5)
    assert np.array_equal(batch.cells[1], alone.cells[0])


@pytest.mark.parametrize(
    "arguments",
    [
        dict(rules=["Life"] * 2, seeds=[1]),
        dict(seeds=[]),
        dict(rules=["Life", "Life,Life"]),
        dict(size=9000),
        dict(edges="unbounded"),
        dict(rules="B9/S"),
    ],
)
def test_a_bad_batch_is_refused(arguments):
    with pytest.raises(InputError):
        Batch(**arguments)


def test_a_progress_function_that_raises_leaves_every_world_where_it_was():
    batch = Batch(seeds=range(64), threads=2)
    before = batch.cells
    with pytest.raises(ZeroDivisionError):
        batch.advance(10**7, progress=lambda done, total: 1 / 0)
    assert batch.generation == 0 and np.array_equal(batch.cells, before)


def test_a_copy_of_a_batch_goes_on_apart():
    batch = Batch(seeds=range(3))
    batch.advance(4)
    twin = copy.copy(batch)
    twin.advance(5)
    assert (batch.generation, twin.generation) == (4, 9)
    batch.advance(5)
    assert np.array_equal(batch.cells, twin.cells)


def test_a_pickled_batch_of_version_1_opens():
    options = {"--size": ["5"], "--fill": ["0.5"], "--layout": ["mixed"], "--diplomacy": ["enemy"], "--engine": ["cpu"]}
    blinker = np.zeros((1, 5, 5), np.uint8)
    blinker[0, 2, 1:4] = 1
    batch = Batch.__new__(Batch)
    batch.__setstate__((([["B3/S23"]], [1], options), blinker, 6))
    batch.advance()
    assert batch.generation == 7 and np.array_equal(batch.cells[0], blinker[0].T)


def test_a_batch_refuses_the_cells_of_a_gpu_that_later_goes_wrong(tmp_path):
    # The driver's fault shows only once a row is full, which takes some generations.
    script = """
import warlife
batch = warlife.Batch("B12345678/S012345678", 4, size=16, fill=0.02, engine="gl")
batch.advance(1)
for action in (lambda: batch.advance(20), lambda: batch.cells):
    try:
        action()
    except warlife.RunError as error:
        print(error)
"""
    faulty = {
        "LD_LIBRARY_PATH": os.environ["WARLIFE_FAKE_GPU"],
        "XDG_CACHE_HOME": str(tmp_path),
        "FAKE_GPU_MISREADS": "= next.plane[plane];",
        "FAKE_GPU_AS": "= u_height == 16 && (next.plane[plane] & 0xffffu) == 0xffffu ? 0u : next.plane[plane];",
    }
    told = subprocess.check_output([sys.executable, "-B", "-c", script], env=os.environ | faulty, text=True)
    assert "failed its audit" in told.splitlines()[0]
    assert "cannot be trusted" in told.splitlines()[1]
