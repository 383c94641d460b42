"""Builds int8 ONNX graphs from the published Whisper-base tensors, with no torch."""

import json
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper
from safetensors.numpy import load_file

from tutee.arrays import Array
from tutee.pretrained.graph import RUNTIME, Graph

LAYERS, HEADS, WIDTH = 6, 8, 512
BLOCK = 128
"""Values that share a scale. Whisper's activations have outliers, which one scale for a whole tensor cannot bear."""
NEVER = -1e4
"""Added to the log-odds of a token that is not speech, such as a bracket or a note of music."""
_CROWD = helper.make_tensor_value_info("crowd", TensorProto.FLOAT, [None])
"""The log of how many places of the window each place stands for, which is added to the attention that it gets."""


def _ints(*values: int) -> Array:
    return np.array(values, np.int64)


def _quantised(weight: Array) -> tuple[Array, Array]:
    """Signed bytes, and the step of each run along the last axis."""
    step = np.abs(weight).max(axis=-1, keepdims=True) / 127 + 1e-12
    return np.round(weight / step).astype(np.int8), step


class _Graph(Graph):
    epsilon = 1e-5

    def __init__(self, safetensors: Path) -> None:
        super().__init__({name.removeprefix("model."): tensor for name, tensor in load_file(safetensors).items()})

    def product(self, x: str, weight: Array) -> str:
        blocks, steps = _quantised(weight.reshape(len(weight), -1, BLOCK))
        unsigned = (blocks.astype(np.int16) + 128).astype(np.uint8)
        shape = {"N": weight.shape[0], "K": weight.shape[1], "bits": 8, "block_size": BLOCK}
        return self.op("MatMulNBits", x, unsigned, steps.ravel(), outputs=1, accuracy_level=4, domain=RUNTIME, **shape)

    def linear(self, x: str, layer: str) -> str:
        x, bias = self.product(x, self.tensors[f"{layer}.weight"]), self.tensors.get(f"{layer}.bias")
        return x if bias is None else self.op("Add", x, bias)

    def heads(self, x: str, layer: str, order: tuple[int, ...] = (1, 0, 2)) -> str:
        split = self.op("Reshape", self.linear(x, layer), _ints(-1, HEADS, WIDTH // HEADS))
        return self.op("Transpose", split, perm=order)

    def keys_and_values(self, x: str, at: str) -> list[str]:
        return [self.heads(x, f"{at}.k_proj", (1, 2, 0)), self.heads(x, f"{at}.v_proj")]

    def attend(self, x: str, at: str, keys: str, values: str, mask: str) -> str:
        queries = self.op("Mul", self.heads(x, f"{at}.q_proj"), np.array([(WIDTH // HEADS) ** -0.5]))
        odds = self.op("MatMul", queries, keys)
        y = self.op("MatMul", self.op("Softmax", self.op("Add", odds, mask)), values)
        y = self.op("Reshape", self.op("Transpose", y, perm=(1, 0, 2)), _ints(-1, WIDTH))
        return self.linear(y, f"{at}.out_proj")

    def think(self, x: str, at: str) -> str:
        y = self.op("Gelu", self.linear(self.norm(x, f"{at}.final_layer_norm"), f"{at}.fc1"), domain=RUNTIME)
        return self.op("Add", x, self.linear(y, f"{at}.fc2"))


def encoder(safetensors: Path) -> bytes:
    """A model from `mel` (1, 80, 2n), `places` and `crowd` (n,) to the keys and values that the decoder attends to."""
    graph, x = _Graph(safetensors), "mel"
    for stride in (1, 2):
        weight, bias = (graph.tensors[f"encoder.conv{stride}.{part}"] for part in ("weight", "bias"))
        x = graph.op("Gelu", graph.op("Conv", x, weight, bias, pads=(1, 1), strides=(stride,)), domain=RUNTIME)
    x = graph.op("Transpose", graph.op("Squeeze", x, _ints(0)), perm=(1, 0))
    x = graph.op("Add", x, graph.op("Gather", graph.tensors["encoder.embed_positions.weight"], "places"))
    for layer in range(LAYERS):
        at = f"encoder.layers.{layer}"
        y = graph.norm(x, f"{at}.self_attn_layer_norm")
        keys, values = graph.keys_and_values(y, f"{at}.self_attn")
        y = graph.attend(y, f"{at}.self_attn", keys, values, "crowd")
        x = graph.think(graph.op("Add", x, y), at)
    x = graph.norm(x, "encoder.layer_norm")
    outputs = [part for n in range(LAYERS) for part in graph.keys_and_values(x, f"decoder.layers.{n}.encoder_attn")]
    inputs = [
        helper.make_tensor_value_info("mel", TensorProto.FLOAT, [1, None, None]),
        helper.make_tensor_value_info("places", TensorProto.INT64, [None]),
        _CROWD,
    ]
    return bytes(graph.model("whisper-encoder", inputs, outputs).SerializeToString())


def decoder(safetensors: Path, tokenizer: Path, generation: Path) -> bytes:
    """A model from n `tokens` at `places` to the log-odds of what follows those `wanted`, and the new past.

    `mask` (n, past + n) is added to the attention, so one run can read many alternatives. `sound0`... are the
    encoder's outputs, and `past0`... the keys and values of earlier tokens. The tokenizer is in the metadata.
    """
    graph = _Graph(safetensors)
    embedding = graph.tensors["decoder.embed_tokens.weight"]
    table, steps = _quantised(embedding)
    x = graph.op("Cast", graph.op("Gather", table, "tokens"), to=TensorProto.FLOAT)
    x = graph.op("Mul", x, graph.op("Gather", steps, "tokens"))
    x = graph.op("Add", x, graph.op("Gather", graph.tensors["decoder.embed_positions.weight"], "places"))
    past = []
    for layer in range(LAYERS):
        at, k, v = f"decoder.layers.{layer}", 2 * layer, 2 * layer + 1
        y = graph.norm(x, f"{at}.self_attn_layer_norm")
        keys, values = graph.keys_and_values(y, f"{at}.self_attn")
        past += [graph.op("Concat", f"past{k}", keys, axis=2), graph.op("Concat", f"past{v}", values, axis=1)]
        x = graph.op("Add", x, graph.attend(y, f"{at}.self_attn", past[k], past[v], "mask"))
        y = graph.attend(
            graph.norm(x, f"{at}.encoder_attn_layer_norm"), f"{at}.encoder_attn", f"sound{k}", f"sound{v}", "crowd"
        )
        x = graph.think(graph.op("Add", x, y), at)
    banned = np.zeros(len(embedding))
    settings = json.loads(generation.read_bytes())
    banned[[token for token in settings["suppress_tokens"] if token < settings["eos_token_id"]]] = NEVER
    x = graph.norm(graph.op("Gather", x, "wanted"), "decoder.layer_norm")
    odds = graph.op("Add", graph.product(x, embedding), banned)
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [None]) for name in ("tokens", "places", "wanted")]
    inputs += [helper.make_tensor_value_info("mask", TensorProto.FLOAT, [None] * 2), _CROWD]
    inputs += [
        helper.make_tensor_value_info(f"{kind}{n}", TensorProto.FLOAT, [None] * 3)
        for kind in ("sound", "past")
        for n in range(2 * LAYERS)
    ]
    model = graph.model("whisper-decoder", inputs, [odds, *past])
    helper.set_model_props(model, {"tokenizer": tokenizer.read_text("utf-8")})
    return bytes(model.SerializeToString())
