import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, Union

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._native import InputError
from ._options import Counts, Options, Path, Size, States, one_each, overrides, states_from, text_of, whole
from ._progress import Progress, ProgressLine
from ._read_only import as_array, read_only

Value = TypeVar("Value")
Each = Union[Value, Iterable[Value], None]  # noqa: UP007, since mypy 1.0 takes no | here
"""One value for all worlds, or one for each."""

_EACH_WORLD = {"fill", "layout", "mature", "edges", "ties", "rule", "diplomacy", "weight", "spontaneous"}

HOW_TO_WRITE = "to write cells, edit a copy of them and assign it: batch.cells = array"


def _is_many(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | os.PathLike)


def _by_world(keywords: dict[str, Any], worlds: int | None) -> tuple[list[Options], list[int] | None]:
    """Each world's options and seed."""
    many = {name: list(value) for name, value in keywords.items() if _is_many(value)}
    if worlds is None:
        worlds = len(next(iter(many.values()), [None]))
    for name, values in many.items():
        if len(values) != worlds:
            raise InputError(f"there are {worlds} worlds, but {name} has values for {len(values)}")
    seeds = many.pop("seeds", [keywords["seeds"]] * worlds)

    def options_of(world: int) -> Options:
        own = keywords | {name: values[world] for name, values in many.items()}
        source, _ = own.pop("rules"), own.pop("seeds")
        options = overrides(**own) | ({} if source is None else {"SOURCE": [text_of(source)]})
        return {name: texts for name, texts in options.items() if texts}

    each = [options_of(world) for world in range(worlds)] if many else [options_of(0)] * worlds
    return each, None if keywords["seeds"] is None else [whole(seed, "a seed", 0, 2**64 - 1) for seed in seeds]


class Batch:
    """Many small worlds that are stepped together, on all cores. Each is like a World with the same keywords.

    `rules` is a scenario or a pattern, as for a World, or rules with commas between the factions: `"spirals"`,
    `"Life"` or `"B34/S23,B34/S234"`. Rules are enemies on a torus of 64 x 64, with a `mixed` fill of 0.5.

    `rules`, `seeds` and each keyword from `fill` to `spontaneous` take one value for all worlds, or a list with one for
    each. The worlds start with the same size and number of factions, have edges, and keep no history.
    """

    _PICKLE_VERSION = 2

    def __init__(
        self,
        rules: Path | Iterable[Path] = "B3/S23",
        seeds: int | Iterable[int] = 1,
        *,
        size: Size | None = None,
        factions: Iterable[str] | Mapping[str, str] | None = None,
        fill: Each[float] = None,
        layout: Each[str] = None,
        mature: Each[int] = None,
        edges: Each[str] = None,
        ties: Each[str] = None,
        rule: Each[str | Mapping[str, str]] = None,
        diplomacy: Each[str] = None,
        weight: Each[float | Mapping[tuple[str, str], float]] = None,
        spontaneous: Each[int | Mapping[str, int]] = None,
        engine: str = "cpu",
        device: str | int | None = None,
        threads: int | None = None,
    ) -> None:
        if isinstance(rules, np.ndarray) and rules.dtype.kind in "buif":
            raise InputError("to start from arrays, make a batch of their size and assign them: batch.cells = array")
        keywords: dict[str, Any] = dict(rules=rules, seeds=seeds, fill=fill, layout=layout, mature=mature, edges=edges)
        keywords |= dict(ties=ties, rule=rule, diplomacy=diplomacy, weight=weight, spontaneous=spontaneous)
        each, each_seed = _by_world(keywords, None)
        common = overrides(size=size, factions=factions)
        numbers: dict[str, int] = {}
        recipes: list[Options] = []
        picks = []
        for options in each:
            picks.append(numbers.setdefault(repr(options), len(numbers)))
            if picks[-1] == len(recipes):
                recipes.append(common | options)
        self._start((recipes, picks, each_seed or []), one_each(engine=engine, device=device, threads=threads))

    def _start(self, worlds: tuple[list[Options], list[int], list[int]], engine_options: Options) -> None:
        self._engine_options = engine_options
        self._batch = _native.Batch(*worlds, engine_options)
        self._shape = self._batch.shape()
        self._generation = 0

    def __getstate__(self) -> dict[str, Any]:
        state = dict(version=self._PICKLE_VERSION, worlds=self._batch.recipes(), engine=self._engine_options)
        return state | dict(cells=self._batch.read(), generation=self.generation, generations=self._batch.generations())

    def __setstate__(self, state: dict[str, Any] | tuple[Any, States, int]) -> None:
        if isinstance(state, tuple):  # version 1
            (rules, seeds, options), cells, generation = state
            recipes = [options | {"SOURCE": [",".join(own)]} for own in rules]
            state = dict(version=1, worlds=(recipes, list(range(len(rules))), seeds), engine=options, cells=cells)
            state |= dict(generation=generation, generations=[generation] * len(rules))
        if state["version"] > self._PICKLE_VERSION:
            raise InputError(f"a pickled batch of version {state['version']} needs a newer warlife")
        self._start(state["worlds"], state["engine"])
        self._batch.set_generations(state["generations"])
        self.cells, self._generation = state["cells"], state["generation"]

    def __len__(self) -> int:
        return self._shape[0]

    def __repr__(self) -> str:
        return f"<warlife.Batch of {len(self):,} x {self._shape[2]}x{self._shape[1]} at generation {self.generation:,}>"

    def advance(self, generations: int = 1, *, progress: Progress = None) -> None:
        """Steps every world. If Ctrl-C cuts it short, none has moved."""
        generations = whole(generations, "generations", 0, 10**7)
        with ProgressLine(progress, "worlds", len(self)) as report:
            self._batch.advance(generations, report)
        self._generation += generations

    def reset(
        self,
        worlds: ArrayLike | slice | None = None,
        *,
        seeds: Each[int] = None,
        rules: Each[Path] = None,
        **keywords: Any,
    ) -> None:
        """Starts worlds again, and leaves the others alone. `worlds` is an index, indices, a slice or a mask; or all.

        They keep what they were made with, but for what is given: `seeds`, `rules`, and the keywords from `fill` to
        `spontaneous`. New rules keep the world's diplomacy; a scenario replaces everything but the size.
        """
        if unknown := keywords.keys() - _EACH_WORLD:
            raise TypeError(f"reset() takes no {', '.join(sorted(unknown))}")
        index: Any = slice(None) if worlds is None else worlds
        chosen = np.atleast_1d(np.arange(len(self))[index]).tolist()
        self._batch.reset(chosen, *_by_world(dict(keywords, rules=rules, seeds=seeds), len(chosen)))

    @property
    def generation(self) -> int:
        """How far the batch has been advanced."""
        return self._generation

    @property
    def generations(self) -> Counts:
        """Each world's own generation, which a reset takes back."""
        return read_only(np.array(self._batch.generations(), np.int64), "use batch.advance() or batch.reset()")

    @property
    def cells(self) -> States:
        """A read-only copy, worlds by rows by columns. Assigning an array of that shape writes the cells."""
        return read_only(self._batch.read(), HOW_TO_WRITE)

    @cells.setter
    def cells(self, cells: ArrayLike) -> None:
        self._batch.write(states_from(cells, 3, self._shape))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return as_array(self.cells, dtype, copy)

    @property
    def populations(self) -> Counts:
        """Worlds by factions."""
        return read_only(self._batch.populations(), HOW_TO_WRITE)
