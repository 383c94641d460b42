"""Builds an int8 ONNX graph from the published DINOv2-small tensors, with no torch."""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from tutee.arrays import Array

LAYERS, HEADS, WIDTH = 12, 6, 384
TEXTURE_LAYER = 7
"""Layers after which patches still differ by print and material, which later layers learn to ignore."""
MEAN, DEVIATION = np.array([0.485, 0.456, 0.406]) * 255, np.array([0.229, 0.224, 0.225]) * 255
WEIGHT_RANGE = 64
"""Seven bits: with eight, the sums overflow on x86 processors that lack VNNI."""
RUNTIME = "com.microsoft"


class _Graph:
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

    def linear(self, x: str, *layers: str, gain: str | None = None) -> str:
        """Dense layers side by side, quantised for each output channel, with a layer scale folded in."""
        factor = self.tensors[gain] if gain else 1
        weight = np.concatenate([self.tensors[f"{layer}.weight"] for layer in layers]).T * factor
        bias = np.concatenate([self.tensors[f"{layer}.bias"] for layer in layers]) * factor
        step = np.abs(weight).max(axis=0) / WEIGHT_RANGE + 1e-12
        quantised = np.round(weight / step).astype(np.int8)
        return self.op("DynamicQuantizeMatMul", x, quantised, step, "", bias, domain=RUNTIME)

    def norm(self, x: str, layer: str) -> str:
        weight, bias = self.tensors[f"{layer}.weight"], self.tensors[f"{layer}.bias"]
        return self.op("LayerNormalization", x, weight, bias, epsilon=1e-6)

    def embed(self) -> str:
        """Raw pixels to tokens."""
        projection = "embeddings.patch_embeddings.projection"
        weight = self.tensors[f"{projection}.weight"].transpose(0, 2, 3, 1) / DEVIATION
        bias = self.tensors[f"{projection}.bias"] - (weight * MEAN).sum(axis=(1, 2, 3))
        positions = self.tensors["embeddings.position_embeddings"][0]
        side = round((len(positions) - 1) ** 0.5)
        placed = self.op("MatMul", "rows", (positions[1:] + bias).reshape(side, -1))
        placed = self.op("MatMul", "columns", self.op("Reshape", placed, np.array([-1, side, WIDTH], np.int64)))
        placed = self.op("Reshape", placed, np.array([1, -1, WIDTH], np.int64))
        x = self.op("Add", self.op("MatMul", "patches", weight.reshape(WIDTH, -1).T), placed)
        return self.op("Concat", self.tensors["embeddings.cls_token"] + positions[0], x, axis=1)

    def block(self, x: str, at: str) -> str:
        roles = [f"{at}.attention.attention.{role}" for role in ("query", "key", "value")]
        q = self.op("Split", self.linear(self.norm(x, f"{at}.norm1"), *roles), outputs=3, axis=2, num_outputs=3)
        y = self.op("MultiHeadAttention", q, f"{q}1", f"{q}2", num_heads=HEADS, domain=RUNTIME)
        x = self.op("Add", x, self.linear(y, f"{at}.attention.output.dense", gain=f"{at}.layer_scale1.lambda1"))
        y = self.op("FastGelu", self.linear(self.norm(x, f"{at}.norm2"), f"{at}.mlp.fc1"), domain=RUNTIME)
        return self.op("Add", x, self.linear(y, f"{at}.mlp.fc2", gain=f"{at}.layer_scale2.lambda1"))


def convert(safetensors: Path) -> bytes:
    """A model from `patches` (1, n, 588) to the middle and last layers' tokens.

    `rows` and `columns` are the matrices that resample the 37 trained positions along each side to the picture's.
    """
    graph = _Graph(load_file(safetensors))
    x, outputs = graph.embed(), []
    for layer in range(LAYERS):
        x = graph.block(x, f"encoder.layer.{layer}")
        if layer + 1 in (TEXTURE_LAYER, LAYERS):
            outputs.append(helper.make_tensor_value_info(graph.norm(x, "layernorm"), TensorProto.FLOAT, None))
    inputs = [
        helper.make_tensor_value_info("patches", TensorProto.FLOAT, [1, "n", None]),
        *(helper.make_tensor_value_info(axis, TensorProto.FLOAT, [None, None]) for axis in ("rows", "columns")),
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "dinov2-small", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid(RUNTIME, 1)],
        ir_version=9,
    )
    return bytes(model.SerializeToString())
