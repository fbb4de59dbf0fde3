"""Keep the hook's index in step with the store: the rules, the guards, and every card's keys."""

import math
import time
from typing import get_args

from hardwon.core.choices import Status
from hardwon.core.records import Episode, Experience, Lesson, Statement
from hardwon.core.text import words
from hardwon.core.text.facts import fact_terms, is_self_contained, is_worth_recalling, subject_keys
from hardwon.core.text.names import Form
from hardwon.core.text.reading import read
from hardwon.hook.index import HookIndex, IndexEntry, IndexState, IndexUpdate, name_key, term_key
from hardwon.hook.quotes import Quoted
from hardwon.rules.briefing import as_rule, said_in
from hardwon.rules.guards import ready_guards
from hardwon.rules.stale import files_named
from hardwon.store.backend import Backend, operation
from hardwon.store.workspace import Workspace
from hardwon.transfer.recall import thresholds
from hardwon.transfer.recall.local_judge import is_house_rule, is_passed_over

# Each experience takes a millisecond or two to read.
_PAGE = 200
# After more changes than this, the rules and guards are sent at once, and the keys page by page.
_MOST_CHANGES = 1000
# A message matches with this many of an experience's uncommon words, unless that has hardly more.
_FEWEST_WORDS = 2
_MOST_KEYS = 300


@operation("POST /v1/index", "read")
def index_update(
    space: Workspace, revision: str | None = None, unread_after: int | None = 0
) -> IndexUpdate:
    """What a hook's index lacks, as of this `revision` and with keys up to `unread_after`."""
    store, searched = space.store, space.searched
    latest = store.changes.revision(searched)
    changed = None if revision is None else store.changes.since(searched, revision, _MOST_CHANGES)
    found: list[Experience] = []
    if changed is None:
        found += (
            x for status in get_args(Status) for x in store.experiences.rules(searched, status)
        )
        found += store.experiences.guards(searched)
        unread_after = 0
    elif changed:
        found += store.experiences.in_force(searched, changed)
    if unread_after is not None:
        page = store.experiences.in_force_after(searched, unread_after, _PAGE)
        found += page.values()
        unread_after = max(page) if len(page) == _PAGE else None
    # A personal lesson and the project's may have one id. An active one counts.
    found.sort(key=lambda experience: getattr(experience, "status", "active") == "active")
    distinct = {experience.id: experience for experience in filter(space.sees, found)}
    modes = store.switches.get()
    state = IndexState(
        *(latest, unread_after, modes.capture, modes.recall, modes.trials),
        has_judge=space.models.is_named("judge"),
        briefing_chars=space.settings.briefing_chars,
    )
    removed = [id for id in changed or () if id not in distinct]
    return IndexUpdate(state, list(map(_entry, distinct.values())), removed, changed is None)


def refresh(backend: Backend, index: HookIndex, seconds: float = math.inf) -> None:
    """Bring an index up to date. One that is being built gets more keys for this long."""
    deadline = time.monotonic() + seconds
    while True:
        known = index.state()
        update = backend.call(index_update, *(known or IndexState())[:2])
        is_built = update.state.unread_after is None
        if index.apply(known, update) and (is_built or time.monotonic() > deadline):
            return


def _entry(experience: Experience) -> IndexEntry:
    if isinstance(experience, Episode):
        return IndexEntry(experience.id, said=said_in(experience), keys=_keys(experience))
    is_active = experience.status == "active"
    if experience.stated and not experience.would_replace:
        return _stated_entry(experience, experience.stated)
    is_on_trial = experience.status == "candidate" and not (experience.held or experience.is_rule)
    return IndexEntry(
        experience.id,
        is_candidate=not is_active,
        said=said_in(experience),
        keys=_keys(experience) if is_active or is_on_trial else (),
        files=files_named(experience.text) if is_active else (),
        rule=as_rule(experience) if experience.is_rule else None,
        guards=ready_guards(experience) if is_active else (),
    )


def _stated_entry(lesson: Lesson, stated: Statement) -> IndexEntry:
    """A file's rule has no keys. A host has the file itself, or gets the rule in its briefing."""
    guards = ready_guards(lesson) if lesson.status == "active" else []
    is_block = any(guard.action == "block" for guard in guards)
    quoted = Quoted(
        stated.file, (stated.quote, *stated.earlier), lesson.text, bool(guards), is_block
    )
    return IndexEntry(
        lesson.id,
        rule=as_rule(lesson) if lesson.is_rule else None,
        guards=guards,
        quoted=None if lesson.status == "retired" else quoted,
    )


def _keys(experience: Experience) -> list[tuple[int, float]]:
    """Return the names and words by which a message could find an experience, weighted."""
    if not is_worth_recalling(experience) or is_passed_over(experience):
        return []
    terms, needed = _terms(experience)
    # A little over, so that the sum can't round to just under 1.
    keys = [(name_key(name), 1.0) for name in sorted(_names(experience))]
    return [*keys, *((term_key(term), 1.001 / needed) for term in terms)][:_MOST_KEYS]


def _names(experience: Experience) -> set[str]:
    """Return each way to write the names that an experience is about, with a typo too."""
    reading = read(experience)
    if is_self_contained(experience):
        names = [name for name in reading.subjects if name.form >= Form.CODE]
        names += (name for name in reading.mentions if name.form is Form.COINED)
        # Any first word has a capital, so one that is uncommon may be a name too.
        names += (name for name in reading.subjects[:1] if name.form is Form.OPENING)
    else:
        names = [n for n in reading.subjects if n.is_system and n.key in subject_keys(experience)]
    spelled = {key for n in names for key in (n.key, *n.short) if not words.is_common(key)}
    # A system may be called by a common word, if that is what the experience is chiefly about.
    spelled.update([reading.system.key] if reading.system in names and reading.system else ())
    return spelled.union(*(words.typo_keys(name.key) for name in names if name.is_system))


def _terms(experience: Experience) -> tuple[list[str], int]:
    """Return the terms that are keys to an experience, and how many of them a message needs."""
    reading, is_overheard = read(experience), not is_self_contained(experience)
    terms = sorted(
        t for t in (fact_terms(experience) if is_overheard else reading.terms) if t.isalpha()
    )
    if not is_overheard and is_house_rule(experience, reading):
        return terms, 1  # it holds for any system, and so has no name to be found by
    uncommon = [term for term in terms if not words.is_common(term)]
    if is_overheard:
        return uncommon, max(_FEWEST_WORDS, int(thresholds.SHARE_OF_THE_FACT * len(uncommon)))
    return uncommon, _FEWEST_WORDS if len(uncommon) > _FEWEST_WORDS + 1 else 1
