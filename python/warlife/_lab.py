"""The lab's studies. Their keywords are the options of the commands of the same names, and have the same defaults."""

import itertools
import json
import math
import numbers
import os
import pathlib
import tempfile
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from . import _native
from ._native import InputError
from ._options import Options, Path, Size, by_name, one_each, options_from, switches, texts_of, whole
from ._progress import Progress, ProgressLine, Reporter

Record = dict[str, Any]
Rules = Path | Iterable[Path]


REPORTS = ".csv", ".json", ".html"


@dataclass(frozen=True)
class _StoredStudy:
    """A study that came from a pickle. It holds what the study gave, so it needs none of the files that it read."""

    runs_text: str
    files: dict[str, list[bytes]]
    """What save() writes, by extension. Only `.toml` has several, by rank."""

    def runs(self) -> str:
        return self.runs_text

    def summary(self) -> str:
        return self.files[".json"][0].decode()

    def save(self, file: Path, rank: int) -> None:
        extension = pathlib.Path(file).suffix.lower()
        if extension not in self.files:
            raise InputError(f"{os.fspath(file)}: unknown extension; use one of {', '.join(self.files)}")
        if extension == ".toml" and rank >= len(self.files[extension]):
            raise InputError("there is no finalist of that rank")
        _native.write_file(file, self.files[extension][rank if extension == ".toml" else 0])


def _stored(study: _native.Study) -> _StoredStudy:
    def saved_as(extension: str, rank: int = 0) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            file = pathlib.Path(folder, "study" + extension)
            study.save(file, rank)
            return file.read_bytes()

    files = {extension: [saved_as(extension)] for extension in REPORTS}
    if finalists := json.loads(files[".json"][0]).get("finalists"):
        files[".toml"] = [saved_as(".toml", rank) for rank in range(len(finalists))]
    return _StoredStudy(study.runs(), files)


class Findings(list[Record]):
    """A study's results: a list with a flat record for each rule, faction, pair or finalist.

    `pandas.DataFrame(findings)` takes it as it is. A copy or a pickle keeps `runs`, `summary` and `save()`.
    """

    _PICKLE_VERSION = 1

    def __init__(self, study: _native.Study) -> None:
        super().__init__(json.loads(study.results()))
        self._study: _native.Study | _StoredStudy = study

    def copy(self) -> "Findings":
        twin = type(self).__new__(type(self))
        twin.extend(self)
        vars(twin).update(vars(self))
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, object]) -> "Findings":
        twin = memo[id(self)] = self.copy()
        memo[id(self._study)] = self._study  # it never changes
        twin[:] = deepcopy(list(self), memo)
        vars(twin).update(deepcopy(vars(self), memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        study = self._study if isinstance(self._study, _StoredStudy) else _stored(self._study)
        attributes = {name: value for name, value in vars(self).items() if name != "_study"}
        return dict(version=self._PICKLE_VERSION, runs=study.runs_text, files=study.files, attributes=attributes)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > self._PICKLE_VERSION:
            raise InputError(f"a pickled study of version {state['version']} needs a newer warlife")
        vars(self).update(state["attributes"])
        self._study = _StoredStudy(state["runs"], state["files"])

    @cached_property
    def runs(self) -> list[Record]:
        """A record for each game or soup, with the command that shows it; of a search, for each candidate."""
        return list(json.loads(self._study.runs()))

    @cached_property
    def summary(self) -> Record:
        """What the command's `--json` prints, but for the engine and the time."""
        return dict(json.loads(self._study.summary()))

    def save(self, file: Path, *, rank: int = 0) -> None:
        """Writes `.html`, `.csv` or `.json`; of a search also `.toml`, the scenario of that rank, from 0."""
        self._study.save(file, whole(rank, "rank", 0, 1000))


def _run(
    study: Callable[[Options, Reporter | None], _native.Study], rules: Rules, options: Options, progress: Progress
) -> Findings:
    with ProgressLine(progress, "runs") as report:
        return Findings(study({"RULE": texts_of(rules), **options}, report))


def tournament(
    rules: Rules,
    *,
    melee: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    diplomacy: str | Iterable[str] | None = None,
    layout: str | Iterable[str] | None = None,
    fill: float | Iterable[float] | None = None,
    size: Size | list[Size] | None = None,
    generations: int | Iterable[int] | None = None,
    ties: str | Iterable[str] | None = None,
    edges: str | Iterable[str] | None = None,
    spontaneous: int | Iterable[int] | Mapping[str, int | Iterable[int]] | None = None,
    weight: float | Iterable[float] | Mapping[tuple[str, str], float | Iterable[float]] | None = None,
    mature: int | Iterable[int] | None = None,
    score: str | None = None,
    play_on: int | None = None,
    score_last: int | None = None,
    margin: float | None = None,
    omit_frozen: bool = False,
    engine: str | None = None,
    device: str | int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Findings:
    """Plays rules against each other and rates them, or repeats one scenario over many seeds.

    `rules` are rules, ranges such as `B3/S23..B38/S238`, files of rules, or one scenario. With `melee` all play in one
    world. A list for any keyword from `diplomacy` to `mature` makes a sweep. `summary["answer"]` says it in words.
    """
    options = options_from(diplomacy=diplomacy, layout=layout, fill=fill, size=size, generations=generations)
    options |= options_from(ties=ties, edges=edges, mature=mature) | switches(melee=melee, omit_frozen=omit_frozen)
    options |= by_name("spontaneous", spontaneous, is_swept=True) | by_name("weight", weight, is_swept=True)
    options |= one_each(trials=trials, seed=seed, score=score, play_on=play_on, score_last=score_last)
    options |= one_each(margin=margin, engine=engine, device=device, threads=threads)
    return _run(_native.tournament, rules, options, progress)


def survey(
    rules: Rules = (),
    *,
    all: bool = False,
    size: Size | None = None,
    fill: float | None = None,
    generations: int | None = None,
    trials: int | None = None,
    seed: int | None = None,
    engine: str | None = None,
    device: str | int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Findings:
    """Measures how each rule behaves alone. `all` takes all 262,144 Life-like rules."""
    options = switches(all=all) | one_each(size=size, fill=fill, generations=generations, trials=trials, seed=seed)
    return _run(_native.survey, rules, options | one_each(engine=engine, device=device, threads=threads), progress)


def invade(
    rules: Rules,
    *,
    diplomacy: str | None = None,
    fill: float | None = None,
    size: Size | None = None,
    generations: int | None = None,
    trials: int | None = None,
    seed: int | None = None,
    engine: str | None = None,
    device: str | int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Findings:
    """Measures how fast each rule takes ground from each other, and from how small a droplet."""
    options = one_each(diplomacy=diplomacy, fill=fill, size=size, generations=generations, trials=trials, seed=seed)
    return _run(_native.invade, rules, options | one_each(engine=engine, device=device, threads=threads), progress)


def _scored(score: Callable[[Record], float], text: str) -> float:
    record = json.loads(text)
    factions, weights = record.pop("factions"), record.pop("weights")
    pairs = itertools.permutations(enumerate(factions), 2)
    weight = {(own, other): weights[row][column] for (row, own), (column, other) in pairs}
    record["keywords"] = dict(factions=factions, weight=weight, ties=record.pop("ties"), fill=0.45, layout="fair")
    value = score(record)
    if not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise InputError(f"score must return a finite number, not {value!r}")
    return float(value)


def evolve(
    goal: str | None = None,
    *,
    against: Rules | None = None,
    score: Callable[[Record], float] | None = None,
    keep: str | None = None,
    rounds: int | None = None,
    population: int | None = None,
    seed: int | None = None,
    factions: int | None = None,
    within: str | None = None,
    one_rule: bool = False,
    diplomacy: str | Iterable[str] | None = None,
    weights: str | None = None,
    engine: str | None = None,
    device: str | int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Findings:
    """Searches for a `lively` war, or for a `strong` rule that takes ground from those of `against`.

    `within` is a range of rules, such as `B3/S..B345/S2345`, and `weights` one of weights, such as `-2..0`, or `none`.

    `score` gives a candidate's score in place of the usual one; 0 marks a war as worthless. It gets a record like those
    of the result, whose `keywords` make the candidate's World: `warlife.World(**record["keywords"], size=256)`.
    """
    options = one_each(goal=goal, rounds=rounds, population=population, seed=seed, factions=factions, within=within)
    options |= switches(one_rule=one_rule) | one_each(weights=weights, engine=engine, device=device, threads=threads)
    options |= options_from(against=against, diplomacy=diplomacy) | one_each(keep=keep)
    if score is not None and not callable(score):
        raise TypeError("score is a function of a candidate's record")
    scorer = None if score is None else partial(_scored, score)
    return _run(lambda given, report: _native.evolve(given, report, scorer), (), options, progress)
