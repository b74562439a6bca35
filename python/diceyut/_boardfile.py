"""Reading and writing board files, which are JSON: `{"format": 1, "squares": {...}}`."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from ._native import Board, BoardError, LimitError, shown
from ._show.text import printable

FORMAT = 1
MAX_BYTES = 1_000_000
_SHAPE_HINT = 'a board file is {"format": 1, "squares": {name: {...}}}'


def load(path: str | os.PathLike[str]) -> Board:
    with _as_path(path).open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    try:
        _check_size(content)
        return Board(_validated_squares(_parse(content)))
    except (BoardError, LimitError) as error:
        raise type(error)(f"{printable(os.fspath(path))}: {error}") from None


def save(board: Board, path: str | os.PathLike[str]) -> None:
    content = _to_json(board).encode()
    _check_size(content)
    target = _as_path(path)
    if target.is_file():
        _overwrite(target.resolve(), content)
    else:
        target.write_bytes(content)


def _as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{shown(path)} is not a path; pass a file's name, such as 'board.json'")
    return Path(path)


def _to_json(board: Board) -> str:
    """The text of the board's file, with one line per square."""

    def compact(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    squares = [
        f"    {compact(name)}: {compact(fields)}" for name, fields in board.to_dict().items()
    ]
    lines = ["{", f'  "format": {FORMAT},', '  "squares": {', ",\n".join(squares), "  }", "}"]
    return "\n".join(lines) + "\n"


def _overwrite(target: Path, content: bytes) -> None:
    """Replace an existing file atomically, so that a failed write leaves the old one intact."""
    temporary = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        temporary.write_bytes(content)
        shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def _check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise LimitError(
            f"a board file is limited to 1 MB ({MAX_BYTES:,} bytes); use shorter names or fewer"
            " spaces"
        )


class _JsonObject(dict[str, Any]):
    """A JSON object that records a repeated key, which a plain dict would silently overwrite."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        self.repeated: str | None = None
        for key, value in pairs:
            if key in self:
                self.repeated = key
            self[key] = value


def _parse(content: bytes) -> object:
    try:
        return json.loads(content, object_pairs_hook=_JsonObject)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BoardError(f"line {line} is not UTF-8 text; save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        raise BoardError(
            f"line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}"
        ) from None
    except (ValueError, RecursionError):
        raise BoardError(
            "the JSON is nested too deeply or holds too long a number; see Board.save"
        ) from None


def _validated_squares(document: object) -> _JsonObject:
    if not isinstance(document, _JsonObject):
        raise BoardError(f"the file holds no JSON object; {_SHAPE_HINT}")
    _check_format(document.get("format"))
    for key in document:
        if key not in ("format", "squares"):
            raise BoardError(f"the key {shown(key)} is unknown; {_SHAPE_HINT}")
    if document.repeated is not None:
        raise BoardError(f"the key {document.repeated!r} is given twice; keep one")
    squares = document.get("squares")
    if not isinstance(squares, _JsonObject):
        raise BoardError(f'"squares" is missing or is not a JSON object; {_SHAPE_HINT}')
    _check_repeats(squares)
    return squares


def _check_format(version: object) -> None:
    if version is None:
        raise BoardError(f'"format" is missing; {_SHAPE_HINT}')
    if isinstance(version, int) and version > FORMAT:
        raise BoardError(f"format {version} is newer than this release reads; upgrade diceyut")
    # In Python, True equals 1.
    if version != FORMAT or isinstance(version, bool):
        raise BoardError(f'"format" is {json.dumps(version)[:60]}; {_SHAPE_HINT}')


def _check_repeats(squares: _JsonObject) -> None:
    if squares.repeated is not None:
        raise BoardError(
            f"square {shown(squares.repeated)}: the name is given twice; rename or remove one"
        )
    for name, fields in squares.items():
        if isinstance(fields, _JsonObject) and fields.repeated is not None:
            raise BoardError(
                f"square {shown(name)}: its {shown(fields.repeated)} is given twice; keep one"
            )
