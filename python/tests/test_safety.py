"""Signals, threads, fork() and exit. What could crash or hang runs in an interpreter of its own."""

import signal
import threading

import pytest

import warlife
from warlife import Batch, RunError, World


def press_ctrl_c(done, total):
    signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize("engine", ["cpu", "gl"])
def test_ctrl_c_stops_at_a_complete_generation(engine):
    world = World("war", size=128, engine=engine)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        world.advance(10**12)
    expected = World("war", size=128, engine="cpu")
    expected.advance(world.generation)
    assert world.digest == expected.digest
    assert world.history.tolist() == expected.history.tolist()


def test_ctrl_c_stops_a_study_and_leaves_a_batch_as_it_was():
    with pytest.raises(KeyboardInterrupt):
        warlife.survey(all=True, progress=press_ctrl_c)
    batch = Batch(seeds=range(100))
    before = batch.cells.tolist()
    with pytest.raises(KeyboardInterrupt):
        batch.advance(10**7, progress=press_ctrl_c)
    assert (batch.generation, batch.cells.tolist()) == (0, before)


def test_a_world_takes_one_call_at_a_time():
    world = World("war", size=128)
    with pytest.raises(RunError, match="in use"):
        world.advance(10**12, progress=lambda done, total: world.remove_faction(1))
    assert len(world.factions) == 4


def test_arrays_outlive_their_world():
    world = World("war", size=64)
    arrays = world.cells, world.history, world.populations
    before = [array.tolist() for array in arrays]
    world.advance(100)
    del world
    assert [array.tolist() for array in arrays] == before


def test_threads_step_their_own_worlds_and_may_fight_over_one(script):
    script("""
import concurrent.futures, warlife
shared = warlife.World("war", size=256)
def work(engine):
    world = warlife.World("war", size=128, engine=engine)
    for _ in range(30):
        world.advance(3)
        try:
            shared.advance(2)
            shared.cells = shared.cells
        except warlife.RunError:
            pass
    return world.digest
assert len(set(concurrent.futures.ThreadPoolExecutor(4).map(work, ["cpu", "gl"] * 3))) == 1
""")


def test_a_fork_gets_copies_and_refuses_what_it_inherits(script):
    script("""
import multiprocessing, os, sys, warnings, warlife
warnings.simplefilter("ignore")
worlds = [warlife.World("war", size=600, engine=engine) for engine in ("cpu", "gl", "auto")]
for world in worlds:
    world.advance(2)
def finish(world):
    world.advance(5)
    return world.digest
if os.fork() == 0:
    for call in worlds[0].advance, worlds[1].advance, lambda: warlife.World(size=8, engine="gl"):
        try:
            call()
            sys.exit(1)
        except warlife.RunError as error:
            assert "fork" in str(error)
    del worlds, world
    sys.exit(0)
assert os.wait()[1] == 0
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(finish, worlds) == [finish(worlds[1])] * 3
""")


def test_a_fork_exits_properly_while_the_drivers_threads_are_busy(script):
    # The shader cache is empty, so each new world leaves the driver's threads writing to it.
    output = script("""
import atexit, ctypes, os, signal, sys, warnings, warlife
warnings.simplefilter("ignore")
parent = os.getpid()
atexit.register(lambda: os.getpid() == parent or print("handler"))
for rule in "B3/S23", "B36/S23", "B34/S234", "B38/S12":
    world = warlife.World(factions=[rule], size=32, engine="gl")
    if os.fork() == 0:
        signal.alarm(60)
        unclosed = open(f"{os.getpid()}.txt", "w")
        unclosed.write("file")
        ctypes.CDLL(None).puts(b"stdio")
        sys.exit(7)
    child, status = os.wait()
    assert os.waitstatus_to_exitcode(status) == 7, status
    with open(f"{child}.txt") as written:
        assert written.read() == "file"
""")
    assert sorted(output.split()) == ["handler"] * 4 + ["stdio"] * 4


@pytest.mark.parametrize("call", ["cpu.advance(10**12)", "gl.advance(10**12)", "warlife.survey(all=True)", "cpu.cells"])
def test_exit_with_live_worlds_and_a_running_thread(script, call):
    script(f"""
import threading, time, warlife
cpu, gl = (warlife.World("war", size=256, engine=engine) for engine in ("cpu", "gl"))
gl.advance(1)
def run():
    while True:
        {call}
threading.Thread(target=run, daemon=True).start()
time.sleep(0.2)
""")


def test_exit_waits_for_a_compile_in_the_background(script):
    script("""
import ctypes, time, warlife
world = warlife.World("intrigue", size=512, engine="gl")
ctypes.pythonapi.Py_IncRef(ctypes.py_object(world))  # so that it is never destroyed
world.advance(1)
start = time.monotonic()
while time.monotonic() - start < 0.65:
    world.advance(20)
""")
