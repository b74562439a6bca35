"""`Report` and `Reports`, the results of `check` and `check_all`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .data import Edit, Facts, Failure
from .html import overview_html, report_html
from .migration import facts_of_0_1
from .text import overview, report_text, summary


class Report:
    """The outcome of `check`.

    Print it, or leave it at the end of a notebook's cell. It is true if `ok` is.
    """

    __module__ = "diceyut"
    __slots__ = ("_facts",)

    def __init__(self, facts: Facts | int, *fields_of_0_1: Any) -> None:
        self._facts = facts if isinstance(facts, Facts) else facts_of_0_1(facts, *fields_of_0_1)

    @property
    def ok(self) -> bool:
        """Whether the check ran to its end, and every answer was right."""
        return self._facts.is_ok

    @property
    def games_run(self) -> int:
        """The number of games that were run."""
        return self._facts.games_run

    @property
    def failures(self) -> tuple[Failure, ...]:
        """The games that failed, simplest first: lowest sum of rolls, then lowest digits."""
        return self._facts.failures

    @property
    def mistakes(self) -> tuple[str, ...]:
        """The ids of the catalogued mistakes that predict every answer; empty if none does."""
        return tuple(finding.id for finding in self._facts.diagnosis.findings)

    @property
    def edits(self) -> tuple[Edit, ...]:
        """The entries in which the program's board differs from the real one.

        Empty unless they predict every answer, together with `mistakes`.
        """
        return self._facts.diagnosis.edits

    def __bool__(self) -> bool:
        return self.ok

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Report):
            return NotImplemented
        return self._facts == other._facts

    def __hash__(self) -> int:
        return hash(self._facts)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Report, (self._facts,)

    def __repr__(self) -> str:
        if self._facts.error:
            return f"<Report: {summary(self._facts)}>"
        parts = [
            f"{len(self.failures)} of {self.games_run} games failed",
            f"mistakes={self.mistakes}",
        ]
        if self.edits:
            parts.append(f"edits={self.edits}")
        if not (self.ok or self._facts.diagnosis.names_a_cause):
            parts.append(summary(self._facts))
        return f"<Report: {', '.join(parts)}>"

    def __str__(self) -> str:
        return report_text(self._facts)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self), "text/html": report_html(self._facts)}

    def _as_json(self) -> dict[str, object]:
        fields: dict[str, object] = {
            "ok": self.ok,
            "games_run": self.games_run,
            "mistakes": self.mistakes,
            "failures": [failure._asdict() for failure in self.failures],
            "edits": [edit._asdict() for edit in self.edits],
            "answers": [outcome._asdict() for outcome in self._facts.outcomes],
        }
        if self._facts.error:
            fields["error"] = self._facts.error
        return fields


class Reports(dict[Path, Report]):
    """The outcome of `check_all`: a dict that displays as a table. A key may also be a string."""

    def __init__(
        self,
        reports: Iterable[tuple[str | Path, Report]] = (),
        left_out: Iterable[str | Path] = (),
    ) -> None:
        super().__init__((Path(path), report) for path, report in reports)
        # The entries of the named folders that are not programs.
        self._left_out = [Path(path) for path in left_out]

    def __getitem__(self, path: str | Path) -> Report:
        return super().__getitem__(_key(path))

    def __setitem__(self, path: str | Path, report: Report) -> None:
        super().__setitem__(_key(path), report)

    def __delitem__(self, path: str | Path) -> None:
        super().__delitem__(_key(path))

    def __contains__(self, path: object) -> bool:
        return super().__contains__(_key(path))

    def get(self, path: str | Path, default: Any = None, /) -> Any:
        return super().get(_key(path), default)

    def pop(self, path: str | Path, /, *default: Any) -> Any:
        return super().pop(_key(path), *default)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # A pickled Path opens only on its own system, and not in every version of Python.
        reports = [(path.as_posix(), report) for path, report in self.items()]
        return Reports, (reports, [path.as_posix() for path in self._left_out])

    def __repr__(self) -> str:
        return overview(self._facts_by_file(), self._left_out)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        markup = overview_html(self._facts_by_file(), self._left_out)
        return {"text/plain": repr(self), "text/html": markup}

    @property
    def _is_interrupted(self) -> bool:
        return any(report._facts.is_interrupted for report in self.values())

    def _facts_by_file(self) -> dict[Path, Facts]:
        return {path: report._facts for path, report in self.items()}


def _key(path: Any) -> Any:
    return Path(path) if isinstance(path, str) else path
