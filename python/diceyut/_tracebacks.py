"""Short tracebacks for bad input and Ctrl-C.

Public functions are wrapped so that these errors show only the user's own line and the message. A
bug in diceyut keeps its whole traceback, and so does any error that passes through a user's
function.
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

# diceyut and the libraries that it calls. A frame from any other package, apart from the standard
# library, may be the user's code.
_KNOWN_PACKAGES = ("diceyut", "duckdb", "numpy", "pandas", "polars", "pyarrow", "tqdm")
# The attribute that marks an exception as caused by bad input. errors.rs sets it on native errors.
_MARK = "_is_input_error"


def public(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Wrap `function` so that bad input and Ctrl-C give a short traceback.

    The wrapper adds one stack frame, which a warning's `stacklevel` must count.
    """

    def boundary(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            return function(*arguments, **keywords)
        except BaseException as error:
            _shorten(error)
            # A bare `raise` does not add this frame to the traceback again.
            raise

    # The same as `functools.wraps`, which is slow to import.
    for name in "__module__", "__name__", "__qualname__", "__doc__", "__annotations__":
        setattr(boundary, name, getattr(function, name))
    vars(boundary)["__wrapped__"] = function
    return boundary


def public_methods(owner: type[Result]) -> type[Result]:
    """A class decorator that applies `public` to `__init__` and to every public method."""
    for name, member in list(vars(owner).items()):
        is_public = name == "__init__" or not name.startswith("_")
        if is_public and callable(member):
            setattr(owner, name, public(member))
    return owner


def is_expected(error: BaseException) -> bool:
    """Whether `error`, which was just caught, is bad input or an interrupt, and not a bug."""
    return _is_expected(error, _entries(error)[-1])


def _shorten(error: BaseException) -> None:
    """Clear the traceback of `error`, unless it may show a bug in diceyut or in the user's code."""
    entries = _entries(error)
    if not _has_no_user_code(entries):
        return
    # If the wrapper's entry is the only one, the arguments did not match the signature.
    if len(entries) > 1 and not _is_expected(error, entries[-1]):
        return
    error.__traceback__ = None
    # An outer wrapper needs the mark, as it can no longer see where the error was raised.
    setattr(error, _MARK, True)
    earlier = error.__cause__ or error.__context__
    if earlier is not None and _has_no_user_code(_entries(earlier)):
        earlier.__traceback__ = None


def _is_expected(error: BaseException, origin: TracebackType) -> bool:
    """Whether `error`, raised at `origin`, is an interrupt or bad input, and not a bug.

    A bug can cause a TypeError or a ValueError too, but not through one of our `raise` statements.
    """
    from opcode import opname

    if isinstance(error, KeyboardInterrupt | OSError) or hasattr(error, _MARK):
        return True
    instruction = opname[origin.tb_frame.f_code.co_code[origin.tb_lasti]]
    is_deliberate = _package(origin) == "diceyut" and instruction == "RAISE_VARARGS"
    return is_deliberate and isinstance(error, ValueError | TypeError | KeyError | ImportError)


def _entries(error: BaseException) -> list[TracebackType]:
    """The entries of the traceback, from where `error` was caught to where it was raised."""
    entries = []
    entry = error.__traceback__
    while entry is not None:
        entries.append(entry)
        entry = entry.tb_next
    return entries


def _has_no_user_code(entries: list[TracebackType]) -> bool:
    return set(map(_package, entries)) <= {*_KNOWN_PACKAGES, *sys.stdlib_module_names}


def _package(entry: TracebackType) -> str:
    module = str(entry.tb_frame.f_globals.get("__name__"))
    return module.partition(".")[0]
