"""mem0 with its default local vector store, the same embedder, and no language model.

As a script, it is the process that does one search: FOLDER EMBEDDER_FOLDER MESSAGE.
"""

import logging
import os
import sys
import warnings
from collections.abc import Callable

USER = "bench"


class _Embedding:
    def __init__(self, embed: Callable) -> None:
        self._embed = embed

    def embed(self, text: str, *_: object) -> list[float]:
        return self._embed(text).tolist()


def opened(folder: str, embed: Callable):
    os.environ.update(MEM0_TELEMETRY="false", MEM0_DIR=folder)
    logging.getLogger("mem0").setLevel(logging.CRITICAL)
    warnings.simplefilter("ignore")
    from mem0 import Memory

    unused = {"provider": "openai", "config": {"api_key": "never used"}}
    vectors = {"path": f"{folder}/qdrant", "on_disk": True, "embedding_model_dims": 384}
    memory = Memory.from_config(
        {
            "llm": unused,
            "embedder": unused,
            "vector_store": {"provider": "qdrant", "config": vectors},
            "history_db_path": ":memory:",
        }
    )
    memory.embedding_model = _Embedding(embed)
    return memory


def add(memory, text: str) -> str:
    return memory.add(text, user_id=USER, infer=False)["results"][0]["id"]


def search(memory, message: str) -> list[str]:
    found = memory.search(message, filters={"user_id": USER}, top_k=3)
    return [one["id"] for one in found["results"]]


if __name__ == "__main__":
    from floor import embedder

    search(opened(sys.argv[1], embedder(sys.argv[2])), sys.argv[3])
