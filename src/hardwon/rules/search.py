"""Pick episodes and lessons by their text, state, source, author and age."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hardwon.core.choices import Status
from hardwon.core.records import Episode, Experience, Kind, Outcome, person_of, role_of
from hardwon.store.workspace import Workspace

# The database looks for this many words. Any more are checked here.
_SEARCHED_WORDS = 12


@dataclass(frozen=True, kw_only=True)
class Filter:
    """What an experience must have. Whatever is left empty picks all."""

    search: str = ""
    status: Status | None = None
    outcome: Outcome | None = None
    source: str | None = None
    author: str | None = None
    since: str | None = None
    until: str | None = None

    def matches(self, experience: Experience) -> bool:
        wanted = (self.status or self.outcome, self.source, self.author)
        actual = (state_of(experience), source_of(experience), person_of(experience.author))
        if any(value not in (None, own) for value, own in zip(wanted, actual, strict=True)):
            return False
        if not (self.since or "") <= experience.created < (self.until or "~"):
            return False
        text = _searched_text(experience) if self.search else ""
        return all(word in text for word in terms_of(self.search))


def search(
    space: Workspace, kind: Kind, wanted: Filter, before: str | None = None
) -> Iterator[Experience]:
    """Return the namespace's experiences that match, the newest first, from before an id."""
    words = " ".join(terms_of(wanted.search)).split()[:_SEARCHED_WORDS]
    stored = space.store.catalogue.browse(space.namespace, kind, wanted.status, words, before)
    return filter(wanted.matches, stored)


def terms_of(search: str) -> list[str]:
    """Split a search into its words, and its phrases in quotation marks."""
    found = re.findall(r'["“]([^"”]*)["”]?|(\S+)', search.lower())
    return [term for phrase, word in found if (term := " ".join(phrase.split()) or word)]


def state_of(experience: Experience) -> str:
    return experience.outcome if isinstance(experience, Episode) else experience.status


def source_of(experience: Experience) -> str:
    """Return a lesson's source, or who reported an episode: `operator` or `agent`."""
    return role_of(experience.author) if isinstance(experience, Episode) else experience.source


def _searched_text(experience: Experience) -> str:
    texts = [experience.id, *experience.parts]
    if not isinstance(experience, Episode):
        texts += [saying.quote for saying in experience.sayings]
        for guard in experience.guards:
            texts += [
                *(trigger.pattern for trigger in guard.triggers),
                *guard.conditions,
                *guard.needs,
            ]
    return "\n".join(" ".join(text.split()) for text in texts).lower()
