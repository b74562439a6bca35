"""What all batch methods share: the progress bar, the clean-up and the checks on the result."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self

from .._native import DiceError, LimitError, Solver, count
from .._show.progress import ProgressBar
from .._tables.cells import Chunk
from .._tables.names import lost_game_error, rolls_in_label
from .._tables.read import open_table
from .._tables.remedies import IN_PYTHON
from .._tables.results import Mask
from .._tables.table import Table
from .source import Source, as_source, no_games_error

Arguments = ParamSpec("Arguments")

_rolls_in_title = lru_cache(maxsize=64)(rolls_in_label)


class Options(NamedTuple):
    """The arguments that every batch method has, as the user gave them."""

    errors: str
    threads: int | None
    progress: bool | None
    # The length that every game must have, if any. Unlike the other fields, it is already
    # validated.
    exact_turns: int | None = None


class Call(NamedTuple):
    """The arguments that every native job takes. Rust reads the fields by name."""

    solver: Solver
    chunks: Iterable[Chunk]
    rows: int | None
    column_names: Sequence[str]
    # Names a row in an error message.
    place: Callable[[int], str]
    errors: str
    threads: int | None
    # Called with the number of games done, and the name of any table that is being built.
    progress: Callable[[int, str | None], None]
    # The length that every game must have, if any.
    turns: int | None


class JobResult(NamedTuple):
    # NumPy arrays by name. A column of text is a pair of arrays, as in `Texts`.
    columns: dict[str, Any]
    # For each game, whether it is missing or bad.
    absent: Mask
    has_absent: bool
    # The range of lengths of the games that are not absent.
    lengths: range


class Session:
    """The context of one call of a batch method.

    On exit, it closes the progress bar and the tables, and turns a MemoryError into a LimitError.
    """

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
        # Redraws the bar, so that its clock runs while orders are read.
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
        return as_source(table)

    def run(
        self,
        source: Source,
        job: Callable[Concatenate[Call, Arguments], tuple[dict[str, Any], tuple[int, ...]]],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> JobResult:
        """Run a native job on every game in `source`, passing it any further arguments."""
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
        # `single_rolls` can exceed `present`, as it includes games that the job then rejected.
        if single_rolls > 0 and single_rolls >= present and longest <= 1:
            self._reject_single_rolls(table)
        # If a file's first game was read as its header, that game is now the column's name.
        title_rolls = _rolls_in_title(table.title) if isinstance(table.title, str) else 0
        if title_rolls > 1 and title_rolls in lengths:
            raise lost_game_error([table.title], IN_PYTHON)
        return JobResult(columns, absent, present < len(absent), lengths)

    def _reject_single_rolls(self, table: Table) -> None:
        # A 2-D array or `turns` shows that each row is meant as a game, even with one roll.
        if table.matrix_width is not None or self._options.exact_turns is not None:
            return
        raise DiceError(
            "every valid item is a single roll, so this looks like one game or a log; use"
            " best_score or from_log, or wrap each roll in a list if they are games of one roll"
        )
