"""Times ONNX Runtime's int8 matrix product on one thread.

Reads a JSON list of shapes and prints, for each, billions of operations a
CPU-second. The time of a call that computes nothing is taken off, so that
ONNX Runtime pays for neither Python nor its session.
"""

import json
import sys
import time
from collections.abc import Callable

import numpy as np
import onnx
import onnxruntime as ort
from onnx import helper, numpy_helper

RUNS = 40
CALLS = 40

random = np.random.default_rng(1)


def bind(
    node: onnx.NodeProto, constants: dict[str, np.ndarray], a: np.ndarray, c: np.ndarray
) -> Callable[[], None]:
    """Returns a call that runs node from a into c, without copying either."""
    graph = helper.make_graph(
        [node],
        "product",
        [helper.make_tensor_value_info("a", onnx.TensorProto.FLOAT, a.shape)],
        [helper.make_tensor_value_info("c", onnx.TensorProto.FLOAT, c.shape)],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
    options = ort.SessionOptions()
    options.intra_op_num_threads = 1
    session = ort.InferenceSession(
        model.SerializeToString(), options, ["CPUExecutionProvider"]
    )
    binding = session.io_binding()
    binding.bind_ortvalue_input("a", ort.OrtValue.ortvalue_from_numpy(a))
    binding.bind_ortvalue_output("c", ort.OrtValue.ortvalue_from_numpy(c))
    return lambda: session.run_with_iobinding(binding)


def seconds(call: Callable[[], None]) -> float:
    """Returns the CPU time of one call in the fastest run."""
    times = []
    for _ in range(RUNS):
        start = time.thread_time()
        for _ in range(CALLS):
            call()
        times.append(time.thread_time() - start)
    return min(times) / CALLS


def rate(m: int, k: int, n: int) -> float:
    constants: dict[str, np.ndarray] = {
        "w": random.integers(-127, 128, (k, n), np.int8),
        "scales": random.random(n, np.float32),
        "bias": random.random(n, np.float32),
    }
    node = helper.make_node(
        "DynamicQuantizeMatMul",
        ["a", "w", "scales", "", "bias"],
        ["c"],
        domain="com.microsoft",
    )
    a, c = random.standard_normal((m, k), np.float32), np.zeros((m, n), np.float32)
    product = bind(node, constants, a, c)
    source, copy = np.zeros(1, np.float32), np.zeros(1, np.float32)
    idle = bind(helper.make_node("Identity", ["a"], ["c"]), {}, source, copy)
    return 2 * m * k * n / (seconds(product) - seconds(idle)) / 1e9


if __name__ == "__main__":
    print(json.dumps([rate(s["M"], s["K"], s["N"]) for s in json.load(sys.stdin)]))
