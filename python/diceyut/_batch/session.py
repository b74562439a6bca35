"""What every batch method does around its job: the bar, the cleanup and the warnings."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self

import numpy as np
from numpy.typing import NDArray

from .._native import DiceError, LimitError, Solver, count
from .._show.progress import ProgressBar
from .chunks import AnyChunk
from .intake import open_source
from .source import SingleRolls, Source

Arguments = ParamSpec("Arguments")

# From `Session.__exit__`, through the batch's function and the solver's method, to the user.
_STACK_TO_USER = 4


class Options(NamedTuple):
    """The arguments that every batch method has, as the user gave them."""

    errors: str
    threads: int | None
    progress: bool | None


class Call(NamedTuple):
    """What every native job is given."""

    solver: Solver
    chunks: Iterable[AnyChunk]
    rows: int | None
    column_names: Sequence[str]
    # Gives the words for a row's place.
    place: Callable[[int], str]
    errors: str
    threads: int | None
    # Hears how many games are done, and what is being built.
    progress: Callable[[int, str | None], None]
    # The length that every game must have, if any.
    turns: int | None = None


class JobResult(NamedTuple):
    # NumPy arrays by name. Text is a pair of them, as in `PackedTexts`.
    columns: dict[str, Any]
    # For each game, whether it is missing or bad.
    absent: NDArray[np.bool_]


class Session:
    """One call of a batch method. Its warnings are given only once it has succeeded."""

    def __init__(self, solver: Solver, options: Options) -> None:
        if options.errors not in ("raise", "coerce"):
            raise ValueError(f"errors={options.errors!r} is not allowed; use 'raise' or 'coerce'")
        self._solver = solver
        self._errors = options.errors
        self._threads: int | None = None
        if options.threads is not None:
            self._threads = count("threads", options.threads, least=1)
        self._progress = ProgressBar(None, options.progress)
        self._cleanup = ExitStack()
        self._warnings: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self._progress.close(is_kept=error is None)
        self._cleanup.close()
        if isinstance(error, MemoryError):
            raise LimitError(
                "the batch needs more memory than the system grants; ask for fewer games at a time"
            ) from error
        if error is None:
            for warning in self._warnings:
                warnings.warn(warning, stacklevel=_STACK_TO_USER)

    def warn(self, warning: str | None) -> None:
        if warning is not None:
            self._warnings.append(warning)

    def tick(self) -> None:
        """Keeps the bar's clock running."""
        self._progress.tick()

    def open(self, games: object) -> Source:
        source = open_source(games, self._cleanup)
        self.warn(source.warning)
        return source

    def run(
        self,
        source: Source,
        job: Callable[Concatenate[Call, Arguments], tuple[dict[str, Any], int]],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> JobResult:
        """Asks a native job, with its own arguments, about every game."""
        self._progress.total = source.rows
        self._progress(0)
        call = Call(
            solver=self._solver,
            chunks=source.chunks,
            rows=source.rows,
            column_names=source.column_names,
            place=source.place,
            errors=self._errors,
            threads=self._threads,
            progress=self._progress,
        )
        try:
            columns, single_rolls = job(call, *arguments, **keywords)
        except DiceError as error:
            if source.warning is None:
                raise
            raise DiceError(f"{error}; also, {source.warning}") from None
        absent = columns.pop("absent")
        games = len(absent) - np.count_nonzero(absent)
        # A job may reject a game that was read as one roll, so those can outnumber the rest.
        if single_rolls > 0 and single_rolls >= games:
            self._judge_single_rolls(source.single_rolls)
        return JobResult(columns, absent)

    def _judge_single_rolls(self, policy: SingleRolls) -> None:
        cause = "every item is a single roll, so this looks like one game; use best_score for it"
        if policy is SingleRolls.REFUSE:
            raise DiceError(f"{cause}, or wrap each roll in a list if they are games of one roll")
        if policy is SingleRolls.WARN:
            self.warn(f"{cause}; here each row is scored as a game of one roll")
