"""Keep an old store as quiet and as small as a new one."""

import re
from datetime import timedelta
from itertools import islice, takewhile

from hardwon.core.clock import ago
from hardwon.core.records import Episode
from hardwon.core.text.facts import content_terms
from hardwon.core.text.names import numbers, specifics
from hardwon.core.text.reading import read
from hardwon.store.events import EVENTS, Aged
from hardwon.store.workspace import Workspace

EVENT = EVENTS[Aged]

# Captures, draws, outcomes, proofs and changes are kept for good.
_EXPIRING = (
    *("lookup", "skip", "briefing", "compact", "no-capture"),
    *("fault", "background", "model", EVENT),
)
# So many episodes are looked at in a few seconds.
_IN_A_DAY = 2000
_TROUBLE = re.compile(
    r"\?|\b(?:why|how|what|which|fail|error|broke|crash|hang|slow|wrong|bug|flak|stuck|tim\w+ out)",
    re.I,
)
# With fewer terms of its own, a report only agrees and an answer only says that it is done.
_OWN_TERMS = 3
# An answer that gives no reason may say this much of what was done, and still be routine.
_SUMMARY_TERMS = 8
_REASON = re.compile(
    r"\b(?:because|so|since|depends?|caused?|due to|ha(?:ve|s|d) to|must|needs?|before|first|only"
    r"|instead|never|unless|otherwise|turn\w+ out)\b",
    re.IGNORECASE,
)


def is_due(space: Workspace) -> bool:
    """Whether aging is due: once a day, from when anything is old enough."""
    store, settings = space.store, space.settings
    if any(row.time > _ago(1) for row in store.ledger.latest(space.namespace, 1, EVENT)):
        return False
    oldest = (
        (store.experiences.first_episode_time(space.namespace), settings.fade_days),
        (store.ledger.first_time(space.namespace, "lookup"), settings.ledger_days),
    )
    return any(time and time < _ago(days) for time, days in oldest)


def age(space: Workspace) -> None:
    """Fade old routine episodes, going on from the last run, and expire old ledger rows."""
    store, before = space.store, _ago(space.settings.fade_days)
    last_time = (row.entry for row in store.ledger.latest(space.namespace, 1, EVENT))
    through = next((entry.through for entry in last_time if isinstance(entry, Aged)), None)
    unseen = list(
        islice(store.experiences.episodes(space.namespace, after=str(through)), _IN_A_DAY)
    )
    old = [episode for episode in unseen if episode.created < before]
    faded = [episode.id for episode in old if is_routine(episode)]
    for episode in takewhile(lambda episode: episode.created < before, unseen):
        through = episode.id
    with space.transaction():
        faded = [id for id in faded if store.experiences.fade(space.namespace, id)]
        space.log(Aged(tuple(faded), through))
    store.ledger.expire(space.namespace, _EXPIRING, _ago(space.settings.ledger_days))


def is_routine(episode: Episode) -> bool:
    """Whether an episode is a success at the first try, with nothing else to tell."""
    if episode.outcome != "worked" or episode.setbacks:
        return False
    task, answer, report = map(content_terms, episode.parts)
    has_new_value = numbers(episode.feedback) - numbers(episode.task)
    if has_new_value or len(report - task - answer) >= _OWN_TERMS:
        return False
    # A small bare number is a count, as in "all 12 tests pass".
    found = (s for s in specifics(f"{episode.answer}\n{episode.feedback}") if s not in episode.task)
    explains = _TROUBLE.search(episode.task) or _REASON.search(episode.answer)
    if any(explains or not re.fullmatch(r"\d\d?", specific) for specific in found):
        return False
    own = len(answer - task)
    return own < (_OWN_TERMS if explains or read(episode).coined else _SUMMARY_TERMS)


def _ago(days: int) -> str:
    return ago(timedelta(days=min(days, 100_000)))
