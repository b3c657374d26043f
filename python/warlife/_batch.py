from collections.abc import Iterable
from typing import Any

from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._native import InputError
from ._options import Counts, Options, Size, States, one_each, states_from, texts_of, whole
from ._progress import Progress, ProgressLine
from ._read_only import as_array, read_only

Arguments = tuple[list[list[str]], list[int], Options]

HOW_TO_WRITE = "to write cells, edit a copy of them and assign it: batch.cells = array"


class Batch:
    """Many small tori that are stepped together. Each is like a World with the same rules, seed and keywords.

    `rules` is one text for all worlds or one for each, with commas between the rules of the factions:
    `"Life"`, `["B3/S23", "B36/S23"]` or `["B34/S23,B34/S234", ...]`. `seeds` is likewise one or many.
    The worlds have the same size, number of factions and diplomacy, and keep no history. Unlike a World's, the
    fill is by default 0.5 and `mixed`.
    """

    def __init__(
        self,
        rules: str | Iterable[str] = "B3/S23",
        seeds: int | Iterable[int] = 1,
        *,
        size: Size = 64,
        fill: float = 0.5,
        layout: str = "mixed",
        diplomacy: str = "enemy",
        ties: str | None = None,
        engine: str = "cpu",
        device: str | int | None = None,
    ) -> None:
        each_rules = [text.split(",") for text in texts_of(rules)]
        each_seed = [
            whole(seed, "a seed", 0, 2**64 - 1) for seed in (seeds if isinstance(seeds, Iterable) else [seeds])
        ]
        if isinstance(rules, str):
            each_rules *= len(each_seed)
        if not isinstance(seeds, Iterable):
            each_seed *= len(each_rules)
        if len(each_rules) != len(each_seed):
            raise InputError(f"there are rules for {len(each_rules)} worlds, but seeds for {len(each_seed)}")
        options = one_each(
            size=size, fill=fill, layout=layout, diplomacy=diplomacy, ties=ties, engine=engine, device=device
        )
        self._start(each_rules, each_seed, options)

    def _start(self, rules: list[list[str]], seeds: list[int], options: Options) -> None:
        self._arguments = rules, seeds, options
        self._batch = _native.Batch(rules, seeds, options)
        self._shape = self._batch.shape()
        self._first_generation = 0

    def __getstate__(self) -> tuple[Arguments, States, int]:
        return self._arguments, self._batch.read(), self.generation

    def __setstate__(self, state: tuple[Arguments, States, int]) -> None:
        self._start(*state[0])
        self.cells, self._first_generation = state[1:]

    def __len__(self) -> int:
        return self._shape[0]

    def __repr__(self) -> str:
        return f"<warlife.Batch of {len(self):,} x {self._shape[2]}x{self._shape[1]} at generation {self.generation:,}>"

    def advance(self, generations: int = 1, *, progress: Progress = None) -> None:
        """Steps every world. If Ctrl-C cuts it short, none has moved."""
        generations = whole(generations, "generations", 0, 10**7)
        with ProgressLine(progress, "worlds", len(self)) as report:
            self._batch.advance(generations, report)

    @property
    def generation(self) -> int:
        return self._first_generation + self._batch.generation()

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
