"""What every batch method does around its job: the bar, the cleanup and the checks of the whole."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self

from .._native import DiceError, LimitError, Solver, count
from .._show.progress import ProgressBar
from .._tables.cells import Chunk
from .._tables.names import lost_game_error, rolls_in
from .._tables.read import open_table
from .._tables.remedies import IN_PYTHON
from .._tables.results import Mask
from .._tables.table import Table
from .source import Source, no_games_error, source_of

Arguments = ParamSpec("Arguments")

_rolls_in_title = lru_cache(maxsize=64)(rolls_in)


class Options(NamedTuple):
    """The arguments that every batch method has, as the user gave them."""

    errors: str
    threads: int | None
    progress: bool | None
    # The length that every game must have, if any. This one is validated.
    exact_turns: int | None = None


class Call(NamedTuple):
    """What every native job is given."""

    solver: Solver
    chunks: Iterable[Chunk]
    rows: int | None
    column_names: Sequence[str]
    # Gives the words for a row's place.
    place: Callable[[int], str]
    errors: str
    threads: int | None
    # Hears how many games are done, and what is being built.
    progress: Callable[[int, str | None], None]
    # The length that every game must have, if any.
    turns: int | None


class JobResult(NamedTuple):
    # NumPy arrays by name. Text is a pair of them, as in `Texts`.
    columns: dict[str, Any]
    # For each game, whether it is missing or bad.
    absent: Mask
    has_absent: bool
    # From the shortest to the longest of the other games.
    lengths: range


class Session:
    """One call of a batch method."""

    def __init__(self, solver: Solver, options: Options) -> None:
        if options.errors not in ("raise", "coerce"):
            raise ValueError(f"errors={options.errors!r} is not allowed; use 'raise' or 'coerce'")
        self._solver = solver
        self._options = options
        self._threads: int | None = None
        if options.threads is not None:
            self._threads = count("threads", options.threads, least=1)
        self._progress = ProgressBar(None, options.progress)
        self._tables: list[Table] = []
        # Keeps the bar's clock running.
        self.tick = self._progress.tick

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self._progress.close(is_kept=error is None)
        for table in self._tables:
            table.close()
        if isinstance(error, MemoryError):
            raise LimitError(
                "the batch needs more memory than the system grants; ask for fewer games at a time"
            ) from error

    def open(self, games: object) -> Source:
        table = open_table(games)
        if table is None:
            raise no_games_error(games)
        self._tables.append(table)
        return source_of(table)

    def run(
        self,
        source: Source,
        job: Callable[Concatenate[Call, Arguments], tuple[dict[str, Any], tuple[int, ...]]],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> JobResult:
        """Asks a native job, with its own arguments, about every game."""
        table = source.table
        self._progress.total = table.rows
        if self._options.progress:
            self._progress(0)
        call = Call(
            self._solver,
            source.chunks,
            table.rows,
            source.column_names,
            source.place,
            self._options.errors,
            self._threads,
            self._progress,
            self._options.exact_turns,
        )
        columns, (present, single_rolls, shortest, longest) = job(call, *arguments, **keywords)
        absent = columns.pop("absent")
        lengths = range(shortest, longest + 1)
        # A job may reject a game that was read as one roll, so those can outnumber the rest.
        if single_rolls > 0 and single_rolls >= present:
            self._refuse_single_rolls(table)
        # A column is named by its first game if that was read as the header.
        title_rolls = _rolls_in_title(table.title) if isinstance(table.title, str) else 0
        if title_rolls > 1 and title_rolls in lengths:
            raise lost_game_error([table.title], IN_PYTHON)
        return JobResult(columns, absent, present < len(absent), lengths)

    def _refuse_single_rolls(self, table: Table) -> None:
        # Either of these says that each row is a game, even of one roll.
        if table.matrix_width is not None or self._options.exact_turns == 1:
            return
        raise DiceError(
            "every item is a single roll, so this looks like one game or a log; use best_score or"
            " from_log, or wrap each roll in a list if they are games of one roll"
        )
