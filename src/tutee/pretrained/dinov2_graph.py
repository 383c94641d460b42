"""Builds an int8 ONNX graph from the published DINOv2-small tensors, with no torch."""

from pathlib import Path

import numpy as np
from onnx import TensorProto, helper
from safetensors.numpy import load_file

from tutee.pretrained.graph import RUNTIME, Graph

LAYERS, HEADS, WIDTH = 12, 6, 384
TEXTURE_LAYER = 7
"""Layers after which patches still differ by print and material, which later layers learn to ignore."""
FORM_LAYER = 10
MEAN, DEVIATION = np.array([0.485, 0.456, 0.406]) * 255, np.array([0.229, 0.224, 0.225]) * 255
WEIGHT_RANGE = 64
"""Seven bits: with eight, the sums overflow on x86 processors that lack VNNI."""


class _Graph(Graph):
    epsilon = 1e-6

    def linear(self, x: str, *layers: str, gain: str | None = None) -> str:
        """Dense layers side by side, quantised for each output channel, with a layer scale folded in."""
        factor = self.tensors[gain] if gain else 1
        weight = np.concatenate([self.tensors[f"{layer}.weight"] for layer in layers]).T * factor
        bias = np.concatenate([self.tensors[f"{layer}.bias"] for layer in layers]) * factor
        step = np.abs(weight).max(axis=0) / WEIGHT_RANGE + 1e-12
        quantised = np.round(weight / step).astype(np.int8)
        return self.op("DynamicQuantizeMatMul", x, quantised, step, "", bias, domain=RUNTIME)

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

    def class_attention(self, queries: str, keys: str) -> str:
        """(heads, 1, patches): each head's attention from the class token to the patches."""
        heads = np.array([-1, HEADS, WIDTH // HEADS], np.int64)
        first, end = np.array([1], np.int64), np.array([2**31], np.int64)
        query = self.op("Slice", self.op("Reshape", queries, heads), first - 1, first)
        patches = self.op("Slice", self.op("Reshape", keys, heads), first, end)
        odds = self.op(
            "MatMul", self.op("Transpose", query, perm=[1, 0, 2]), self.op("Transpose", patches, perm=[1, 2, 0])
        )
        return self.op("Softmax", self.op("Mul", odds, np.array((WIDTH // HEADS) ** -0.5)))

    def block(self, x: str, at: str) -> tuple[str, str]:
        """One transformer layer's output, and its queries. Its keys are named like those, with a 1 added."""
        roles = [f"{at}.attention.attention.{role}" for role in ("query", "key", "value")]
        q = self.op("Split", self.linear(self.norm(x, f"{at}.norm1"), *roles), outputs=3, axis=2, num_outputs=3)
        y = self.op("MultiHeadAttention", q, f"{q}1", f"{q}2", num_heads=HEADS, domain=RUNTIME)
        x = self.op("Add", x, self.linear(y, f"{at}.attention.output.dense", gain=f"{at}.layer_scale1.lambda1"))
        y = self.op("FastGelu", self.linear(self.norm(x, f"{at}.norm2"), f"{at}.mlp.fc1"), domain=RUNTIME)
        return self.op("Add", x, self.linear(y, f"{at}.mlp.fc2", gain=f"{at}.layer_scale2.lambda1")), q


def convert(safetensors: Path) -> bytes:
    """A model from `patches` (1, n, 588) to the tokens of three layers, and the last layer's class attention.

    `rows` and `columns` are the matrices that resample the 37 trained positions along each side to the picture's.
    """
    graph = _Graph(load_file(safetensors))
    x, outputs = graph.embed(), []
    for layer in range(LAYERS):
        x, queries = graph.block(x, f"encoder.layer.{layer}")
        if layer + 1 in (TEXTURE_LAYER, FORM_LAYER, LAYERS):
            outputs.append(graph.norm(x, "layernorm"))
    outputs.append(graph.class_attention(queries, f"{queries}1"))
    inputs = [
        helper.make_tensor_value_info("patches", TensorProto.FLOAT, [1, "n", None]),
        *(helper.make_tensor_value_info(axis, TensorProto.FLOAT, [None, None]) for axis in ("rows", "columns")),
    ]
    return bytes(graph.model("dinov2-small", inputs, outputs).SerializeToString())
