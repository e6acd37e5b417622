"""The encoder's layers as an ONNX graph, with 8-bit matrix products.

It takes the embedded tokens of sentences of one length, so there is no padding and no mask, and gives each token's
vector. Every token is quantised on a scale of its own: the stock operators share one scale across a batch, which
would let a sentence's labels depend on what else was being tagged.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import helper, numpy_helper

from yoriai.classifier.encoder.layout import HEADS, LAYERS, WIDTH

Matrix = NDArray[np.float32]

_FUSED = "com.microsoft"
_WEIGHT_PEAK = 63  # Not 127: on processors without VNNI, sums of larger products overflow.


def encoder_graph(weight: Callable[[str], Matrix]) -> onnx.ModelProto:
    """`weight` gives a merged tensor by name. Each is asked for once, and only its quantised form is kept."""
    graph = _Graph(weight)
    x = graph.norm("tokens", "norm")
    for number in range(LAYERS):
        x = graph.layer(x, f"layers.{number}")
    return helper.make_model(
        helper.make_graph(
            graph.nodes,
            "encoder",
            [helper.make_tensor_value_info("tokens", onnx.TensorProto.FLOAT, ["sentences", "length", WIDTH])],
            [helper.make_tensor_value_info(x, onnx.TensorProto.FLOAT, ["sentences", "length", WIDTH])],
            graph.constants,
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )


class _Graph:
    def __init__(self, weight: Callable[[str], Matrix]) -> None:
        self.weight = weight
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def layer(self, x: str, name: str) -> str:
        parts = [f"{name}.{part}" for part in ("query", "key", "value")]
        quantised = self.quantise(x)
        projections = [self.product(quantised, part) for part in parts]
        biases = self.constant(np.concatenate([self.weight(f"{part}.bias") for part in parts]))
        attended = self.node("MultiHeadAttention", *projections, biases, num_heads=HEADS, domain=_FUSED)
        x = self.add_and_norm(x, attended, f"{name}.mix")
        widened = self.product(self.quantise(x), f"{name}.widen")
        widened = self.node("BiasGelu", widened, self.trained(f"{name}.widen.bias"), domain=_FUSED)
        return self.add_and_norm(x, widened, f"{name}.narrow")

    def add_and_norm(self, x: str, branch: str, name: str) -> str:
        branch = self.node("Add", self.product(self.quantise(branch), name), self.trained(f"{name}.bias"))
        return self.norm(self.node("Add", x, branch), f"{name}_norm")

    def norm(self, x: str, name: str) -> str:
        """Layer normalisation from vectorised parts, which is faster on a CPU than the fused operator."""
        centred = self.node("Sub", x, self.node("ReduceMean", x, axes=[-1]))
        deviation = self.node("Sqrt", self.node("ReduceMean", self.node("Mul", centred, centred), axes=[-1]))
        standard = self.node("Mul", centred, self.node("Reciprocal", deviation))
        scaled = self.node("Mul", standard, self.trained(f"{name}.weight"))
        return self.node("Add", scaled, self.trained(f"{name}.bias"))

    def quantise(self, x: str) -> tuple[str, str]:
        """Each token as bytes around 128, and the peak that they are fractions of."""
        peak = self.node("ReduceMax", self.node("Abs", x), axes=[-1])
        fractions = self.node("Mul", x, self.node("Reciprocal", peak))
        step, zero = self.constant(np.float32(1 / 127)), self.constant(np.uint8(128))
        return self.node("QuantizeLinear", fractions, step, zero), peak

    def product(self, quantised: tuple[str, str], name: str) -> str:
        x, peak = quantised
        matrix = self.weight(f"{name}.weight").T
        scales = np.abs(matrix).max(axis=0) / np.float32(_WEIGHT_PEAK)
        inputs = np.rint(matrix / scales).astype(np.int8), np.float32(1 / 127), scales, np.uint8(128)
        return self.node("Mul", self.node("MatMulIntegerToFloat", x, *map(self.constant, inputs), domain=_FUSED), peak)

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def trained(self, name: str) -> str:
        return self.constant(self.weight(name))

    def constant(self, value: ArrayLike) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
