"""Checking several files, each on its own."""

import os
import reprlib
from collections.abc import Iterable
from pathlib import Path

from .checker import check_file
from .clock import TickingBar
from .compilers import BuildError
from .languages import LANGUAGES, looks_like_a_program
from .plan import Plan
from .quoting import quoted
from .report import Report, Reports
from .report.data import Diagnosis, Facts
from .sources import require_existing


def check_files(paths: object, plan: Plan) -> Reports:
    """Check each file in `paths`, and each program directly in a folder in `paths`.

    After Ctrl-C, the last report is marked as interrupted, and later files have none.
    """
    named = _existing(paths)
    in_folders: set[Path] = set()
    rows: set[Path] = set()
    for path in named:
        contents = _visible(path) if path.is_dir() else []
        in_folders.update(contents)
        programs = [file for file in contents if not file.is_dir() and looks_like_a_program(file)]
        # A folder with no program is a row too, as it may be a student's.
        rows.update(programs or [path])
    if all(row.is_dir() for row in rows):
        raise ValueError(_no_program_message(min(rows)))

    reports = Reports(left_out=sorted(in_folders - rows - named))
    without_a_bar = plan._replace(progress=False)
    with TickingBar(len(rows), plan.progress, unit=" files") as bar:
        for path in sorted(rows):
            reports[path] = _report_on(path, without_a_bar)
            if reports[path]._facts.is_interrupted:
                break
            bar.done += 1
    return reports


def _existing(paths: object) -> set[Path]:
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    if not isinstance(paths, Iterable):
        raise TypeError(f"{reprlib.repr(paths)} cannot be checked; pass a folder or paths")
    existing = set()
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(
                f"{reprlib.repr(path)} is not a path; use check for a function or a command"
            )
        require_existing(path)
        existing.add(Path(path))
    if not existing:
        raise ValueError("there are no files to check; pass a folder or paths")
    return existing


def _visible(folder: Path) -> list[Path]:
    """The entries of `folder` except hidden ones, such as the ._sol.c that a Mac's archives add."""
    return [file for file in folder.iterdir() if not file.name.startswith(".")]


def _no_program_message(folder: Path) -> str:
    return (
        f"{quoted(str(folder))} holds no source file in {LANGUAGES}; if they are in folders within"
        " it, name those"
    )


def _report_on(path: Path, plan: Plan) -> Report:
    if path.is_dir():
        return _unchecked(_no_program_message(path), "not checked: holds no program")
    try:
        return check_file(str(path), plan)
    except BuildError as error:
        return _unchecked(str(error), error.summary)
    except OSError as error:
        return _unchecked(f"{quoted(str(path))}: {error.strerror}", "not checked: cannot be read")
    except KeyboardInterrupt:
        return Report(Facts(is_interrupted=True))


def _unchecked(error: str, summary: str) -> Report:
    return Report(Facts(diagnosis=Diagnosis(summary=summary), error=error))
