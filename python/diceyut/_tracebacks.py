"""The public boundary, where a refusal or an interrupt loses our frames from its traceback.

What is left is the user's line and the message. A bug of ours, and whatever passes through a
function of the user's, keeps every frame.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import TracebackType
    from typing import ParamSpec, TypeVar

    Arguments = ParamSpec("Arguments")
    Result = TypeVar("Result")

# The code that runs on our behalf. Any other may be the user's.
_LIBRARIES = ("diceyut", "duckdb", "numpy", "pandas", "polars", "pyarrow", "tqdm")
# An attribute of an exception. The native module sets it too: see `refusal` in errors.rs.
_MARK = "_is_refusal"


def public(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """`function` behind the boundary. This adds one frame, which a warning has to skip."""

    def boundary(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            return function(*arguments, **keywords)
        except BaseException as error:
            _shorten(error)
            # A bare `raise` does not put this frame back.
            raise

    # This is `functools.wraps`, which is slow to import.
    for name in "__module__", "__name__", "__qualname__", "__doc__", "__annotations__":
        setattr(boundary, name, getattr(function, name))
    vars(boundary)["__wrapped__"] = function
    return boundary


def public_methods(owner: type[Result]) -> type[Result]:
    """Put the constructor and the public methods that `owner` defines behind the boundary."""
    for name, member in list(vars(owner).items()):
        is_public = name == "__init__" or not name.startswith("_")
        if is_public and callable(member):
            setattr(owner, name, public(member))
    return owner


def _shorten(error: BaseException) -> None:
    entries = _entries(error)
    if not _are_libraries(entries):
        return
    # With only the boundary's own entry, the arguments did not fit the signature.
    if len(entries) > 1 and not _is_expected(error, entries[-1]):
        return
    error.__traceback__ = None
    # For an outer boundary, which can no longer see where it was raised.
    setattr(error, _MARK, True)
    earlier = error.__cause__ or error.__context__
    if earlier is not None and _are_libraries(_entries(earlier)):
        earlier.__traceback__ = None


def _is_expected(error: BaseException, origin: TracebackType) -> bool:
    """A bug can cause a TypeError too, but not by a `raise` statement of ours."""
    from opcode import opname

    if isinstance(error, KeyboardInterrupt | OSError) or hasattr(error, _MARK):
        return True
    instruction = opname[origin.tb_frame.f_code.co_code[origin.tb_lasti]]
    is_deliberate = _package(origin) == "diceyut" and instruction == "RAISE_VARARGS"
    return is_deliberate and isinstance(error, ValueError | TypeError | KeyError | ImportError)


def _entries(error: BaseException) -> list[TracebackType]:
    """From where it was caught to where it was raised."""
    entries = []
    entry = error.__traceback__
    while entry is not None:
        entries.append(entry)
        entry = entry.tb_next
    return entries


def _are_libraries(entries: list[TracebackType]) -> bool:
    return set(map(_package, entries)) <= {*_LIBRARIES, *sys.stdlib_module_names}


def _package(entry: TracebackType) -> str:
    module = str(entry.tb_frame.f_globals.get("__name__"))
    return module.partition(".")[0]
