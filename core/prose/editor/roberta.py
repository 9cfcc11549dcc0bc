"""RoBERTa's layers (Liu et al. 2019) as an ONNX Runtime graph, with 8-bit matrix products.

They run twice as fast as in floating point. A text is run alone, so its result depends on no other.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Matrix = NDArray[np.float32]

HEADS, EPSILON, FIRST_POSITION = 12, 1e-5, 2
# Processors without VNNI add pairs of products in 16 bits, which full 8-bit weights would overflow.
_MAX_WEIGHT = 63


class Roberta:
    """The first `layers` layers of the checkpoint whose tensors `weight` gives by name.

    Beside each matrix it must give `peaks`, the largest input that was seen in each channel.
    """

    def __init__(self, weight: Callable[[str], Matrix], layers: int) -> None:
        self._words, self._positions, types = (
            weight(f"embeddings.{name}_embeddings.weight")
            for name in ("word", "position", "token_type")
        )
        self._positions = self._positions[FIRST_POSITION:] + types[0]
        graph = _Graph(weight)
        states = graph.norm("embedded", "embeddings.LayerNorm")
        for number in range(layers):
            asking = (
                graph.node("Gather", states, "rows", axis=1) if number == layers - 1 else states
            )
            states = graph.layer(asking, states, f"encoder.layer.{number}")
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Texts are short, so threads do best with one each.
        self._session = onnxruntime.InferenceSession(
            graph.serialized(states),
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # The fused kernel is the slower.
        )

    def states(self, ids: Sequence[int], rows: Sequence[int] | None = None) -> Matrix:
        """The last layer's vector for each token. If `rows` are given, the others are left 0."""
        embedded = self._words[ids] + self._positions[: len(ids)]
        wanted = np.array(range(len(ids)) if rows is None else rows, np.int64)
        states: Matrix = np.zeros_like(embedded)
        states[wanted] = self._session.run(None, {"embedded": embedded[None], "rows": wanted})[0][0]
        return states


class _Graph:
    """Each method adds nodes, and gives the name of their result."""

    def __init__(self, weight: Callable[[str], Matrix]) -> None:
        self.weight = weight
        rows = helper.make_tensor_value_info("rows", TensorProto.INT64, [None])
        self.graph = helper.make_graph([], "roberta", [_floats("embedded"), rows], [])

    def node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        name = f"node{len(self.graph.node)}"
        names = [
            value if isinstance(value, str) else f"{name}.{at}" for at, value in enumerate(inputs)
        ]
        for label, value in zip(names, inputs, strict=True):
            if not isinstance(value, str):
                self.graph.initializer.append(numpy_helper.from_array(value, label))
        self.graph.node.append(helper.make_node(operator, names, [name], **attributes))
        return name

    def norm(self, x: str, name: str) -> str:
        scale, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.node("LayerNormalization", x, scale, bias, epsilon=EPSILON)

    def linear(self, x: str, name: str) -> str:
        """A few channels and tokens are far larger than the rest, and would use up the 8 bits.
        So channels are evened out (SmoothQuant, Xiao et al. 2023), and each token is scaled.
        """
        matrix = self.weight(f"{name}.weight")
        smoothing = np.sqrt(self.weight(f"{name}.peaks") / np.abs(matrix).max(0))
        matrix *= smoothing
        steps = np.abs(matrix).max(1) / _MAX_WEIGHT
        integers = np.rint(matrix / steps[:, None]).astype(np.int8).T
        x = self.node("Mul", x, 1 / smoothing)
        sizes = self.node("ReduceMax", self.node("Abs", x), np.array([-1], np.int64))
        x = self.node("Mul", x, self.node("Reciprocal", sizes))
        product = self.node("DynamicQuantizeMatMul", x, integers, steps, domain="com.microsoft")
        return self.node("Add", self.node("Mul", product, sizes), self.weight(f"{name}.bias"))

    def layer(self, x: str, context: str, name: str) -> str:
        """The next states of the tokens `x`, which attend to all of `context`."""
        inputs = {"query": x, "key": context, "value": context}
        parts = [self.linear(y, f"{name}.attention.self.{part}") for part, y in inputs.items()]
        mixed = self.node("MultiHeadAttention", *parts, num_heads=HEADS, domain="com.microsoft")
        x = self.residual(mixed, x, f"{name}.attention.output")
        widened = self.node("Gelu", self.linear(x, f"{name}.intermediate.dense"))
        return self.residual(widened, x, f"{name}.output")

    def residual(self, x: str, skipped: str, name: str) -> str:
        return self.norm(
            self.node("Add", self.linear(x, f"{name}.dense"), skipped), f"{name}.LayerNorm"
        )

    def serialized(self, output: str) -> bytes:
        self.graph.output.append(_floats(output))
        versions = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(self.graph, ir_version=10, opset_imports=versions)
        return bytes(model.SerializeToString())


def _floats(name: str) -> Any:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, None, "width"])
