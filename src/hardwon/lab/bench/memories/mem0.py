"""mem0, with the run's own embedder and capture model, so that only the memories differ."""

import logging
import os
import re
import threading
import warnings
from pathlib import Path
from typing import Any

from hardwon.core.errors import HardwonError
from hardwon.core.ids import content_id
from hardwon.lab.bench.lab import Lab, identity
from hardwon.lab.bench.memories.memory import Found
from hardwon.lab.bench.suite import Exchange
from hardwon.models.request import Request

# As many as the other memories may show.
_MOST = 3
_USER = "bench"
_TODAY = re.compile(r"(## (?:Observation|Current) Date\s+)\S+")
_OPENING = threading.Lock()


class Mem0:
    def __init__(self, lab: Lab, folder: Path) -> None:
        self._lab = lab
        self._lock = threading.Lock()
        with _OPENING:
            self._memory = _open(lab, folder)
        self._memory.llm = self._memory.embedding_model = _Models(lab)
        for episode in lab.seed.exchanges:
            self.learn(episode, is_sure=True)

    def learn(self, episode: Exchange, is_sure: bool) -> str | None:
        """Add an episode to mem0.

        With no model to extract facts, it stores each message as it is.
        """
        turns = zip(("user", "assistant", "user"), episode.parts, strict=True)
        id = content_id(*episode.parts)
        try:
            added = self._memory.add(
                [{"role": role, "content": text} for role, text in turns if text],
                user_id=_USER,
                metadata={"episode": id},
                infer=self._lab.space.models.has("capture"),
            )
        except Exception as error:  # mem0 wraps whatever its model raises
            if isinstance(error.__cause__, HardwonError):
                raise error.__cause__ from None
            raise
        return id if added["results"] else None

    def recall(self, message: str) -> Found:
        with self._lock:
            found = self._memory.search(message, filters={"user_id": _USER}, top_k=_MOST)["results"]
        card = "\n".join(["Memories:", *(f"- {one['memory']}" for one in found)])
        ids = (one["metadata"]["episode"] for one in found)
        return Found(card if found else None, dict.fromkeys(ids, "apply"))


class _Models:
    """The methods that mem0 calls on its language model and its embedder."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab

    def generate_response(self, messages: list[dict[str, str]], **_: object) -> str:
        space, lab = self._lab.space, self._lab
        system, user = (message["content"] for message in messages)
        request = Request(
            instructions=system, prompt=_TODAY.sub(rf"\g<1>{lab.seed.latest.date()}", user)
        )
        chain, timeout = space.models.chain("capture"), space.settings.model_timeout
        about = (identity(space.settings, "capture"), request.whole)
        return str(
            lab.responses.once("mem0", about, lambda m: chain.say(request, timeout, m)).value
        )

    def embed(self, text: str, *_: object) -> list[float]:
        return self.embed_batch([text])[0]

    def embed_batch(self, texts: list[str], *_: object) -> list[list[float]]:
        return [vector.tolist() for vector in self._lab.space.embedder.embed(texts)]


def _open(lab: Lab, folder: Path) -> Any:
    # It reads both when it is imported: it must report to no one, and write nothing in the home.
    os.environ.update(MEM0_TELEMETRY="false", MEM0_DIR=str(lab.scratch / "mem0"))
    logging.getLogger("mem0").setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", "Payload indexes have no effect")
    from mem0 import Memory
    from qdrant_client import QdrantClient

    unused = {"provider": "openai", "config": {"api_key": "replaced before any call"}}
    vectors = {
        "client": QdrantClient(":memory:"),
        "path": str(folder),
        "embedding_model_dims": lab.space.embedder.embed([""]).shape[1],
    }
    return Memory.from_config(
        {
            "llm": unused,
            "embedder": unused,
            "vector_store": {"provider": "qdrant", "config": vectors},
            "history_db_path": ":memory:",
        }
    )
