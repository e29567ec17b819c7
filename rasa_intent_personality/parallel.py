"""Spread work through joblib: over this machine's cores, or over a Dask cluster."""

from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from itertools import islice
from typing import Any, TypeVar

import joblib

from .errors import InputError, require

Result = TypeVar("Result")


def spread(
    function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], jobs: int = -1, scheduler: str | None = None
) -> Generator[Result, None, None]:
    """`function(*task)` for each task, in order. Tasks are read a few at a time, so they may be a stream."""
    with ExitStack() as stack:
        if scheduler:
            require("dask", "distributed")
            from distributed import Client

            try:
                stack.enter_context(Client(scheduler, timeout=10))
            except (OSError, ValueError) as error:
                raise InputError(f"No Dask scheduler answers at '{scheduler}'. Start one, or leave it out.") from error
            stack.enter_context(joblib.parallel_config("dask"))
        # joblib's Dask backend cannot return a generator. The others would read `tasks` from another thread.
        # So the stream is cut into rounds, long enough that little is lost in waiting for a round's last task.
        how = {"n_jobs": -1} if scheduler else {"n_jobs": jobs, "return_as": "generator"}
        parallel = stack.enter_context(joblib.Parallel(batch_size=1, **how))
        size, tasks = 32 * joblib.effective_n_jobs(parallel.n_jobs), iter(tasks)
        while batch := list(islice(tasks, size)):
            yield from parallel(joblib.delayed(function)(*task) for task in batch)
