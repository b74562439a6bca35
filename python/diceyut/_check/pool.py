"""Running a program on many inputs, in parallel unless that causes time-outs."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing

from .._native import usable_cores
from .processes import Cutoff, ProcessResult, run
from .sources import Runnable

# Inputs are submitted in groups of this size, so that a million games are not a million futures.
_MAX_QUEUED = 512
_POLL_SECONDS = 0.1


class Pool:
    """Runs one process per core, until a run times out.

    Fewer cores may be available than the system reports, so that run is repeated alone. If it then
    ends in time, all later runs go one at a time. If not, the program is at fault, and later
    time-outs are not repeated.
    """

    def __init__(self, runnable: Runnable, timeout: float) -> None:
        self._runnable = runnable
        self._timeout = timeout
        self._workers = usable_cores()
        self._has_timed_out_alone = False

    def results(self, inputs: Sequence[str]) -> Generator[ProcessResult, None, None]:
        """Yield the result for each input, in order. Closing the generator ends all processes."""
        done = 0
        while done < len(inputs):
            with closing(self._results_until_retry(inputs[done : done + _MAX_QUEUED])) as results:
                for result in results:
                    done += 1
                    yield result

    def run(self, text: str, stop: threading.Event | None = None) -> ProcessResult:
        runnable = self._runnable
        try:
            return run(
                runnable.command, text, self._timeout, stop, is_isolated=runnable.is_isolated
            )
        except OSError as error:
            return ProcessResult(
                0, "", error.strerror or str(error), Cutoff.NO_START, has_read_input=False
            )

    def _results_until_retry(self, inputs: Sequence[str]) -> Generator[ProcessResult, None, None]:
        """Yield results in order, and stop after the first run that is repeated alone."""
        may_retry = min(self._workers, len(inputs)) > 1 and not self._has_timed_out_alone
        with closing(self._parallel_results(inputs)) as results:
            for text, result in zip(inputs, results, strict=True):
                if may_retry and result.cutoff is Cutoff.TIME:
                    # This ends the other runs.
                    results.close()
                    yield self._retry_alone(text)
                    return
                yield result

    def _retry_alone(self, text: str) -> ProcessResult:
        result = self.run(text)
        if result.cutoff is Cutoff.TIME:
            self._has_timed_out_alone = True
        else:
            self._workers = 1
        return result

    def _parallel_results(self, inputs: Sequence[str]) -> Generator[ProcessResult, None, None]:
        stop = threading.Event()
        executor = ThreadPoolExecutor(self._workers)
        try:
            futures = [executor.submit(self.run, text, stop) for text in inputs]
            futures.reverse()
            while futures:
                # Each is dropped once it is used, as a result may hold megabytes.
                yield _result_of(futures.pop())
        finally:
            stop.set()
            executor.shutdown(cancel_futures=True)


def _result_of(future: Future[ProcessResult]) -> ProcessResult:
    # On Windows, Ctrl-C does not interrupt a wait that has no time-out.
    while not future.done():
        wait([future], _POLL_SECONDS)
    return future.result()
