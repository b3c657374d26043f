"""Life with factions: each has its own B/S rule, and sees its neighbours through diplomacy.

>>> import warlife
>>> world = warlife.World("war", size=(512, 256), seed=3)
>>> world.advance(100)
>>> world.cells.shape
(256, 512)
"""

from . import _native
from ._batch import Batch
from ._duel import judge
from ._lab import Findings, evolve, invade, survey, tournament
from ._native import InputError, RunError
from ._options import Note
from ._values import Animation, Faction, Measures
from ._world import World, identify

InputError.__doc__ = "A value or a file cannot be used. Nothing has changed."
RunError.__doc__ = "Good input could not be run: a device or a disk failed, or the world is in use."

__version__ = _native.version
__all__ = [
    "Animation",
    "Batch",
    "Faction",
    "Findings",
    "InputError",
    "Measures",
    "Note",
    "RunError",
    "World",
    "evolve",
    "identify",
    "invade",
    "judge",
    "scenarios",
    "survey",
    "tournament",
]


def scenarios() -> list[str]:
    """The names of the built-in scenarios, the default first."""
    return _native.scenarios()
