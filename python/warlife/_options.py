"""Python's values as the library takes them: keywords as the command line's options, and arrays as bytes."""

import itertools
import numbers
import operator
import os
import re
import sys
import traceback
import warnings
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import InputError

Path = str | os.PathLike[str]
Size = int | tuple[int, int]
Options = dict[str, list[str]]
States = NDArray[np.uint8]
Counts = NDArray[np.int64]

MOST_FACTIONS = 31


class Note(UserWarning):
    """Something that is allowed, but may not be what was meant."""


HINTS = [
    (r"give: life --rule '?(.+?)'?$", r'use World("life", rule="\1")'),
    (r"--weight A,B=diplomacy", 'weight={("A", "B"): "diplomacy"}'),
    (r"--goal (lively|strong)\b", r'goal="\1"'),
    (r"--against RULE", "against=RULES"),
    (r"--zoom 1\b", "zoom=1"),
    (r"--(all|melee|one-rule)\b(?!:)", r"--\1=True"),
    (r"--rule (?=loads|makes)", "rule=... "),
]


def in_python_terms(message: str) -> str:
    """A message of the library with keywords for its options: `--score-last` becomes `score_last`."""
    for pattern, replacement in HINTS:
        message = re.sub(pattern, replacement, message)
    return re.sub(r"(?<![^ ])--([a-z][a-z-]*)", lambda option: option[1].replace("-", "_"), message)


def warn(message: str) -> None:
    """Blames the line that called into this package."""
    callers = (frame.f_globals.get("__package__") for frame, _ in traceback.walk_stack(sys._getframe()))
    depth = len(list(itertools.takewhile(lambda package: package == __package__, callers)))
    warnings.warn(re.sub(r"^(Note|Warning): ", "", message), Note, stacklevel=depth + 1)


def text_of(value: object) -> str:
    """One value of an option."""
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real):
        return np.format_float_positional(float(value), trim="-")
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    raise TypeError(f"expected a number or a string, not {type(value).__name__}")


def texts_of(value: object) -> list[str]:
    """An option's values: one or several."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return [text_of(own) for own in value]
    return [text_of(value)]


def _sizes(value: object) -> list[str]:
    """A tuple is one size, and a list holds several."""
    if isinstance(value, tuple):
        return ["x".join(texts_of(value))]
    return [text for own in value for text in _sizes(own)] if isinstance(value, list) else texts_of(value)


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")


def options_from(**keywords: object) -> Options:
    """Options that take one value or several. Those that are None are left out."""
    options: Options = {}
    for name, value in keywords.items():
        if value is None:
            continue
        try:
            options[_option(name)] = _sizes(value) if name == "size" else texts_of(value)
        except TypeError as error:
            raise TypeError(f"{name}: {error}") from None
        if not options[_option(name)]:
            raise InputError(f"{name} is empty")
    return options


def one_each(**keywords: object) -> Options:
    """Options that take a single value."""
    options = options_from(**keywords)
    for name, texts in options.items():
        if len(texts) != 1:
            hint = ": a number, or a tuple (width, height)" if name == "--size" else ""
            raise InputError(f"{name[2:].replace('-', '_')} takes one value{hint}")
    return options


def switches(**keywords: object) -> Options:
    return {_option(name): ["true"] for name, value in keywords.items() if value}


def by_name(name: str, value: object, *, is_swept: bool = False) -> Options:
    """An option with a value for all factions, or with a dict of values by a faction's name or by the names of two."""
    texts = []
    for key, own in value.items() if isinstance(value, Mapping) else [((), value)]:
        names = key if isinstance(key, tuple) else (key,)
        if not all(isinstance(part, str) for part in names):
            raise TypeError(f"{name}: the keys must be the names of factions, not {key!r}")
        for values in options_from(**{name: own}).values():
            if len(values) > 1 and not is_swept:
                raise InputError(f"{name} takes one value for all factions, or a dict of them by name")
            texts.append((",".join(names) + "=" if names else "") + ",".join(values))
    return {_option(name): texts}


def overrides(
    *, factions: object = None, rule: object = None, weight: object = None, spontaneous: object = None, **others: object
) -> Options:
    """The keywords that a World and a Batch have in common."""
    options = (
        one_each(**others) | by_name("rule", rule) | by_name("weight", weight) | by_name("spontaneous", spontaneous)
    )
    if factions is not None:
        options["--factions"] = [",".join(by_name("factions", factions, is_swept=True)["--factions"])]
    return options


def whole(value: int, name: str, least: int, most: int) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        raise InputError(f"{name} must be from {least:,} to {most:,}, not {number:,}")
    return number


def states_from(cells: ArrayLike, dimensions: int, shape: tuple[int, ...] | None = None) -> States:
    """Checks that nothing is lost in turning the cells into bytes."""
    array = np.asarray(cells)
    if shape is not None and array.shape != shape:
        raise InputError(f"the cells must have the shape {shape}, not {array.shape}")
    if array.ndim != dimensions:
        raise InputError(f"the cells must have {dimensions} dimensions, not {array.ndim}")
    if array.dtype.kind not in "buif":
        raise InputError(f"the cells must be numbers or booleans, not {array.dtype}")
    if array.dtype not in (np.uint8, np.bool_) and array.size != 0:
        is_whole = array.dtype.kind != "f" or bool((array == np.floor(array)).all())
        if not is_whole or array.min() < 0 or array.max() > MOST_FACTIONS:
            raise InputError("a cell must be 0, or the number of a faction")
    return np.ascontiguousarray(array, dtype=np.uint8)
