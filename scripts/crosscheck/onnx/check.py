"""Check ONNX files with onnx.checker, and Stemma's outputs against ONNX Runtime's.

Reads the JSON lines that the Go program in this folder prints. Its argument is
how many files to expect.
"""

import json
import sys
from typing import Any

import numpy as np
import onnx
import onnxruntime

# The largest difference in any output, and the root mean square of the
# differences as a share of that of the outputs.
FLOAT32_TOLERANCE = 1e-4
INT8_TOLERANCE = 0.03


def differences(record: dict[str, Any]) -> tuple[float, float]:
    onnx.checker.check_model(record["path"], full_check=True)
    session = onnxruntime.InferenceSession(
        record["path"], providers=["CPUExecutionProvider"]
    )
    feeds: dict[str, Any] = {}
    for spec, values in zip(session.get_inputs(), record["inputs"], strict=True):
        if spec.type == "tensor(int64)":
            feeds[spec.name] = np.array(values, np.int64)
        else:
            feeds[spec.name] = np.array(values, np.float32).reshape(record["rows"], -1)
    wanted = np.concatenate([output.ravel() for output in session.run(None, feeds)])
    exact, rounded = (
        np.concatenate(record[key]) - wanted for key in ("float32", "int8")
    )
    return float(np.abs(exact).max()), float(
        np.linalg.norm(rounded) / np.linalg.norm(wanted)
    )


def main() -> int:
    passed = failed = 0
    for line in sys.stdin:
        record = json.loads(line)
        exact, rounded = differences(record)
        ok = exact <= FLOAT32_TOLERANCE and rounded <= INT8_TOLERANCE
        passed, failed = passed + ok, failed + (not ok)
        print(
            f"{'ok' if ok else 'FAIL'}\tfloat32 {exact:.1e}\tint8 {rounded:.2%}\t{record['path']}"
        )
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0 or passed != int(sys.argv[1]))


if __name__ == "__main__":
    sys.exit(main())
