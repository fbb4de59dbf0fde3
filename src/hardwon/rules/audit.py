"""Run the guards over past conversations, and count the breaks.

A transcript has no working tree. Where its calls can't tell, nothing is counted.
"""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from hardwon.core.clock import stamp_at
from hardwon.core.config.repository import project_root
from hardwon.core.records import Lesson, Progress
from hardwon.core.redact import redact
from hardwon.core.results import Audit, AuditedRule, Break, Unchecked
from hardwon.guards.call import OUTCOMES, Call
from hardwon.guards.checking import is_denial
from hardwon.guards.findings import Finding, ReadyGuard, at_call, at_finish, needed_in
from hardwon.guards.needs import REREAD
from hardwon.guards.recorded import RecordedWork
from hardwon.hook.git import Git, GitCheckout
from hardwon.hook.quotes import comparable
from hardwon.hosts.history import past_conversations
from hardwon.hosts.host import NAMES, host_named
from hardwon.hosts.recordings import RecordedCall, RecordedTurn, read_turns
from hardwon.rules.guards import ready_guards
from hardwon.rules.operations import guards, rules
from hardwon.rules.stale import stale_here
from hardwon.store.backend import Backend

Conversation = Sequence[RecordedTurn]

_MOST_BREAKS, _CALL_CHARS = 100, 300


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


def audit(lessons: Sequence[Lesson], conversations: Iterable[Conversation]) -> Audit:
    checkout = GitCheckout(str(project_root()), Git())
    blames: dict[str, list[tuple[str, str]]] = {}
    tallies = {x.id: _Tally(x, *_origin(x, blames)) for x in lessons if _testable(x)}
    auditor = _Auditor(tallies, [guard for x in lessons for guard in _testable(x)])
    for turns in conversations:
        auditor.read(turns, RecordedWork(checkout))
    unchecked = (x for x in lessons if x.id not in tallies)
    return Audit(
        auditor.conversations,
        tuple(sorted((tally.result for tally in tallies.values()), key=lambda rule: -rule.broken)),
        tuple(Unchecked(x.id, x.text, x.stated.place if x.stated else x.source) for x in unchecked),
    )


@dataclass
class _Tally:
    lesson: Lesson
    source: str
    since: str
    applied: int = 0
    breaks: list[Break] = field(default_factory=list)

    @property
    def result(self) -> AuditedRule:
        has_needs = any(guard.needs for guard in self.lesson.guards)
        return AuditedRule(
            id=self.lesson.id,
            text=self.lesson.text,
            source=self.source,
            applied=self.applied if has_needs else None,
            broken=len(self.breaks),
            breaks=tuple(heapq.nlargest(_MOST_BREAKS, self.breaks, key=lambda one: one.time)),
        )


@dataclass
class _Auditor:
    tallies: dict[str, _Tally]
    guards: Sequence[ReadyGuard]
    conversations: int = 0
    seen: set[int] = field(default_factory=set)
    """What has been counted. A conversation that was forked is there twice."""

    def read(self, turns: Conversation, work: RecordedWork) -> None:
        self.conversations += 1
        branch = ""
        for turn in turns:
            work.begin_turn()
            for recorded in turn.calls:
                # The transcript's branch may lag behind a switch, so only its changes are taken.
                checkout = work.checkout(recorded.call, "") if recorded.branch != branch else None
                if checkout and (branch := recorded.branch):
                    checkout.switch(branch)
                self._read_call(turn, recorded, work)
            if turn.answer is not None and self._is_new((turn.time, turn.prompt)):
                ended = turn.calls[-1].time if turn.calls else ""
                place = Break(turn.conversation, ended or turn.time, "the end of a turn")
                self._count(at_finish(self.guards, work), place)

    def _read_call(self, turn: RecordedTurn, recorded: RecordedCall, work: RecordedWork) -> None:
        call, outcome = recorded.call, "refused" if recorded.refusal else OUTCOMES[recorded.ok]
        work.prepare(call)
        if outcome == "worked" and (not recorded.id or self._is_new((recorded.id, recorded.time))):
            found = at_call((x for x in self.guards if x.may_apply(call)), call, work)
            if found:
                self._count(
                    found, Break(turn.conversation, recorded.time or turn.time, _shown(call))
                )
        work.note(
            call, "refused" if is_denial(recorded.error) else outcome, needed_in(call, self.guards)
        )
        if recorded.hides_calls:
            work.lose_track()

    def _count(self, found: Sequence[Finding], place: Break) -> None:
        for id in dict.fromkeys(finding.id for finding in found):
            broken = [finding for finding in found if finding.id == id and finding.is_broken]
            unmet = dict(one for finding in broken for one in finding.unmet)
            if place.time >= (tally := self.tallies[id]).since:
                tally.applied += 1
                why = redact(" ".join(unmet.values()))
                tally.breaks += [replace(place, unmet=tuple(unmet), why=why)] * bool(broken)

    def _is_new(self, key: tuple[str, str]) -> bool:
        is_new = hash(key) not in self.seen
        self.seen.add(hash(key))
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


def _shown(call: Call) -> str:
    paths = ", ".join(call.relative(write.path) for write in call.writes)
    text = call.command or f"{call.tool} {paths or call.arguments}"
    return " ".join(redact(text[: 10 * _CALL_CHARS]).split())[:_CALL_CHARS]
