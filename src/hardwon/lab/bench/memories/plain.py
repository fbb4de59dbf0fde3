"""The baselines: no memory, everything pasted in, the model's own notes, and nearest neighbours."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hardwon.core.ids import content_id
from hardwon.core.redact import redact
from hardwon.core.text.fence import fence
from hardwon.core.text.message import own_words
from hardwon.hosts.recordings import RecordedTurn
from hardwon.lab.bench.lab import Lab, identity
from hardwon.lab.bench.memories.memory import Found
from hardwon.lab.bench.suite import Exchange, Turn
from hardwon.models.embedder import Vectors
from hardwon.models.request import Request, instructions

_NEAREST = 3
# Of 0.2 to 0.5, this best parted targets from unrelated requests on benchmarks/data/tuning-1.json.
LEAST_COSINE = 0.3


class Nothing:
    def __init__(self, lab: Lab, folder: Path) -> None:
        pass

    def learn(self, episode: Exchange, is_sure: bool) -> str | None:
        return None

    def recall(self, message: str) -> Found:
        return Found(None)


class Pasted:
    def __init__(self, lab: Lab, folder: Path) -> None:
        self._texts: dict[str, str] = {}
        for episode in lab.seed.exchanges:
            self.learn(episode, is_sure=True)

    def learn(self, episode: Exchange, is_sure: bool) -> str:
        turns = zip(("User", "Assistant", "User"), episode.parts, strict=True)
        id = content_id(*episode.parts)
        self._texts[id] = "\n".join(f"{who}: {text}" for who, text in turns if text)
        return id

    def recall(self, message: str) -> Found:
        return self._card(list(self._texts))

    def _card(self, ids: list[str]) -> Found:
        card = "\n\n".join(["From earlier conversations:", *(self._texts[id] for id in ids)])
        return Found(card if ids else None, dict.fromkeys(ids, "apply"))


class Nearest(Pasted):
    def __init__(self, lab: Lab, folder: Path) -> None:
        self._embedder = lab.space.embedder
        self._vectors: dict[str, Vectors] = {}
        super().__init__(lab, folder)

    def learn(self, episode: Exchange, is_sure: bool) -> str:
        id = super().learn(episode, is_sure)
        [self._vectors[id]] = self._embedder.embed(["\n".join(episode.parts).strip()], keep=True)
        return id

    def recall(self, message: str) -> Found:
        [asked] = self._embedder.embed([message])
        cosines = {id: float(asked @ vector) for id, vector in self._vectors.items()}
        ranked = sorted(cosines, key=lambda id: -cosines[id])[:_NEAREST]
        return self._card([id for id in ranked if cosines[id] >= LEAST_COSINE])


# Both show all that they have, so one id does for everything.
_ALL = "all"
_NOTE_LINES = 200
# What the model reads before it writes its notes again.
_READ_CHARS, _TEXT_CHARS = 24_000, 1500


class _Listening(ABC):
    """Takes an episode as a conversation of two turns."""

    def __init__(self, lab: Lab, folder: Path) -> None:
        self._lab = lab
        self._text = ""
        stored = replace(lab.seed, history=()).exchanges
        self.listen([*(turn for one in stored for turn in self._turns(one)), *lab.seed.history])

    @abstractmethod
    def listen(self, turns: Sequence[RecordedTurn]) -> str | None: ...

    def learn(self, episode: Exchange, is_sure: bool) -> str | None:
        return self.listen(self._turns(episode))

    def _turns(self, episode: Exchange) -> list[RecordedTurn]:
        said = ((episode.task, episode.answer), (episode.feedback, ""))
        turns = [Turn(prompt=prompt, answer=answer) for prompt, answer in said if prompt.strip()]
        return self._lab.seed.dated(turns)

    def _found(self, heading: str) -> Found:
        return Found(f"{heading}\n{self._text}", {_ALL: "apply"}) if self._text else Found(None)


class Messages(_Listening):
    def listen(self, turns: Sequence[RecordedTurn]) -> str | None:
        typed = (" ".join(redact(own_words(turn.prompt)).split()) for turn in turns)
        self._text += "".join(f"- {message}\n" for message in typed if message)
        return _ALL

    def recall(self, message: str) -> Found:
        return self._found("All that the user typed in earlier conversations, the oldest first:")


class Notes(_Listening):
    """The subject rewrites one file after its conversations, as the hosts' own memories do."""

    def listen(self, turns: Sequence[RecordedTurn]) -> str | None:
        unread: list[str] = []
        for at, turn in enumerate(turns):
            is_first = not at or turn.conversation != turns[at - 1].conversation
            prompt, answer = (
                redact(t)[:_TEXT_CHARS] for t in (own_words(turn.prompt), turn.answer or "")
            )
            unread.append("(A new conversation)\n" * is_first + f"User: {prompt}\nYou: {answer}")
            if at == len(turns) - 1 or sum(map(len, unread)) > _READ_CHARS:
                self._rewrite("\n".join(unread))
                unread = []
        return _ALL

    def recall(self, message: str) -> Found:
        return self._found("Your memory file, from earlier conversations:")

    def _rewrite(self, conversations: str) -> None:
        space, notes = self._lab.space, fence("hardwon-notes", self._text or "(It is empty.)")
        request = Request(
            instructions=instructions(__file__, "notes.md"),
            prompt=f"{notes}\n\n{fence('hardwon-conversations', conversations)}",
        )
        chain, timeout = space.models.chain("subject"), space.settings.model_timeout
        about = (identity(space.settings, "subject"), request.whole)
        written = self._lab.responses.once("notes", about, lambda m: chain.say(request, timeout, m))
        self._text = "\n".join(str(written.value).strip().splitlines()[:_NOTE_LINES])
