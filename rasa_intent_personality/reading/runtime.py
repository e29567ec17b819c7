"""How every ONNX graph is opened, and how many cores the work on a message takes."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TypeVar

import onnxruntime
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")
_LIMITING = threading.Lock()  # the limit holds for the whole process, so two must not overlap


def open_graph(path: Path) -> onnxruntime.InferenceSession:
    """One thread, as a sentence is too small to share out. Several sentences can run side by side."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # both hold memory for every input length seen
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


@cache
def threads() -> int:
    """The cores that this process may use. `OMP_NUM_THREADS`, which joblib sets for its workers, lowers it."""
    from joblib import cpu_count

    with _LIMITING:
        return min([cpu_count(), *(pool["num_threads"] for pool in _blas().info())])


def side_by_side(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`function` of each item, in threads if there are cores for them."""
    if len(items) < 2 or threads() < 2:
        return list(map(function, items))
    with ThreadPoolExecutor(min(len(items), threads())) as pool:  # a pool that was kept would hang after a fork
        return list(pool.map(function, items))


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For small products. OpenBLAS's other threads would gain nothing, and then spin for 100 ms waiting for more."""
    threads()  # counted beforehand: a long text may be read within this block, where the count would be wrong
    with _LIMITING, _blas().limit(limits=1):
        yield


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
