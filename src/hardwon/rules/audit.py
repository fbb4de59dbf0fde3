"""Run the guards over past conversations, and count the breaks.

A transcript has no working tree. Where its calls can't tell, nothing is counted.
"""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from hardwon.core.clock import stamp_at
from hardwon.core.config.repository import project_root
from hardwon.core.errors import StoreError
from hardwon.core.records import Lesson, Progress
from hardwon.core.redact import redact
from hardwon.core.results import Audit, AuditedRule, Baseline, Break, Unchecked
from hardwon.guards.call import OUTCOMES, PastCall
from hardwon.guards.checking import is_denial
from hardwon.guards.findings import Finding, ReadyGuard, at_call, at_finish, needed_in
from hardwon.guards.needs import REREAD
from hardwon.guards.recorded import RecordedWork
from hardwon.hook.git import Git, GitCheckout
from hardwon.hook.quotes import comparable
from hardwon.hook.stops import END_OF_A_TURN, one_line
from hardwon.hosts.history import past_conversations
from hardwon.hosts.host import NAMES, host_named
from hardwon.hosts.recordings import RecordedCall, RecordedTurn, read_turns
from hardwon.rules.guards import ready_guards
from hardwon.rules.operations import guards, rules
from hardwon.rules.stale import stale_here
from hardwon.store.backend import Backend

Conversation = Sequence[RecordedTurn]

_MOST_BREAKS = 100


def rules_here(backend: Backend) -> list[Lesson]:
    """Return the rules and guards that hold here, and those that a file offers."""
    guarded = [x for x in backend.call(guards.guards).lessons or () if x.guards]
    every = (*backend.call(rules.stated_rules), *backend.call(rules.rules), *guarded)
    stale = stale_here(backend.settings)
    found = {
        x.id: x
        for x in every
        if (x.status == "active" or (x.stated and x.status == "candidate"))
        and not (x.id in stale and x.goes_stale)
    }
    return list(found.values())


def past(file: Path | None, agent: str | None, progress: Progress) -> Iterator[Conversation]:
    """Yield the conversations in a file of turns, or this project's with one agent, or with all."""
    if file:
        grouped: dict[str, list[RecordedTurn]] = {}
        for turn in read_turns(file):
            grouped.setdefault(turn.conversation, []).append(turn)
        yield from grouped.values()
        return
    for name in [agent] if agent else NAMES:
        yield from past_conversations(host_named(name), project_root(), progress)


def audit(lessons: Sequence[Lesson], conversations: Iterable[Conversation]) -> "Auditor":
    """Read some conversations, and return what has counted them."""
    auditor, checkout = Auditor(lessons), GitCheckout(str(project_root()), Git())
    for turns in conversations:
        auditor.read(turns, RecordedWork(checkout))
    return auditor


def on_recent_calls(lesson: Lesson, calls: Sequence[PastCall]) -> AuditedRule | None:
    """Try a guard on the calls that this machine keeps, which have no text or turn's end."""
    grouped: dict[str, list[RecordedCall]] = {}
    for past in (past for past in calls if past.outcome != "refused"):
        recorded = RecordedCall(tool=past.call.tool, ok=past.outcome != "failed", whole=past.call)
        grouped.setdefault(past.conversation, []).append(recorded)
    turn = RecordedTurn(conversation="", number=0, time="", prompt="")
    turns = ([replace(turn, conversation=id, calls=tuple(own))] for id, own in grouped.items())
    return next(iter(audit([replace(lesson, stated=None)], turns).result.rules), None)


def note_baselines(backend: Backend, auditor: "Auditor", again: bool = True) -> None:
    """Keep each guard's breaks from before it was on, for `stats` to compare with."""
    due = backend.call(guards.due_baselines, again)
    found = {x.lesson.id: auditor.baseline(x.lesson, x.on_since) for x in due}
    if found := {id: one for id, one in found.items() if one and auditor.spans}:
        backend.call(guards.note_baselines, found)


def count_new_baselines(backend: Backend, progress: Progress) -> None:
    """Audit the past for the guards that are new since this was last done."""
    with suppress(StoreError):  # a store that can only be read still gives its figures
        if lessons := [x.lesson for x in backend.call(guards.due_baselines) if _testable(x.lesson)]:
            note_baselines(backend, audit(lessons, past(None, None, progress)), again=False)


@dataclass
class _Tally:
    lesson: Lesson
    source: str
    since: str
    applied: list[str] = field(default_factory=list)
    """When its moment came."""
    breaks: list[Break] = field(default_factory=list)

    @property
    def result(self) -> AuditedRule:
        has_needs = any(guard.needs for guard in self.lesson.guards)
        return AuditedRule(
            id=self.lesson.id,
            text=self.lesson.text,
            source=self.source,
            applied=len(self.applied) if has_needs else None,
            broken=len(self.breaks),
            breaks=tuple(heapq.nlargest(_MOST_BREAKS, self.breaks, key=lambda one: one.time)),
        )


class Auditor:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        blames: dict[str, list[tuple[str, str]]] = {}
        self._tallies = {x.id: _Tally(x, *_origin(x, blames)) for x in lessons if _testable(x)}
        self._unchecked = [lesson for lesson in lessons if lesson.id not in self._tallies]
        self._guards = [guard for lesson in lessons for guard in _testable(lesson)]
        self._seen: set[int] = set()
        """What has been counted. A conversation that was forked is there twice."""
        self.spans: list[tuple[str, str]] = []
        """When each conversation's first turn began, and its last."""

    @property
    def result(self) -> Audit:
        rules = sorted((tally.result for tally in self._tallies.values()), key=lambda x: -x.broken)
        sources = ((x, x.stated.place if x.stated else x.source) for x in self._unchecked)
        unchecked = (Unchecked(lesson.id, lesson.text, source) for lesson, source in sources)
        return Audit(len(self.spans), tuple(rules), tuple(unchecked))

    def baseline(self, lesson: Lesson, until: str) -> Baseline | None:
        """Return a rule's counts up to a time. It may have been audited as a draft, with no id."""
        same = (x for x in self._tallies.values() if x.lesson.text == lesson.text)
        if not (tally := next(same, None)):
            return None
        breaks = [one for one in tally.breaks if one.time < until]
        broken_in = len({one.conversation for one in breaks})
        held_in = sum(first < until and last >= tally.since for first, last in self.spans)
        return Baseline(
            conversations=max(held_in, broken_in),
            broken_in=broken_in,
            applied=sum(time < until for time in tally.applied),
            broken=len(breaks),
        )

    def read(self, turns: Conversation, work: RecordedWork) -> None:
        self.spans.append((turns[0].time, turns[-1].time))
        branch = ""
        for turn in turns:
            work.begin_turn()
            for recorded in turn.calls:
                # The transcript's branch may lag behind a switch, so only its changes are taken.
                checkout = work.checkout(recorded.call, "") if recorded.branch != branch else None
                if checkout and (branch := recorded.branch):
                    checkout.switch(branch)
                self._read_call(turn, recorded, work)
            was_cut_short = turn.answer is None or any(call.refusal for call in turn.calls[-1:])
            if not was_cut_short and self._is_new((turn.time, turn.prompt)):
                ended = turn.calls[-1].time if turn.calls else ""
                place = Break(turn.conversation, ended or turn.time, END_OF_A_TURN)
                self._count(at_finish(self._guards, work), place)

    def _read_call(self, turn: RecordedTurn, recorded: RecordedCall, work: RecordedWork) -> None:
        call, outcome = recorded.call, "refused" if recorded.refusal else OUTCOMES[recorded.ok]
        work.prepare(call)
        if outcome == "worked" and (not recorded.id or self._is_new((recorded.id, recorded.time))):
            found = at_call((x for x in self._guards if x.may_apply(call)), call, work)
            if found:
                self._count(
                    found, Break(turn.conversation, recorded.time or turn.time, one_line(call))
                )
        work.note(
            call, "refused" if is_denial(recorded.error) else outcome, needed_in(call, self._guards)
        )
        if recorded.hides_calls:
            work.lose_track()

    def _count(self, found: Sequence[Finding], place: Break) -> None:
        for id in dict.fromkeys(finding.id for finding in found):
            broken = [finding for finding in found if finding.id == id and finding.is_broken]
            unmet = dict(one for finding in broken for one in finding.unmet)
            if place.time >= (tally := self._tallies[id]).since:
                tally.applied.append(place.time)
                why = redact(" ".join(unmet.values()))
                tally.breaks += [replace(place, unmet=tuple(unmet), why=why)] * bool(broken)

    def _is_new(self, key: tuple[str, str]) -> bool:
        is_new = hash(key) not in self._seen
        self._seen.add(hash(key))
        return is_new


def _testable(lesson: Lesson) -> list[ReadyGuard]:
    """Leave out what only judgment can check: a `reread`, and a learned reminder."""
    return [
        guard._replace(needs=tuple(need for need in guard.needs if need != REREAD))
        for guard in ready_guards(lesson)
        if guard.needs != (REREAD,)
        and (guard.needs or guard.action != "remind" or not lesson.is_learned_guard)
    ]


def _origin(lesson: Lesson, blames: dict[str, list[tuple[str, str]]]) -> tuple[str, str]:
    """Return where a rule stands, and for a file's, when its line was committed."""
    if not (stated := lesson.stated):
        return lesson.source, ""
    lines = blames[stated.file] = blames.get(stated.file) or _blame(stated.file)
    start = comparable(stated.quote.partition("\n")[0])
    found = [number for number, (text, _) in enumerate(lines, 1) if start in text]
    if not found:
        return stated.place, ""
    line = min(found, key=lambda number: abs(number - stated.line))
    return replace(stated, line=line).place, lines[line - 1][1]


def _blame(file: str) -> list[tuple[str, str]]:
    """Return each line of a file, with when it was committed, if it has been."""
    arguments = ("blame", "--line-porcelain", "-w", "-M", "--", file)
    told = Git(seconds=30).ask(str(project_root()), *arguments) or ""
    lines = re.findall(r"(?ms)^([0-9a-f]{40,64}) .*?^author-time (\d+)$.*?^\t([^\n]*)", told)
    return [(comparable(text), stamp_at(int(time)) * bool(int(id, 16))) for id, time, text in lines]
