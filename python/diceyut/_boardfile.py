"""The board file: JSON, `{"format": 1, "squares": {...}}`."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from ._native import Board, BoardError, LimitError, shown

FORMAT = 1
MAX_BYTES = 1_000_000


def load(path: str | os.PathLike[str]) -> Board:
    with Path(path).open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    try:
        _check_size(content)
        return Board(_squares(_parse(content)))
    except (BoardError, LimitError) as error:
        raise type(error)(f"{os.fspath(path)}: {error}") from None


def save(board: Board, path: str | os.PathLike[str]) -> None:
    def compact(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    squares = ",\n".join(
        f"    {compact(name)}: {compact(fields)}" for name, fields in board.to_dict().items()
    )
    content = f'{{\n  "format": {FORMAT},\n  "squares": {{\n{squares}\n  }}\n}}\n'.encode()
    _check_size(content)
    target = Path(path)
    if not target.is_file():
        target.write_bytes(content)
        return
    # The old file is replaced only by a whole new one.
    target = target.resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(content)
        shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise LimitError(
            f"a board file is limited to 1 MB ({MAX_BYTES:,} bytes); shorten its names or its"
            " spacing"
        )


class _Object(dict[str, Any]):
    """A JSON object that remembers a key given twice, where a dict would silently keep the last."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        self.repeated: str | None = None
        for key, value in pairs:
            if key in self:
                self.repeated = key
            self[key] = value


def _parse(content: bytes) -> object:
    try:
        return json.loads(content, object_pairs_hook=_Object)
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


def _squares(document: object) -> _Object:
    shape = 'a board file is {"format": 1, "squares": {name: {...}}}'
    if not isinstance(document, _Object):
        raise BoardError(f"the file holds no JSON object; {shape}")
    version = document.get("format")
    if isinstance(version, bool) or version != FORMAT:
        if isinstance(version, int) and version > FORMAT:
            raise BoardError(f"format {version} is newer than this release reads; upgrade diceyut")
        raise BoardError(
            f'"format" is {"missing" if version is None else json.dumps(version)[:60]}; {shape}'
        )
    for key in document:
        if key not in ("format", "squares"):
            raise BoardError(f"the key {shown(key)} is unknown; {shape}")
    if document.repeated is not None:
        raise BoardError(f"the key {document.repeated!r} is given twice; keep one")
    squares = document.get("squares")
    if not isinstance(squares, _Object):
        raise BoardError(f'"squares" is missing or is no object; {shape}')
    if squares.repeated is not None:
        raise BoardError(
            f"square {shown(squares.repeated)}: the name is given twice; rename or remove one"
        )
    for name, fields in squares.items():
        if isinstance(fields, _Object) and fields.repeated is not None:
            raise BoardError(
                f"square {shown(name)}: its {shown(fields.repeated)} is given twice; keep one"
            )
    return squares
