"""Share work among the cores. NumPy lets other threads run while it passes over a long array.

Glossary
    size     of some work: the number of table cells that it reads
    batch    neighbouring items that make one job
"""

import math
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import pairwise

import numpy as np

from explorer.core.arrays import run_starts
from explorer.core.measures import Array

THREADS_FROM = 100_000  # Smaller work is done before threads have woken.
THREADS = min(os.cpu_count() or 1, 8)
HEAP_BLOCK = 16 << 20  # Bytes. glibc takes no notice of a block above 32 MB.

_local = threading.local()

# glibc hands freed memory back to the system, and the next job must fault it in again, until a block
# larger than a job's arrays has been freed: 2x on a process's first large tree. This one is never
# written to, so it takes no memory.
np.empty(HEAP_BLOCK, dtype=np.uint8)


def _mark_pool_thread() -> None:
    _local.in_pool = True


@lru_cache(maxsize=1)
def _pool(process_id: int) -> ThreadPoolExecutor:
    """A forked child inherits a pool without its threads, so each process starts its own."""
    return ThreadPoolExecutor(THREADS, initializer=_mark_pool_thread)


def threads(size: float) -> int:
    """How many threads would repay work of this size. A job does its own jobs itself."""
    return 1 if size <= THREADS_FROM or hasattr(_local, "in_pool") else THREADS


def map_jobs[Job, Result](work: Callable[[Job], Result], jobs: Sequence[Job], size: float) -> list[Result]:
    if len(jobs) > 1 and threads(size) > 1:
        return list(_pool(os.getpid()).map(work, jobs))
    return list(map(work, jobs))


def batches(sizes: Array, largest: float) -> list[slice]:
    """Cut items of these sizes into batches of about `largest` or less, as many for each thread."""
    running = sizes.cumsum()
    total, middles = running[-1], running - sizes / 2
    batch_of_item = (middles * (_batch_count(total, largest) / total)).astype(int)
    edges = [*run_starts(batch_of_item).tolist(), len(sizes)]
    return [slice(first, end) for first, end in pairwise(edges)]


def equal_batches(items: Array, size_each: int, largest: float) -> list[Array]:
    """The same for items of one size. The batches hold the items themselves."""
    count = min(_batch_count(len(items) * size_each, largest), len(items))
    edges = [len(items) * batch // count for batch in range(count + 1)]
    return [items[first:end] for first, end in pairwise(edges)]


def _batch_count(size: float, largest: float) -> int:
    return threads(size) * math.ceil(size / largest / threads(size))
