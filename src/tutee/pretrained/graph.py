"""Writing an ONNX graph from published tensors, with no torch."""

from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from tutee.arrays import Array

RUNTIME = "com.microsoft"
"""The domain of ONNX Runtime's own operators."""


class Graph:
    epsilon: float
    """What the model's layer norms add to the variance."""

    def __init__(self, tensors: dict[str, Array]) -> None:
        self.tensors = tensors
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | Array, outputs: int = 1, **attributes: Any) -> str:
        """Add a node and name its first output; further outputs are that name plus their number."""
        name = f"n{len(self.nodes)}_"
        names = [name, *(f"{name}{i}" for i in range(1, outputs))]
        self.nodes.append(helper.make_node(kind, [self._named(i) for i in inputs], names, **attributes))
        return name

    def _named(self, value: str | Array) -> str:
        if isinstance(value, str):
            return value
        value = value.astype(np.float32) if value.dtype.kind == "f" else value
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(value), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def norm(self, x: str, layer: str) -> str:
        weight, bias = self.tensors[f"{layer}.weight"], self.tensors[f"{layer}.bias"]
        return self.op("LayerNormalization", x, weight, bias, epsilon=self.epsilon)

    def model(self, name: str, inputs: list[ValueInfoProto], outputs: list[str]) -> ModelProto:
        results = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None) for output in outputs]
        return helper.make_model(
            helper.make_graph(self.nodes, name, inputs, results, self.constants),
            opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid(RUNTIME, 1)],
            ir_version=9,
        )
