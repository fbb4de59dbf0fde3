"""The floor: load the embedder in the folder that is given, and embed one message."""

import os
import sys

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from tokenizers import Tokenizer


def embedder(folder: str):
    tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")
    tokenizer.padding = None
    compiled = tokenizer.compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(f"{folder}/onnx/model_quantized.onnx", options)

    def embed(text: str) -> np.ndarray:
        ids = np.array([compiled.encode(text).ids[:256]])
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean = session.run(None, given)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    return embed


if __name__ == "__main__":
    embedder(sys.argv[1])(sys.argv[2])
