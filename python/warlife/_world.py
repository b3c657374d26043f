import itertools
import json
import numbers
import operator
import os
import pathlib
import tempfile
from base64 import b64encode
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._native import InputError, RunError
from ._options import Counts, Options, Path, Size, States, one_each, overrides, states_from, text_of, warn, whole
from ._progress import Progress, ProgressLine
from ._read_only import ReadOnlyList, as_array, read_only
from ._values import Animation, Faction, Measures

Region = tuple[int, int, int, int]
Index = int | slice | tuple[int | slice, int | slice]

LAST_GENERATION = 10**15

MOST_PLAYED_SIDE = 2048  # the notebook holds every cell
HOW_TO_WRITE = "to write cells, use world[row, column] = state, or world.cells = array"


def _place(value: int) -> int:
    return whole(value, "a coordinate or a side", -(2**25), 2**25)


def _save_options(
    region: Region | None, zoom: float | None, view: str, theme: str, frames_per_second: int = 25
) -> _native.SaveOptions:
    sides = None if region is None else [_place(side) for side in region]
    if sides is not None and len(sides) != 4:
        raise InputError("a region is (x, y, width, height)")
    return _native.SaveOptions(sides, zoom or 0, view, theme, whole(frames_per_second, "frames_per_second", 1, 60))


def _span(index: int | slice, length: int) -> range:
    if not isinstance(index, slice):
        if not -length <= operator.index(index) < length:
            raise IndexError(f"{index} is outside a side of {length} cells")
        return range(index % length, index % length + 1)
    if index.step not in (None, 1):
        raise InputError("a slice of a world has no step; slice the array that it gives")
    return range(length)[index]


class World:
    """A running war: cells, rules and history. Every engine gives the same cells.

    `source` is a built-in scenario, any file that `warlife run` opens, a link, an apgcode, or an array of rows by
    columns, in which 0 is empty and k is faction k. An array's factions are enemies under B3/S23. With no source it is
    `war`: 4096 x 4096, with territories at a fill of 0.4. The keywords override the source:

    - `factions`: new factions, all enemies: a list of rules, or a dict of rules by name.
    - `rule`: of every faction, or a dict by name. `spontaneous` likewise: the X of a chance of 1 in X.
    - `diplomacy`: `enemy`, `neutral` or `ally` for every pair. `weight`: such as `{("Red", "Blue"): -2}`.
    - `size`: a side, or (width, height). `fill`: each cell's chance to start alive.
    - `layout`: `mixed`, `territories`, `fair`, `stripes` or `droplet`.
    - `mature`: the generations for which each rule first runs alone on the fill, as in a tournament.
    - `edges`: `wrap`, `dead` or `unbounded`. `ties`: `none` or `majority`.
    - `engine`: `auto`, `cpu`, `gl`, `hash` or `reference`, with `threads` for `cpu` and `device` for `gl`.

    Methods take a faction's name, or its number from 1. `world[rows, columns]` reads and writes a part of `cells`.
    The arrays and lists that the properties give are read-only copies.
    """

    __slots__ = ("_engine_options", "_world", "__weakref__")

    def __init__(
        self,
        source: Path | ArrayLike | None = None,
        *,
        size: Size | None = None,
        seed: int | None = None,
        fill: float | None = None,
        layout: str | None = None,
        mature: int | None = None,
        edges: str | None = None,
        ties: str | None = None,
        factions: Iterable[str] | Mapping[str, str] | None = None,
        rule: str | Mapping[str, str] | None = None,
        diplomacy: str | None = None,
        weight: float | Mapping[tuple[str, str], float] | None = None,
        spontaneous: int | Mapping[str, int] | None = None,
        engine: str | None = None,
        device: str | int | None = None,
        threads: int | None = None,
    ) -> None:
        self._engine_options = one_each(engine=engine, device=device, threads=threads)
        options = one_each(size=size, seed=seed, fill=fill, layout=layout, mature=mature, edges=edges, ties=ties)
        options |= overrides(factions=factions, rule=rule, diplomacy=diplomacy, weight=weight, spontaneous=spontaneous)
        options |= self._engine_options
        if isinstance(source, World):
            raise TypeError("to copy a world, call its copy(); for its cells alone, give its cells")
        if source is None or isinstance(source, str | os.PathLike):
            self._world = _native.World.from_file(source, options)
        else:
            states = states_from(source, 2)
            self._world = _native.World.from_array(
                states, max(1, whole(states.max(initial=0), "a cell", 0, 31)), options
            )

    def __repr__(self) -> str:
        try:
            counts = ", ".join(
                f"{own.name} {count:,}" for own, count in zip(self.factions, self.populations, strict=True)
            )
            return f"<warlife.World {self.size[0]}x{self.size[1]} at generation {self.generation:,}: {counts}>"
        except RunError:
            return "<warlife.World in use elsewhere>"

    # Running

    def advance(self, generations: int = 1, *, progress: Progress = None) -> None:
        """Steps the world. Ctrl-C stops it at a complete generation.

        `progress` is True, False, or a function of the generations done and their total, which cannot use the world.
        """
        with ProgressLine(progress, "generations", generations) as report:
            self._world.advance(whole(generations, "generations", 0, LAST_GENERATION), report)

    def jump(self, generations: int, *, progress: Progress = None) -> None:
        """As `advance`, but an unbounded world leaves generations out, of its history too, where that is faster.

        A regular pattern then goes through billions in a moment. `history_generations` has those that are kept.
        """
        with ProgressLine(progress, "generations", generations) as report:
            self._world.jump(whole(generations, "generations", 0, LAST_GENERATION), report)

    def measure(self, generations: int = 0, *, every: int = 100, progress: Progress = None) -> Measures:
        """Measures the war now, and then advances it, measuring `every` so many generations and at the end."""
        first = self.generation
        last = first + whole(generations, "generations", 0, LAST_GENERATION - first)
        rows = []
        with ProgressLine(progress, "generations", generations) as report:
            for generation in itertools.chain(range(first, last, whole(every, "every", 1, LAST_GENERATION)), [last]):
                self._world.advance(generation - self.generation, None)
                rows.append((generation, *self._world.measure()))
                if report and generation != last:
                    report(generation - first, generations)
        names = list(self.history_names)
        ground, territories = np.zeros((2, len(rows), len(names)), np.int64)
        conquests = np.zeros((len(rows), len(names), len(names)), np.int64)
        for row, (*_, own_ground, own_territories, own_conquests) in enumerate(rows):
            ground[row, : len(own_ground)] = own_ground
            territories[row, : len(own_territories)] = own_territories
            for winner, loser, squares in own_conquests:
                conquests[row, winner, loser] = squares
        measured, front, taken = np.array([row[:3] for row in rows], np.int64).T
        return Measures(names, measured, front, taken, ground, territories, conquests)

    @property
    def generation(self) -> int:
        return self._world.generation()

    @property
    def digest(self) -> str | None:
        """16 hexadecimal digits that depend on `cells` and on nothing else; None if they are spread too widely."""
        return self._world.digest()

    @property
    def populations(self) -> Counts:
        """The living cells of each faction."""
        return read_only(np.array(self._world.populations(), np.int64), HOW_TO_WRITE)

    @property
    def history(self) -> Counts:
        """The populations, generations by factions: of `history_generations`, and of `history_names`."""
        return read_only(self._world.history(), "the history changes only with the world")

    @property
    def history_generations(self) -> Counts:
        """The generation of each row of `history`: all from `first_generation`, but for those that `jump` left out."""
        return read_only(self._world.history_generations(), "the history changes only with the world")

    @property
    def history_names(self) -> list[str]:
        """Every faction that ever took part, in the order in which they joined."""
        return ReadOnlyList(self._world.members(), "to rename a faction, use world.edit_faction()")

    @property
    def first_generation(self) -> int:
        return self._world.first_generation()

    @property
    def seed(self) -> int:
        return self._world.seed()

    @property
    def engine(self) -> str:
        """The engine in use, never `auto`."""
        return self._world.engine()

    @property
    def device(self) -> str:
        """What the engine runs on."""
        return self._world.device()

    # Cells

    @property
    def size(self) -> tuple[int, int]:
        """(width, height)."""
        return self._world.size()

    @property
    def edges(self) -> str:
        return self._world.edges()

    @property
    def extent(self) -> Region:
        """The (x, y, width, height) that `cells` covers. Only an unbounded world's grows past its size."""
        return self._world.extent()

    @property
    def cells(self) -> States:
        """A read-only copy, rows by columns. Assigning an array of that shape writes the cells."""
        return read_only(self._world.read(self.extent), HOW_TO_WRITE)

    @cells.setter
    def cells(self, cells: ArrayLike) -> None:
        x, y, width, height = self.extent
        self._world.write(states_from(cells, 2, (height, width)), x, y)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return as_array(self.cells, dtype, copy)

    def read(self, x: int, y: int, width: int, height: int) -> States:
        """A writable copy of a region, by the world's own coordinates, which may be negative if it is unbounded."""
        return self._world.read([_place(side) for side in (x, y, width, height)])

    def write(self, cells: ArrayLike, x: int = 0, y: int = 0) -> None:
        """Replaces the cells under the array, whose top left goes to (x, y)."""
        self._world.write(states_from(cells, 2), _place(x), _place(y))

    def fill(self, density: float = 0.5, *, layout: str = "mixed", seed: int | None = None) -> None:
        """Replaces every cell by a random fill. It is an edit: the generation, history and `seed` stay."""
        self._world.fill(density, layout, self.seed if seed is None else whole(seed, "seed", 0, 2**64 - 1))

    def __getitem__(self, index: Index) -> Any:
        region, shape = self._region_of(index)
        return read_only(self._world.read(region).reshape(shape), HOW_TO_WRITE)[()]

    def __setitem__(self, index: Index, cells: ArrayLike) -> None:
        (x, y, width, height), shape = self._region_of(index)
        array = np.asarray(cells)
        try:
            array = np.broadcast_to(array, shape)
        except ValueError:
            raise InputError(f"cells of the shape {array.shape} do not fit a part of the shape {shape}") from None
        self.write(array.reshape(height, width), x, y)

    def _region_of(self, index: Index) -> tuple[Region, tuple[int, ...]]:
        """The region, and the shape that NumPy would give it."""
        parts = index if isinstance(index, tuple) else (index, slice(None))
        if len(parts) != 2:
            raise IndexError("a world has two indices, the row and the column")
        if not all(isinstance(part, numbers.Integral | slice) for part in parts):
            raise TypeError(
                "a world's indices are numbers and slices; for others, edit cells.copy() and assign it back"
            )
        x, y, width, height = self.extent
        ends = [
            (part.stop or 0) - side
            for part, side in zip(parts, (height, width), strict=True)
            if isinstance(part, slice)
        ]
        if self.edges == "unbounded" and max(ends, default=0) > 0:
            raise IndexError("indices count within the extent; read() and write() reach all of an unbounded world")
        rows, columns = _span(parts[0], height), _span(parts[1], width)
        shape = tuple(len(span) for span, part in zip((rows, columns), parts, strict=True) if isinstance(part, slice))
        return (x + columns.start, y + rows.start, len(columns), len(rows)), shape

    # Rules. An edit takes effect from the next step.

    @property
    def factions(self) -> list[Faction]:
        """The factions, in the order of their numbers."""
        factions = (Faction(*fields) for fields in self._world.factions())
        return ReadOnlyList(factions, "use world.add_faction(), edit_faction() or remove_faction()")

    @property
    def weights(self) -> NDArray[np.float64]:
        """What a cell of the column's faction adds to the count of the row's."""
        return read_only(np.array(self._world.weights()), "use world.set_weight() or set_diplomacy()")

    def add_faction(self, name: str, rule: str = "B3/S23", *, colour: str | None = None) -> int:
        """Adds a faction that is neutral to all, and returns its number."""
        self._world.edit_faction(None, name, rule, colour, None)
        return len(self.factions)

    def remove_faction(self, faction: str | int) -> None:
        """Empties its cells. The factions after it move down by one."""
        self._world.remove_faction(self._number_of(faction))

    def edit_faction(
        self,
        faction: str | int,
        *,
        rule: str | None = None,
        name: str | None = None,
        colour: str | None = None,
        spontaneous: int | None = None,
    ) -> None:
        """Changes what is given, and keeps the rest."""
        odds = None if spontaneous is None else text_of(spontaneous)
        self._world.edit_faction(self._number_of(faction), name, rule, colour, odds)

    def relation(self, first: str | int, second: str | int) -> str:
        """`enemy`, `neutral` or `ally`."""
        return self._world.relation(self._number_of(first), self._number_of(second))

    def set_diplomacy(self, relation: str, *factions: str | int) -> None:
        """Sets the relation of every two of the factions, or with none given, of all."""
        if len(factions) == 1:
            raise InputError('give two factions or more, as in set_diplomacy("ally", "Red", "Blue")')
        numbers = [self._number_of(faction) for faction in factions or range(1, len(self.factions) + 1)]
        self._world.set_relations(list(itertools.combinations(numbers, 2)), relation)

    def set_weight(self, faction: str | int, other: str | int, weight: float | None) -> None:
        """Lets the faction count each cell of the other as -2 to 2, in halves. None leaves it to their diplomacy."""
        self._world.set_weight(self._number_of(faction), self._number_of(other), weight)

    def _number_of(self, faction: str | int) -> int:
        if isinstance(faction, str):
            return self._world.find(faction)
        return whole(faction, "a faction's number", 1, len(self.factions))

    # Files and pictures

    def save(
        self,
        file: Path,
        *,
        region: Region | None = None,
        zoom: float | None = None,
        view: str = "factions",
        theme: str = "night",
    ) -> None:
        """Writes what the extension names: `.wol` (everything), a pattern, `.npy`, `.png`, a chart or the history.

        `zoom` is a picture's pixels to a cell, such as 8 or 1 / 4.
        """
        self._world.save(file, _save_options(region, zoom, view, theme))

    def record(
        self,
        file: Path,
        generations: int,
        *,
        every: int = 1,
        frames_per_second: int = 25,
        region: Region | None = None,
        zoom: float | None = None,
        view: str = "factions",
        theme: str = "night",
        progress: Progress = None,
    ) -> None:
        """Advances the world, and writes a frame `every` so many generations to a GIF or a video."""
        options = _save_options(region, zoom, view, theme, frames_per_second)
        generations = whole(generations, "generations", 0, LAST_GENERATION)
        with ProgressLine(progress, "generations", generations) as report:
            self._world.record(file, generations, whole(every, "every", 1, LAST_GENERATION), options, report)

    def animate(self, generations: int, **keywords: Any) -> Animation:
        """As record(), but the GIF is returned, for a notebook to play."""
        with tempfile.TemporaryDirectory() as folder:
            file = pathlib.Path(folder, "run.gif")
            keywords.setdefault("zoom", self._notebook_zoom(keywords.get("region")))
            self.record(file, generations, **keywords)
            return Animation(file.read_bytes())

    def _repr_png_(self) -> bytes:
        return self._saved_as("world.png", self._notebook_zoom(None))

    def _repr_html_(self) -> str | None:
        """A copy that plays in the notebook. A large world, or a build without the player, has only its picture."""
        parts = self._world.player_html() if max(*self.extent[2:]) <= MOST_PLAYED_SIDE else None
        if parts is None:
            return None
        source, script = parts
        # The picture shows where a notebook runs no scripts.
        picture = f'<img alt="A world of warlife" src="data:image/png;base64,{b64encode(self._repr_png_()).decode()}">'
        return f'<warlife-world paused src="{source}">{picture}</warlife-world>{script}'

    def _notebook_zoom(self, region: Region | None) -> int | None:
        """Enlarges a small world."""
        return min(16, 512 // max(1, *(region or self.extent)[2:])) or None

    def copy(self) -> "World":
        """A world of its own with the same cells, rules, history and events to come. It has not been measured."""
        twin = World.__new__(type(self))
        twin._engine_options, twin._world = self._engine_options, self._world.copy()
        return twin

    def __getstate__(self) -> tuple[bytes, Options]:
        return self._saved_as("world.wol"), self._engine_options

    def __setstate__(self, state: tuple[bytes, Options]) -> None:
        snapshot, self._engine_options = state
        try:
            self._world = _native.World.from_snapshot(snapshot, self._engine_options)
        except RunError as error:
            # An exception while a Pool's worker reads its task would leave the Pool waiting for ever.
            warn(f"the copy is on the cpu engine, because {error}")
            self._engine_options = one_each(engine="cpu")
            self._world = _native.World.from_snapshot(snapshot, self._engine_options)

    def _saved_as(self, name: str, zoom: int | None = None) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            file = pathlib.Path(folder, name)
            self.save(file, zoom=zoom)
            return file.read_bytes()


def identify(
    source: World | Path | ArrayLike, *, generations: int | None = None, progress: Progress = None, **keywords: Any
) -> dict[str, Any]:
    """Tells what a pattern is on an unbounded plane, with the keys of `warlife identify --json`.

    `source` is a World, or anything that makes one with the other keywords, such as `rule`. It is watched for at most
    `generations`, by default 65,536.
    """
    if not isinstance(source, World):
        edges = None if isinstance(source, str | os.PathLike) else "unbounded"
        usual: dict[str, Any] = dict(engine="cpu", edges=edges)
        source = World(source, **usual | keywords)
    elif keywords:
        raise TypeError(f"a World has its own {', '.join(keywords)}")
    with ProgressLine(progress, "generations") as report:
        return dict(json.loads(source._world.identify(one_each(generations=generations), report)))
