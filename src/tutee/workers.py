"""`map` on the local cores, or on a Dask cluster. Either way the results are those of `map`, in its order."""

import contextlib
import os
import pickle
import threading
import time
import uuid
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from tutee.errors import BadInputError, ClusterError
from tutee.extras import needs

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""The function travels to each worker once, so it may carry much data. The jobs should be small."""

PATIENCE = 60.0
"""Seconds to wait while a cluster has no worker."""
AHEAD = 4
"""Jobs that are sent for each thread of a cluster, so that none waits and a folder is not read into RAM at once."""

_unpacked: dict[str, Callable[[Any], Any]] = {}
_unpacking = threading.Lock()


@contextlib.contextmanager
def workers(scheduler: str | None = None, count: int | None = None) -> Iterator[Mapper]:
    """The cluster whose scheduler has this address, or else `count` local processes: by default one for each core."""
    if count is not None and (scheduler or count < 1):
        raise BadInputError("give a scheduler's address or a number of local workers from 1 up, and not both")
    if not scheduler:
        yield partial(on_cores, count=count)
        return
    with needs("cluster"):
        from distributed import Client
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ClusterError(f"no Dask scheduler answers at {scheduler}") from error
    with client:
        yield partial(_on_cluster, client)


def on_cores(work: Callable[[Any], Any], jobs: Iterable[Any], count: int | None = None) -> Iterable[Any]:
    import joblib
    import numpy as np

    count = count or joblib.cpu_count()
    if count == 1:
        return map(work, jobs)
    token, packed = uuid.uuid4().hex, np.frombuffer(_packed(work), np.uint8)  # joblib shares an array, uncopied.
    pool = joblib.Parallel(count, backend="loky", return_as="generator", batch_size=1, idle_worker_timeout=10)
    results: Iterable[Any] = pool(joblib.delayed(_run)(token, packed, job) for job in jobs)
    return results


def _on_cluster(client: Any, work: Callable[[Any], Any], jobs: Iterable[Any]) -> Iterator[Any]:
    token, waiting = uuid.uuid4().hex, deque[Any]()
    with warnings.catch_warnings():
        # As a task, not scattered, the scheduler keeps it, and so it outlives every worker.
        warnings.filterwarnings("ignore", "Sending large graph")
        packed = client.submit(bytes, _packed(work), key=f"tutee-{token}")
    ahead = AHEAD * max(sum(client.nthreads().values()), os.cpu_count() or 1)
    try:
        for job in jobs:
            # Dask would look for tasks inside a tuple or a dict, so a job goes as bytes.
            waiting.append(client.submit(_run_packed, token, packed, _packed(job), pure=False))
            if len(waiting) > ahead:
                yield _result(client, waiting.popleft())
        while waiting:
            yield _result(client, waiting.popleft())
    finally:
        if client.status == "running":
            client.run(_drop, token, on_error="ignore")


def _result(client: Any, future: Any) -> Any:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker

    staffed = time.monotonic()
    while time.monotonic() - staffed < PATIENCE:
        try:
            return future.result(timeout=2)
        except TimeoutError:
            staffed = time.monotonic() if client.status == "running" and client.nthreads() else staffed
        except KilledWorker as error:
            raise ClusterError("one job brought down several workers: they may be short of memory") from error
        except CancelledError as error:
            raise ClusterError("the connection to the scheduler was lost") from error
    raise ClusterError(f"the cluster has had no worker for {PATIENCE:.0f} s")


def _packed(value: object) -> bytes:
    """This is for the way to a worker alone. Nothing pickled is ever stored."""
    import cloudpickle

    return bytes(cloudpickle.dumps(value))


def _run_packed(token: str, packed: bytes, job: bytes) -> Any:
    return _run(token, packed, pickle.loads(job))


def _run(token: str, packed: Any, job: Any) -> Any:
    with _unpacking:
        if token not in _unpacked:
            _unpacked.clear()
            _unpacked[token] = pickle.loads(packed)
        work = _unpacked[token]
    return work(job)


def _drop(token: str) -> None:
    with _unpacking:
        _unpacked.pop(token, None)
