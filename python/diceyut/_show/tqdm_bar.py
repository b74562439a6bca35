"""The tqdm bar behind `ProgressBar`. Importing tqdm is slow, so this module loads on first use."""

import sys
import time
from importlib import import_module
from multiprocessing import parent_process
from typing import Any

from tqdm.std import TqdmDefaultWriteLock, tqdm  # type: ignore[attr-defined]


class TqdmBar(tqdm):  # type: ignore[type-arg]
    """A bar for work that started at `began`, a value of `time.monotonic()`.

    Call `refresh` to draw it for the first time. It is plain text even in a notebook, since a
    widget's last state is lost on saving.
    """

    # Start no monitor thread, which would outlive the bar and make `fork` unsafe.
    monitor_interval = 0

    def __init__(self, began: float, **options: Any) -> None:
        self._began = began
        if _is_in_notebook():
            options["file"] = _NotebookLine()
        # A delay stops tqdm from drawing in its constructor. An error or Ctrl-C there would leave a
        # half-built bar, which older versions of tqdm fail to close.
        super().__init__(delay=1, **options)
        self.delay = 0

    @property
    def format_dict(self) -> Any:
        """The values to display, with the time and the rate measured from the start of the work."""
        elapsed = time.monotonic() - self._began
        return {**super().format_dict, "elapsed": elapsed, "initial": 0}

    def refresh(self, *_: object, **__: object) -> None:
        """Redraw. tqdm's version leaves the lock held on Ctrl-C, and other threads then hang."""
        with self.get_lock():  # type: ignore[no-untyped-call]
            super().refresh(nolock=True)


# tqdm's default lock is a thread lock plus a process lock. Creating the latter would make a later
# `multiprocessing.set_start_method` fail. The former guards state that all bars share.
TqdmBar.set_lock(TqdmDefaultWriteLock.th_lock)


def _is_in_notebook() -> bool:
    """Whether this process is a Jupyter kernel. A kernel's forked child cannot display anything."""
    has_kernel_stream = type(sys.stderr).__module__ == "ipykernel.iostream"
    return has_kernel_stream and parent_process() is None


class _NotebookLine:
    """A file for tqdm that shows its latest line as a notebook output, updated in place.

    An erased line leaves nothing visible, whereas standard error would leave a red strip.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        self._output: Any = None

    def write(self, text: str) -> None:
        # tqdm's other writes only move the cursor.
        if not text.startswith("\r"):
            return
        # An erased line is empty text, since nbconvert warns of an output with no content.
        content = {"text/plain": text[1:].rstrip()}
        if self._output is None:
            self._output = import_module("IPython.display").DisplayHandle()
            self._output.display(content, raw=True)
        else:
            self._output.update(content, raw=True)
