"""Running an ONNX or LiteRT model on one core."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from tutee.arrays import Array
from tutee.errors import WeightsError

T = TypeVar("T")

HAS_LITERT = find_spec("ai_edge_litert") is not None
_GREETING = b"Created TensorFlow Lite XNNPACK delegate"
_STDERR = 2
_loading = threading.Lock()


def once(load: Callable[[], T]) -> Callable[[], T]:
    """Load a model on first use, and only once when several threads ask together."""
    cached, lock = cache(load), threading.Lock()

    def loaded() -> T:
        with lock:
            return cached()

    return loaded


def require_finite(*outputs: Array) -> None:
    if not all(np.isfinite(output).all() for output in outputs):
        raise WeightsError("its output is not finite")


def onnx_session(path: Path) -> Any:
    """One thread a model: on two busy cores that is faster than two, and it leaves the other core free."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Read when the library loads.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])


class LiteModel:
    """A `.tflite` model with one input. An interpreter serves one call at a time, so there are as many as overlap."""

    def __init__(self, path: Path) -> None:
        self._content = path.read_bytes()
        self._idle = [self._interpreter()]

    def run(self, given: Array) -> list[Array]:
        """The outputs for one input, all without the batch axis."""
        try:
            interpreter, entry, exits = self._idle.pop()
        except IndexError:
            interpreter, entry, exits = self._interpreter()
        interpreter.set_tensor(entry, given[None])
        interpreter.invoke()
        outputs = [interpreter.get_tensor(index)[0] for index in exits]
        self._idle.append((interpreter, entry, exits))
        return outputs

    def _interpreter(self) -> tuple[Any, int, list[int]]:
        if not HAS_LITERT:
            raise WeightsError("finding people needs the package ai-edge-litert, which has no build for some machines")
        from ai_edge_litert.interpreter import Interpreter

        with _loading, _without_greeting():
            interpreter = Interpreter(model_content=self._content, num_threads=1)
            interpreter.allocate_tensors()
        exits = [output["index"] for output in interpreter.get_output_details()]
        return interpreter, interpreter.get_input_details()[0]["index"], exits


@contextmanager
def _without_greeting() -> Iterator[None]:
    """LiteRT announces itself from C and has no switch for that. Anything else written meanwhile is passed on."""
    try:
        original = os.dup(_STDERR)
    except OSError:  # A service may have no standard error.
        yield
        return
    with os.fdopen(original, "wb") as stderr, tempfile.TemporaryFile() as caught:
        os.dup2(caught.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(original, _STDERR)
            caught.seek(0)
            stderr.writelines(line for line in caught if _GREETING not in line)
