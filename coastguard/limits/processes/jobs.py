"""The one way to run work in other processes: on the local cores, or on any executor."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from functools import partial
from math import inf
from queue import Empty, SimpleQueue
from typing import Any

from ..._status import with_progress
from .. import container, machine
from ..budget import MEMORY_LIMIT
from .failures import Failure
from .in_turn import in_turn
from .packing import pack, unpack
from .worker import Worker, perform, run_once

Job = tuple[Any, ...]  # the arguments of one call

LOOK_EVERY = 0.1  # seconds; an endless wait could not be interrupted on Windows


def run_jobs(
    function: Callable[..., Any],
    jobs: Iterable[Job],
    executor: Executor | None = None,
    *,
    seconds: float = inf,
    fresh: bool = False,
    keep: Callable[[int, Any], object] = lambda number, result: None,
    unit: str = "jobs",
) -> list[Any]:
    """`function(*job)` for each job, in order. One that raises, hangs or crashes gives a Failure.

    A worker is ended when its job takes over `seconds`. With `fresh`, each job has a new worker.
    Without it, an `executor` does the jobs in its own processes, which we never end.
    `keep` is given each job's number and result as soon as it ends.
    A browser has no other processes, so there the jobs run in turn.

    >>> run_jobs(lambda n: 6 // n, [(2,), (3,)])
    [3, 2]
    """
    if executor is not None and not isinstance(executor, Executor):
        raise ValueError(
            f"executor must be a concurrent.futures Executor, not {type(executor).__name__}; "
            "for a Dask client, pass client.get_executor()"
        )
    if machine.IN_BROWSER:
        if executor is not None:
            raise ValueError("a browser has no threads or processes, so leave out the executor")
        results: list[Any] = []
        for number, result in enumerate(in_turn(function, list(jobs), seconds, unit)):
            results.append(result)
            keep(number, result)
        return results
    futures: list[Future[bytes]] = []
    with closing(Pool(most_workers(), fresh)) as pool:
        try:
            for job in jobs:
                if executor is None:
                    futures.append(pool.submit(function, job, seconds))
                else:
                    futures.append(_send(executor, function, job, seconds, fresh))
            results, numbers = [None] * len(futures), _as_they_end(futures)
            for _ in with_progress(futures, unit):
                number = next(numbers)
                results[number] = result_of(futures[number])
                keep(number, results[number])
            return results
        finally:
            for future in futures:
                future.cancel()


def _as_they_end(futures: list[Future[bytes]]) -> Iterator[int]:
    ended: SimpleQueue[int] = SimpleQueue()
    for number, future in enumerate(futures):
        future.add_done_callback(partial(lambda number, _: ended.put(number), number))
    while True:
        with suppress(Empty):
            yield ended.get(timeout=LOOK_EVERY)


def most_workers() -> int:
    """One for each core that we may use, if each has room for a search's usual `memory_limit`."""
    import psutil  # not at the top, since a browser has none

    ours = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else inf
    cores = min(psutil.cpu_count(logical=False) or os.cpu_count() or 1, ours, container.cores())
    megabytes = min(psutil.virtual_memory().available / 1e6, container.memory().free)
    return max(1, int(min(cores, megabytes / MEMORY_LIMIT)))


def result_of(future: Future[bytes]) -> Any:
    while not future.done():
        wait([future], LOOK_EVERY)
    try:
        return unpack(future.result())
    except Exception as error:  # the job or its result could not be sent, or the executor broke
        return Failure.of(error)._replace(calls=[])


class Pool:
    """Local workers, each with a thread that waits for it. `close` ends them, even in a job."""

    def __init__(self, size: int, fresh: bool) -> None:
        self._threads, self._fresh = ThreadPoolExecutor(size), fresh
        self._lock, self._closed = threading.Lock(), False
        self.workers: dict[int, Worker] = {}  # by thread

    def submit(self, function: Callable[..., Any], job: Job, seconds: float) -> Future[bytes]:
        return self._threads.submit(lambda: self._run(pack((function, job)), seconds))

    def _run(self, job: bytes, seconds: float) -> bytes:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise CancelledError
            worker = self.workers[thread] = self.workers.get(thread) or Worker()
        result = worker.run(job, seconds)
        if self._fresh or not worker.alive:
            with self._lock:
                self.workers.pop(thread).close()
        return result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self.workers.values():
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self.workers.values():
            worker.close()


def _send(
    executor: Executor, function: Callable[..., Any], job: Job, seconds: float, fresh: bool
) -> Future[bytes]:
    try:
        return executor.submit(run_once if fresh else perform, pack((function, job)), seconds)
    except Exception as error:
        refused: Future[bytes] = Future()
        refused.set_exception(error)
        return refused
