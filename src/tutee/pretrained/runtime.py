"""Running an ONNX model on one core."""

import os
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


def once(load: Callable[[], T]) -> Callable[[], T]:
    """Load a model on first use, and only once when several threads ask together."""
    cached, lock = cache(load), threading.Lock()

    def loaded() -> T:
        with lock:
            return cached()

    return loaded


def onnx_session(path: Path) -> Any:
    """One thread a model: on two busy cores that is faster than two, and it leaves the other core free."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Read when the library loads.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
