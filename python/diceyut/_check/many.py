"""Checking several files, each on its own."""

import errno
import os
import reprlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from .._show.progress import ProgressBar
from .._show.text import counted, table
from .checker import check_command
from .compilers import BuildError
from .plan import Plan
from .quoting import one_line, quoted
from .report import Report
from .sources import LANGUAGES, is_source


def find_sources(paths: object) -> list[Path]:
    """The files that are named, and the source files directly in each folder that is."""
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    if not isinstance(paths, Iterable):
        raise TypeError(f"{reprlib.repr(paths)} cannot be checked; pass a folder or paths")
    files: set[Path] = set()
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(
                f"{reprlib.repr(path)} is not a path; use check for a function or a command"
            )
        if not os.path.exists(path):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
        files.update(_sources_at(Path(path)))
    if not files:
        raise ValueError("there are no files to check; pass a folder or paths")
    return sorted(files)


def _sources_at(path: Path) -> list[Path]:
    name = quoted(str(path))
    if not path.is_dir():
        if not is_source(path.name) and not os.access(path, os.X_OK):
            raise ValueError(
                f"{name} is neither a program nor a source file in {LANGUAGES}; leave it out, or"
                " name its folder"
            )
        return [path]
    sources = [file for file in _visible(path) if is_source(file.name) and not file.is_dir()]
    if not sources:
        raise ValueError(
            f"{name} holds no source file in {LANGUAGES}; if they are in folders within it, name"
            " those"
        )
    return sources


def _visible(folder: Path) -> list[Path]:
    """An archive made on a Mac has a hidden ._sol.c beside each sol.c."""
    return [file for file in folder.iterdir() if not file.name.startswith(".")]


def left_out(paths: Iterable[str], files: Iterable[Path]) -> list[Path]:
    """What the folders among `paths` hold besides `files`, such as a solution in Kotlin."""
    named = {Path(path) for path in paths}
    held: set[Path] = set()
    for path in named:
        if path.is_dir():
            held.update(_visible(path))
    return sorted(held - named - set(files))


def check_files(files: list[Path], plan: Plan) -> dict[Path, Report]:
    """After Ctrl-C, the last report is an interrupted one, and later files have none."""
    reports = {}
    without_a_bar = plan._replace(progress=False)
    with ProgressBar(len(files), plan.progress, unit=" files") as progress:
        for done, file in enumerate(files, 1):
            reports[file] = _check_file(file, without_a_bar)
            if reports[file]._is_interrupted:
                break
            progress(done)
    return reports


def _check_file(file: Path, plan: Plan) -> Report:
    try:
        return check_command([str(file)], plan)
    except BuildError as error:
        return Report._unbuilt(str(error), error.summary)
    except OSError as error:
        return Report._unbuilt(f"{quoted(str(file))}: {error.strerror}", "cannot be read")
    except KeyboardInterrupt:
        return Report._interrupted()


def is_interrupted(reports: Mapping[Path, Report]) -> bool:
    return any(report._is_interrupted for report in reports.values())


def overview(reports: Mapping[Path, Report]) -> str:
    """A row for each file, and the count of those that failed."""
    rows = [_row(file, report) for file, report in reports.items()]
    passed = sum(1 for report in reports.values() if report.ok)
    total = f"Passed {passed:,} of {counted(len(reports), 'file')}."
    if is_interrupted(reports):
        total = f"Interrupted. {total} Any later ones were not checked."
    elif passed < len(reports):
        total += " Check a file alone to see its full report."
    return f"{table(('file', 'failed', 'games', 'cause'), rows)}\n\n{total}"


def _row(file: Path, report: Report) -> list[object]:
    name = one_line(str(file))
    if report.games_run == 0:
        return [name, None, None, report._summary()]
    return [name, len(report.failures), report.games_run, report._summary()]
