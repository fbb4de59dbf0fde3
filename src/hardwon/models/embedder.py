"""Turn text into unit vectors with a small ONNX model on this machine."""

import functools
import os
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hardwon.core.errors import HardwonError

Vectors = NDArray[np.float32]

_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_MOST_TOKENS = 256
_KEPT_VECTORS = 4096


class NoEmbedderError(HardwonError):
    """There are no vectors for now. Words and names still work."""


class Embedder:
    """`name` is a folder, a Hugging Face repository with an optional `@revision`, or `none`."""

    def __init__(self, name: str, *, may_fetch: bool = True) -> None:
        self.name = name
        self._may_fetch = may_fetch
        self._lock = threading.Lock()
        self._loaded: _Encoder | NoEmbedderError | None = None

    @property
    def is_off(self) -> bool:
        return self.name == "none"

    @property
    def folder(self) -> Path | None:
        """Return where the model is on this machine, if it is."""
        return None if self.is_off else _on_disk(self.name)

    def embed(self, texts: Sequence[str], *, keep: bool = False) -> Vectors:
        """Return a unit vector for each text.

        `keep` caches them, for stored text that may come again.
        """

        with self._lock:
            self._loaded = self._loaded or self._load()
        if isinstance(self._loaded, NoEmbedderError):
            raise NoEmbedderError(str(self._loaded))
        vector_of = self._loaded.kept_vector if keep else self._loaded.vector
        return np.array([vector_of(text) for text in texts], dtype=np.float32)

    def start(self, texts: Sequence[str]) -> Future[Vectors]:
        """Embed in another thread. The model runs outside the GIL, so the caller can work on."""
        future: Future[Vectors] = Future()

        def work() -> None:
            try:
                future.set_result(self.embed(texts))
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return future

    def _load(self) -> "_Encoder | NoEmbedderError":
        if self.is_off:
            return NoEmbedderError("no embedder: it is turned off")
        try:
            folder = _on_disk(self.name) or (_fetch(self.name) if self._may_fetch else None)
            if folder is None:
                return NoEmbedderError(f"no embedder: {self.name} has not been fetched yet")
            return _encoder(folder)
        except Exception as error:  # the hub and the runtime share no base class for their errors
            cause = str(error).partition("\n")[0] or type(error).__name__
            return NoEmbedderError(f"no embedder: {self.name} can't be loaded ({cause})")


class _Encoder:
    def __init__(self, folder: Path) -> None:
        onnxruntime = _runtime()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # One short text gains little from more threads, and loses much on a busy machine.
        options.intra_op_num_threads = 1
        with ThreadPoolExecutor(1) as beside:  # each takes a tenth of a second, outside the GIL
            tokenizer = beside.submit(_tokenizer, folder)
            self._session = onnxruntime.InferenceSession(
                str(_weights(folder)), options, providers=["CPUExecutionProvider"]
            )
        self._tokenizer = tokenizer.result()
        self._inputs = [node.name for node in self._session.get_inputs()]
        self.kept_vector = functools.lru_cache(maxsize=_KEPT_VECTORS)(self.vector)

    def vector(self, text: str) -> Vectors:
        """Embed one text. In a quantized model, a vector would depend on the rest of its batch."""

        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        tokens = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        mean: Vectors = tokens.mean(axis=0)
        return mean / np.linalg.norm(mean)


_load_encoder = functools.cache(_Encoder)
_loading = threading.Lock()
_preloaded: dict[str, Path] = {}


def preload(name: str, folder: str) -> None:
    """Start to load an embedder whose folder is known. Most of that runs outside the GIL."""
    _preloaded[name] = Path(folder)
    with suppress(ImportError):  # `embed` says so
        _runtime()
        import tokenizers  # noqa: F401

        Embedder(name, may_fetch=False).start([])


def _encoder(folder: Path) -> _Encoder:
    with _loading:
        return _load_encoder(folder)


def _runtime() -> Any:
    # Official builds report usage to their maker unless told not to, before they load.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    return onnxruntime


def _tokenizer(folder: Path) -> Any:
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(folder / _TOKENIZER)
    tokenizer.padding = None
    tokenizer.truncation = Truncation(max_length=_MOST_TOKENS)
    return tokenizer.compile()


def _weights(folder: Path) -> Path | None:
    return next((folder / name for name in _WEIGHTS if (folder / name).is_file()), None)


def _on_disk(name: str) -> Path | None:
    """Return the folder that was named, or the model's in the hub's cache."""
    if not (folder := _preloaded.get(name) or Path(name).expanduser()).is_absolute():
        from huggingface_hub import try_to_load_from_cache

        repository, _, revision = name.partition("@")
        cached = try_to_load_from_cache(repository, _TOKENIZER, revision=revision or None)
        if not isinstance(cached, str):
            return None
        folder = Path(cached).parent
    return folder if (folder / _TOKENIZER).is_file() and _weights(folder) else None


def _fetch(name: str) -> Path:
    if Path(name).expanduser().is_absolute():
        raise FileNotFoundError(f"the folder needs {_TOKENIZER} and one of {', '.join(_WEIGHTS)}")
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    repository, _, revision = name.partition("@")
    fetch = functools.partial(hf_hub_download, repository, revision=revision or None, token=False)
    folder = Path(fetch(_TOKENIZER)).parent
    for weights in _WEIGHTS:
        try:
            fetch(weights)
        except RemoteEntryNotFoundError:
            continue
        return folder
    raise FileNotFoundError(f"the repository has none of {', '.join(_WEIGHTS)}")
