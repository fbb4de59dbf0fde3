"""The plain types of what is stored, which travel between the layers.

An author is a person, as `ana`, or a role that worked for one, as `agent:ana`. With no name given,
the person is `operator`, and a role stands alone.
"""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import ClassVar, Literal, Self

from hardwon.core.choices import Action, CaptureMode, RecallMode, Status, TrialMode
from hardwon.core.clock import is_stamp
from hardwon.core.errors import InputError
from hardwon.core.ids import content_id

OPERATOR = "operator"
AGENT, REFLECTION, CONSOLIDATION = _ROLES = ("agent", "reflection", "consolidation")

_NAME = re.compile(r"\w[\w.@+-]{0,63}")


def role_of(author: str) -> str:
    """Return an author's role, such as `agent`, or `OPERATOR` for any person."""
    role = author.partition(":")[0]
    return role if role in _ROLES else OPERATOR


def person_of(author: str) -> str:
    return author if role_of(author) == OPERATOR else author.partition(":")[2] or OPERATOR


def signed(role: str, person: str) -> str:
    """Return the author for a role that worked for a person, such as `agent:ana`."""
    if role == OPERATOR:
        return person
    return role if person == OPERATOR else f"{role}:{person}"


def checked_person(name: str) -> str:
    if not _NAME.fullmatch(name) or name in _ROLES:
        raise InputError(
            f"{name[:80]!r} can't be an author. A name has up to 64 letters, digits and . @ + - _, "
            f"and is none of {', '.join(_ROLES)}."
        )
    return name


Outcome = Literal["worked", "failed", "corrected"]
Kind = Literal["episode", "lesson"]
Verdict = Literal["apply", "consider", "reject"]

Progress = Callable[[str, int, int | None], None]
"""Told what is being done, how much of it is done, and the total if that is known."""

Target = Literal["rules", "skill", "brief-note"]
Assessment = Literal["support", "contradict"]

Access = Literal["read", "write"]

Writer = Literal["person", "distiller", "capture", "import", "shared", "upkeep"]
"""Who or what changes a lesson. `store/authority.py` says what each may change."""
Proposes = Literal["edit", "withdraw", "merge", "state"]
"""What a proposal would do to its lesson. To `state` it is to add it to an instruction file."""
TriggerKind = Literal["command", "path", "text", "tool", "moment"]


SAID, DISTILLED = "said", "distilled"
"""The sources of a lesson that was learned from the operator's words: with no model, and by one."""
TAUGHT, PROMOTED, SHARED, FAILURE = "taught", "promoted", "shared", "failure"
"""Other sources: `teach`, an episode, the repository's shared folder, and a command that failed."""
REVIEWED = "review"
"""The source of a rule that reviewers have asked for in pull requests."""


def no_progress(doing: str, done: int, total: int | None) -> None:
    """Show nothing. This is the default `Progress`."""


@dataclass(frozen=True)
class Structure:
    """An experience with no domain words, and the conditions under which it carries over."""

    abstraction: str
    preconditions: tuple[str, ...] = ()
    not_if: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setback:
    """An answer that the operator turned down on the way, and the episode that recorded it."""

    episode: str
    answer: str
    feedback: str


@dataclass(frozen=True, kw_only=True)
class Episode:
    """A task, its answer, and how that turned out."""

    kind: ClassVar[Kind] = "episode"

    id: str
    namespace: str
    created: str
    author: str = OPERATOR
    conversation: str
    task: str
    answer: str
    feedback: str
    outcome: Outcome
    verified: bool
    setbacks: tuple[Setback, ...] = ()
    specifics: tuple[str, ...] = ()
    structure: Structure | None = None
    echoes: tuple[str, ...] = ()
    """Experiences that the answer repeated from a card. This is no support for them."""
    outcome_given: bool = False
    """The caller named the outcome, and so meant this to be recalled whatever it says."""
    folders: tuple[str, ...] = ()
    """Outside a repository, where it was said. With none, it holds wherever it is searched for."""
    is_delayed: bool = False
    """Whether the report waited for the server, so that what was stored meanwhile is newer."""
    is_passed_over: bool = False
    """It was overheard, and the distiller has since read its message and kept nothing."""

    @property
    def text(self) -> str:
        return "\n".join(part for part in self.parts if part)

    @property
    def parts(self) -> tuple[str, ...]:
        on_the_way = (part for s in self.setbacks for part in (s.answer, s.feedback))
        return (self.task, *on_the_way, self.answer, self.feedback)

    @property
    def replaces(self) -> tuple[str, ...]:
        return tuple(setback.episode for setback in self.setbacks)


@dataclass(frozen=True)
class Citation:
    """Words that stand, exactly so, in a worker's transcript or output."""

    worker: str
    file: str
    quote: str


@dataclass(frozen=True)
class Fingerprint:
    """The hash of one input that a worker was given."""

    worker: str
    input: str
    hash: str


@dataclass(frozen=True)
class Origin:
    """The attempts that a lesson was reflected from."""

    run: str
    step: str
    workers: tuple[str, ...] = ()
    harness: tuple[Fingerprint, ...] = ()
    digest: str = ""
    """A hash of the attempts, which is the same under any run's name."""


@dataclass(frozen=True)
class Quote:
    """One time that the operator gave a rule, in their exact words."""

    quote: str
    conversation: str
    time: str

    @property
    def link(self) -> str:
        """Return the address of the review comment that it is from, if it is."""
        return self.conversation if self.conversation.startswith(("https://", "http://")) else ""

    @property
    def is_typed(self) -> bool:
        """Whether it was said in a conversation. What was taught has its time for one."""
        return not self.link and not is_stamp(self.conversation)


@dataclass(frozen=True, kw_only=True)
class Statement:
    """Where an instruction file states a rule. That file is the truth for it."""

    file: str
    """From the repository's root, or from `~`."""
    line: int = 0
    quote: str
    earlier: tuple[str, ...] = ()
    """The words that the file had before, and that another branch may still have."""
    is_personal: bool = False
    """Whether the file is the user's own, so that its rules stay on their machine."""
    is_accepted: bool = False
    """Until a person accepts the rule, only a host that loads the file has it."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True)
class Trigger:
    """A pattern for a tool call, or the name of a moment such as `commit`."""

    kind: TriggerKind
    pattern: str
    unless: tuple[str, ...] = ()
    """A command that has one of these flags or variables is the right one, and doesn't match."""
    folder: str = ""
    """If given, only a command that runs there matches. The repository's root is `.`."""
    learned_from: Literal["words", "failure"] | None = None
    """What the trigger was learned from, or None if a person gave it."""

    def __str__(self) -> str:
        unless = f" (without {', '.join(self.unless)})" if self.unless else ""
        folder = f" (in {self.folder})" if self.folder else ""
        kind = "" if self.kind == "moment" else f"{self.kind}:"
        return f"{kind}{self.pattern}{unless}{folder}"


@dataclass(frozen=True)
class Fix:
    """The wrong command that a lesson has the fix for, and the conversations where it failed."""

    mistake: Trigger
    cause: str
    """The kind of error that it gets."""
    conversations: tuple[str, ...] = ()


@dataclass(frozen=True)
class Guard:
    """The check that makes a rule hold: when it applies, and what it forbids or needs."""

    triggers: tuple[Trigger, ...] = ()
    action: Action = "stop"
    conditions: tuple[str, ...] = ()
    """As they are written, such as `branch:main`. One of each kind must hold."""
    needs: tuple[str, ...] = ()
    """As they are written, such as `ran:make lint`. With none, the guard forbids."""
    agents_only: bool = False
    """Whether only an agent's call can break it, so that a diff can't show that."""


@dataclass(frozen=True, kw_only=True)
class Content:
    """All of a lesson that an edit can change."""

    text: str
    cue: str = ""
    target: Target = "rules"
    pinned: bool = False
    paths: tuple[str, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    action: Action = "stop"
    conditions: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    agents_only: bool = False
    other_guards: tuple[Guard, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Version:
    """An earlier state of a lesson, and the change that ended it."""

    content: Content
    author: str = OPERATOR
    """Whose words these were."""
    edited: str = ""
    until: str
    writer: Writer = "person"
    was: Status | None = None
    """The lesson's status then, if the change gave it another."""
    merged: tuple[str, ...] = ()
    """The lessons that the change took in."""
    quotes: tuple[Quote, ...] = ()
    """The quotes that it added."""
    stated: Statement | None = None
    """Where a file stated the lesson then."""
    undoes: str = ""
    """If it took back an earlier change, that one's `until`."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """A text worth knowing, and the cue that says when. Its id stays the same through any edit."""

    kind: ClassVar[Kind] = "lesson"

    id: str
    namespace: str
    created: str
    author: str = OPERATOR
    cue: str = ""
    text: str
    source: str
    status: Status = "active"
    pinned: bool = False
    specifics: tuple[str, ...] = ()
    structure: Structure | None = None
    replaces: tuple[str, ...] = ()
    """The ids of the lessons that it has superseded, or that were merged into it."""
    episodes: tuple[str, ...] = ()
    """The episodes that it was built on."""
    target: Target = "brief-note"
    confidence: float | None = None
    evidence: tuple[Citation, ...] = ()
    origin: Origin | None = None
    support: int = 1
    contradict: int = 0
    edited: str = ""
    """When its content was last changed."""
    paths: tuple[str, ...] = ()
    """Globs of the files that a rule is for. With none, it is for the whole project."""
    sayings: tuple[Quote, ...] = ()
    held: str = ""
    """Why a learned rule had to wait for a person. No trial shows it, and no repeat frees it."""
    folders: tuple[str, ...] = ()
    """Outside a repository, the folders where it was said. With none, it holds everywhere."""
    triggers: tuple[Trigger, ...] = ()
    """The calls that the lesson is about. A lesson that has any is a guard."""
    action: Action = "stop"
    """What it does about a call that a trigger matches."""
    conditions: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    agents_only: bool = False
    """These, with the triggers and the action, are its first `Guard`."""
    stepped_down: str = ""
    """Why a learned guard doesn't stop calls."""
    fix: Fix | None = None
    would_replace: str = ""
    """If this candidate is a proposal, the id of the lesson that it would change."""
    proposes: Proposes = "edit"
    would_merge: tuple[str, ...] = ()
    """The lessons that a proposal would merge into that one."""
    other_guards: tuple[Guard, ...] = ()
    """Any guards after the first, as a merge leaves them."""
    versions: tuple[Version, ...] = ()
    """Its earlier states, oldest first."""
    stated: Statement | None = None

    @property
    def accepted(self) -> "Lesson":
        """Return the lesson as it is once a person has accepted it."""
        return replace(self, stated=replace(self.stated, is_accepted=True)) if self.stated else self

    @property
    def goes_stale(self) -> bool:
        """Whether it is held back once its line has gone, or for a note, a file that it names."""
        return bool(self.stated) or not (self.is_rule or self.guards)

    @property
    def is_unaccepted(self) -> bool:
        return bool(self.stated and not self.stated.is_accepted)

    @property
    def version(self) -> int:
        return len(self.versions) + 1

    @property
    def content(self) -> Content:
        return Content(**{field.name: getattr(self, field.name) for field in fields(Content)})

    def content_at(self, time: str) -> Content:
        return next((one.content for one in self.versions if one.until > time), self.content)

    def with_content(self, content: Content) -> "Lesson":
        return replace(self, **{name: x for name, x in vars(content).items() if x is not None})

    @property
    def wordings(self) -> tuple[str, ...]:
        """Return each text that it has had, the present one last."""
        return (*(one.content.text for one in self.versions), self.text)

    def has_words_of(self, version: int) -> bool:
        return self.wordings[version - 1 : version] == (self.text,)

    @property
    def edits_in_force(self) -> list[Version]:
        """Return the changes that have not been taken back."""
        undone = {one.undoes for one in self.versions}
        return [one for one in self.versions if not one.undoes and one.until not in undone]

    @property
    def merged(self) -> tuple[str, ...]:
        return tuple(id for one in self.edits_in_force for id in one.merged)

    @property
    def guards(self) -> tuple[Guard, ...]:
        return guards_of(self)

    def with_guards(self, guards: Sequence[Guard]) -> "Lesson":
        first, *others = guards or [Guard()]
        return replace(self, **vars(first), other_guards=tuple(others))

    @property
    def is_learned_guard(self) -> bool:
        triggers = [trigger for guard in self.guards for trigger in guard.triggers]
        return bool(triggers) and all(trigger.learned_from for trigger in triggers)

    @property
    def is_rule(self) -> bool:
        """Whether the lesson holds whatever the task, and so belongs in the briefing."""
        return self.pinned or self.target == "rules"

    @property
    def noun(self) -> str:
        """Return what its user calls it."""
        return "rule" if self.is_rule or self.guards else "lesson"

    @property
    def last_said(self) -> str:
        return max([self.created, *(saying.time for saying in self.sayings)])

    @property
    def first_support(self) -> int:
        """Count the support from the lesson's episodes and sayings, before its journal's."""
        return max(1, len(self.episodes), len({saying.conversation for saying in self.sayings}))

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.text,) if self.cue in self.text else (self.cue, self.text)


Experience = Episode | Lesson


def guards_of(content: Lesson | Content) -> tuple[Guard, ...]:
    if not content.triggers:
        return content.other_guards
    first = Guard(**{field.name: getattr(content, field.name) for field in fields(Guard)})
    return (first, *content.other_guards)


@dataclass(frozen=True)
class LearnedGuard:
    """The guard that was learned for a lesson. Only a person can have it block."""

    triggers: tuple[Trigger, ...]
    action: Literal["remind", "stop"] = "stop"
    stepped_down: str = ""
    conditions: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    agents_only: bool = False


@dataclass(frozen=True, kw_only=True)
class RuleChange:
    """What some of the operator's words do to the rules, or to the facts that are kept."""

    action: Literal["add", "repeat", "reword", "replace", "withdraw", "merge"]
    sayings: tuple[Quote, ...]
    lesson: str | None = None
    """The one that is repeated, reworded, replaced, withdrawn or merged into."""
    others: tuple[str, ...] = ()
    """Those that are merged into it."""
    text: str = ""
    system: str = ""
    """The system that a fact is about."""
    target: Target = "rules"
    paths: tuple[str, ...] = ()
    is_personal: bool = False
    """The operator said that it holds in all their projects."""
    is_doubtful: bool = False
    """Whether the rule may be for one task alone, and so waits until it is said again."""
    held: str = ""
    guard: LearnedGuard | None = None


@dataclass(frozen=True, kw_only=True)
class StatedRule:
    """A rule that has been read in an instruction file."""

    text: str
    stated: Statement
    cue: str = ""
    target: Target = "rules"
    paths: tuple[str, ...] = ()
    guard: Guard | None = None
    is_retired: bool = False
    continues: str | None = None
    """The lesson whose line was reworded to this."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One lesson of a register, with whatever gives it sense."""

    text: str
    """The lesson's text. It is empty for what is no lesson, such as a link."""
    cue: str = ""
    place: str
    """The file and line, for errors."""
    source: str = ""
    paths: tuple[str, ...] = ()
    is_rule: bool = False
    is_retired: bool = False
    within: tuple[str, ...] = ()
    """The passages of the file that hold it, where its text is not as the file writes it."""


@dataclass(frozen=True, kw_only=True)
class SharedLesson(Content):
    """What a repository's file says of a lesson. It has nothing of one store or one person."""

    stated: Statement | None = None

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        guards = [
            replace(guard, triggers=tuple(replace(t, learned_from=None) for t in guard.triggers))
            for guard in lesson.guards
        ]
        own = lesson.stated
        stated = own and Statement(file=own.file, quote=own.quote, is_accepted=True)
        return cls(**vars(lesson.with_guards(guards).content), stated=stated)

    @property
    def digest(self) -> str:
        return content_id(json.dumps(self, default=vars))


@dataclass(frozen=True)
class SharedChange:
    """A shared lesson's file, before and after. It is new with no `old`, and gone with no `new`."""

    old: SharedLesson | None
    new: SharedLesson | None
    is_merged: bool = True
    """Whether the change is on the remote's default branch."""


class Cause(StrEnum):
    """Why a status changed, where code must know. Journals store it as the start of `reason`."""

    SUPERSEDED = "superseded by"
    UNDONE = "undid:"
    BY_HAND = "by hand"
    KEPT = "kept in review"
    TAUGHT = "taught again"
    PROMOTED = "promoted"
    WITHDRAWN = "the operator withdrew it"


@dataclass(frozen=True, kw_only=True)
class Observation:
    """A line in a lesson's journal: a change of status, or evidence for or against it."""

    id: str
    namespace: str
    time: str
    lesson: str
    assessment: Assessment | Status
    was: Status | None = None
    """The status before a change."""
    reason: str = ""
    run: str | None = None
    step: str | None = None
    episode: str | None = None
    author: str | None = None
    """None if no one was named."""

    @property
    def cause(self) -> Cause | None:
        return next((cause for cause in Cause if self.reason.startswith(cause)), None)


@dataclass(frozen=True, kw_only=True)
class Draw:
    """Whether a candidate was shown in one conversation or attempt, and how that turned out."""

    namespace: str
    lesson: str
    unit: str
    """The conversation, or the lookup if it was in none."""
    time: str
    shown: bool
    worked: bool | None = None
    reported: str | None = None
    """When the outcome came."""


@dataclass(frozen=True, kw_only=True)
class Tombstone:
    """All that is left of a forgotten experience: its id, which is a hash."""

    id: str
    namespace: str


@dataclass(frozen=True)
class Modes:
    capture: CaptureMode = "on"
    recall: RecallMode = "on"
    trials: TrialMode = "off"


@dataclass(frozen=True)
class Token:
    """Lets one author read, or also write, one namespace through the server."""

    id: str
    author: str
    namespace: str
    access: Access
    created: str
    revoked: str | None = None


@dataclass(frozen=True)
class Turn:
    """What a conversation is working on. `answer` is None until the agent has finished."""

    task: str
    answer: str | None = None


@dataclass(frozen=True, kw_only=True)
class Message:
    """Something that the operator typed, as it is kept on their machine for distilling."""

    conversation: str
    time: str
    text: str
    follows: str = ""
    """The end of the agent's last answer, or the call that this refused."""
    is_refusal: bool = False
    is_urgent: bool = False
    """Whether to distill it now, since it looks like a rule or its conversation has ended."""
    is_overheard: bool = False
    """It is a prompt to an agent, and not feedback that was given to `learn`."""

    @property
    def id(self) -> str:
        return content_id(self.conversation, self.text)


@dataclass(frozen=True)
class Usage:
    """What model calls took. `cost` is in US dollars, and None if a price is unknown."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0

    def __add__(self, other: Self) -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            None if self.cost is None or other.cost is None else self.cost + other.cost,
        )
