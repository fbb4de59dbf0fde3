"""What the operations return."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from hardwon.core.choices import Action, SkipReason, Status
from hardwon.core.records import Episode, Kind, Lesson, Modes, Observation, Outcome, Usage, Verdict

ReviewTopic = Literal["held", "guard", "contradicted", "new", "candidate", "stale", "unsupported"]
"""Why a lesson waits for review, from the most urgent to the least."""


@dataclass(frozen=True)
class Match:
    """A judge's verdict on one experience."""

    id: str
    kind: Kind
    verdict: Verdict
    why: str
    mapping: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Considered:
    """A candidate for a card. `fate` says why it is there or not."""

    id: str
    kind: Kind
    verdict: Verdict
    score: float
    why: str
    on_card: bool
    fate: str


@dataclass(frozen=True, kw_only=True)
class Recall:
    """The result of a lookup. `card` is the text to give the agent."""

    lookup_id: str
    """Empty if the lookup could not be logged."""
    skipped: SkipReason | None = None
    judge: Literal["local", "model"] = "local"
    degraded: str | None = None
    matches: tuple[Match, ...] = ()
    near_miss: Match | None = None
    card: str | None = None
    candidates: tuple[Considered, ...] = ()
    """Only if an explanation was asked for."""
    briefing: str | None = None
    """The rules that this conversation lacked. They are at the head of `card` too."""
    briefed: tuple[str, ...] = ()
    """The ids of those rules."""


@dataclass(frozen=True)
class Briefing:
    """The rules that a conversation lacked, a line each, and their ids."""

    text: str | None = None
    briefed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Checked:
    """What the guards say of a tool call. With no `action`, they have nothing to say."""

    action: Action | None = None
    reason: str | None = None
    """The text to give the agent: in place of the call's result if it is denied, or beside it."""
    lessons: tuple[str, ...] = ()
    degraded: str | None = None

    @property
    def denied(self) -> bool:
        return self.action in ("stop", "block")


@dataclass(frozen=True)
class Guards:
    """What a machine copies, so that it can check calls by itself."""

    revision: str
    modes: Modes
    lessons: tuple[Lesson, ...] | None = None
    """The guards and the fixes. None if the caller has this revision already."""
    files: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The files and scripts that each active lesson names, by its id."""


@dataclass(frozen=True, kw_only=True)
class Learned:
    """What came of a follow-up message. If nothing was stored, `reason` says why."""

    outcome: Outcome | Literal["none"]
    episode: Episode | None = None
    duplicate: bool = False
    lesson: Lesson | None = None
    reason: str | None = None
    degraded: str | None = None
    queued: bool = False
    """The server could not be reached, so it is kept on this machine until it can be."""
    rules: tuple[Lesson, ...] = ()
    """The rules that were learned from it."""


@dataclass(frozen=True, kw_only=True)
class Distilled:
    """How many messages a model read, the lessons that it changed, and what the checks refused."""

    messages: int = 0
    lessons: tuple[Lesson, ...] = ()
    refused: tuple[str, ...] = ()
    usage: Usage = field(default=Usage())

    def __add__(self, other: "Distilled") -> "Distilled":
        return Distilled(
            messages=self.messages + other.messages,
            lessons=(*self.lessons, *other.lessons),
            refused=(*self.refused, *other.refused),
            usage=self.usage + other.usage,
        )


@dataclass(frozen=True)
class ForReview:
    """A lesson that waits for a person's decision."""

    lesson: Lesson
    topic: ReviewTopic
    reason: str
    other: Lesson | None = None
    """The lesson that it would change."""
    diff: str = ""
    """What keeping it would write to an instruction file."""

    @property
    def is_a_files_guard(self) -> bool:
        is_offered = self.topic == "held" and not self.diff
        return is_offered and bool(self.lesson.stated and self.lesson.guards)


@dataclass(frozen=True)
class Occasion:
    """One time that a rule was said, with what the ledger still has of that moment."""

    time: str
    quote: str
    message: str = ""
    """The start of the whole message, if it had more than the quote."""
    previous: str = ""
    """The start of the operator's message before it."""
    link: str = ""


@dataclass(frozen=True)
class Provenance:
    """How a lesson came to be, in a sentence, and the last times that it was said."""

    summary: str
    occasions: tuple[Occasion, ...]


@dataclass(frozen=True)
class Forgotten:
    """The ids that were erased, and what remains that was built on them or says the same."""

    forgotten: tuple[str, ...]
    lessons_built_on_it: tuple[str, ...] = ()
    still_said_by: tuple[str, ...] = ()
    restored: tuple[str, ...] = ()
    """The lessons whose last edit an undo took back. Nothing of those is erased."""

    def __add__(self, other: "Forgotten") -> "Forgotten":
        return Forgotten(
            (*self.forgotten, *other.forgotten),
            (*self.lessons_built_on_it, *other.lessons_built_on_it),
            (*self.still_said_by, *other.still_said_by),
        )


@dataclass(frozen=True)
class Place:
    """A record or a file that holds a text."""

    kind: str
    id: str
    namespace: str = ""
    """Empty for what is on this machine alone."""


@dataclass(frozen=True)
class Erased:
    """Where a text was erased, or in a dry run would be."""

    places: tuple[Place, ...] = ()
    still_in: tuple[str, ...] = ()
    """The project's own files that hold it, which are not changed."""

    def __add__(self, other: "Erased") -> "Erased":
        return Erased((*self.places, *other.places))

    @property
    def summary(self) -> str:
        """Count the places of each kind, with their first ids. No text is quoted."""
        ids: dict[str, list[str]] = {}
        for place in self.places:
            ids.setdefault(place.kind, []).append(place.id)
        return "; ".join(
            f"{len(of)} {kind}{'s' * (len(of) > 1)} ({', '.join(of[:5])}{', …' * (len(of) > 5)})"
            for kind, of in ids.items()
        )


@dataclass(frozen=True)
class Planned:
    """What an entry of a register would become."""

    place: str
    fate: str
    lesson: Lesson


@dataclass(frozen=True, kw_only=True)
class Imported:
    """How many experiences were added, were there already, stay forgotten, or were mended."""

    added: int = 0
    duplicates: int = 0
    forgotten: int = 0
    mended: int = 0
    notes: tuple[str, ...] = ()
    planned: tuple[Planned, ...] = ()
    """In a dry run, each lesson of a register."""

    @classmethod
    def of(cls, planned: tuple[Planned, ...], notes: Iterable[str] = ()) -> "Imported":
        return replace(cls.tallied(Counter(one.fate for one in planned), notes), planned=planned)

    @classmethod
    def tallied(cls, tally: Counter[str], notes: Iterable[str] = ()) -> "Imported":
        return cls(
            added=tally["added"],
            duplicates=tally["duplicates"],
            forgotten=tally["forgotten"],
            mended=tally["mended"],
            notes=tuple(notes),
        )

    def __add__(self, other: "Imported") -> "Imported":
        return Imported(
            added=self.added + other.added,
            duplicates=self.duplicates + other.duplicates,
            forgotten=self.forgotten + other.forgotten,
            mended=self.mended + other.mended,
            notes=tuple(dict.fromkeys((*self.notes, *other.notes))),
        )


@dataclass(frozen=True)
class Enriched:
    """How many experiences got an abstraction, and why each of the others did not."""

    enriched: int
    failed: Mapping[str, str]


@dataclass(frozen=True)
class Conflict:
    """Episodes that say different things of one system. The latest is last."""

    system: str
    episodes: tuple[str, ...]
    said: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Consolidated:
    """The new lessons, the ids of those that gained an episode, and what disagrees."""

    lessons: tuple[Lesson, ...] = ()
    supported: tuple[str, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    degraded: str | None = None


@dataclass(frozen=True)
class Side:
    """The outcomes on one side of a trial."""

    worked: int = 0
    failed: int = 0
    missing: int = 0


@dataclass(frozen=True, kw_only=True)
class Trial:
    """`gain` is the change in the rate of success. Its 95% interval holds at every look."""

    shown: Side
    withheld: Side
    gain: float | None
    low: float
    high: float
    finding: Literal["helps", "hurts", "not enough evidence"]
    outcomes_needed: int | None
    """Roughly how many more, while there is not enough evidence."""


@dataclass(frozen=True, kw_only=True)
class LessonStats:
    id: str
    status: Status
    times_shown: int
    card_tokens: int
    trial: Trial
    history: tuple[Observation, ...]
    """Each change of status, with its reason."""
    proof: Mapping[str, object] | None = None
    """What `lessons prove` last found."""
    fired: int = 0
    """How many calls it has stopped or reminded on."""
    heeded: int = 0
    overridden: int = 0
    last_shown: str | None = None
    last_fired: str | None = None


@dataclass(frozen=True, kw_only=True)
class Repeat:
    """The operator said a rule again, in another conversation."""

    lesson: str
    conversation: str
    time: str
    quote: str
    was_learned: bool
    was_shown: bool
    """That conversation had been given the rule."""


@dataclass(frozen=True, kw_only=True)
class Week:
    monday: str
    prompts: int = 0
    repeats_before: int = 0
    repeats_after: int = 0
    """These two count the repeats of a rule before it was learned, and after."""
    stopped: int = 0

    @property
    def repeats(self) -> int:
        return self.repeats_before + self.repeats_after


@dataclass(frozen=True)
class Period:
    prompts: int
    repeats: int


@dataclass(frozen=True)
class Unheeded:
    """A rule that the operator has had to say again, although the agent had been given it."""

    lesson: str
    text: str
    times: int
    remedy: str


@dataclass(frozen=True, kw_only=True)
class Baseline:
    """What `audit` counts for a rule, in the conversations from before its guard was on."""

    conversations: int = 0
    broken_in: int = 0
    """How many of those had a break."""
    applied: int | None = None
    broken: int = 0


@dataclass(frozen=True, kw_only=True)
class RuleEffect:
    """How one rule has fared. One that was retired or merged keeps its figures."""

    id: str
    text: str
    status: Status
    is_guarded: bool = False
    before: Baseline | None = None
    tried: int = 0
    """How often the agent has gone against its guard."""
    got_through: int = 0
    interval: tuple[float, float] = (0.0, 1.0)
    """The 95% interval for the share of tries that get through."""
    conversations: int = 0
    broken_in: int = 0
    """The ledger's conversations since the guard was on, and those in which a try got through."""
    repeats_before: int = 0
    repeats_after: int = 0


@dataclass(frozen=True)
class Attention:
    """A rule that needs the user, and the one command that mends it."""

    lesson: str
    text: str
    kind: Literal["repeated", "overridden", "idle"]
    why: str
    remedy: str


@dataclass(frozen=True, kw_only=True)
class Observed:
    """What daily use shows. It is observed, and is no experiment."""

    answer: tuple[str, ...] = ()
    """All the rest, in plain sentences. The first gives the verdict, and why."""
    verdict: Literal["yes", "no", "too early"] = "too early"
    rules: tuple[RuleEffect, ...] = ()
    attention: tuple[Attention, ...] = ()
    sent_back: int = 0
    """How many turns had to go on. They are among the `stopped`."""
    before: Period
    """The history that was imported."""
    since: Period
    """The time for which the ledger has prompts."""
    repeats: tuple[Repeat, ...]
    unheeded: tuple[Unheeded, ...]
    weeks: tuple[Week, ...]
    stopped: int
    heeded: int
    overridden: int
    failures_back: int
    """How often a command failed again in another conversation, after its fix was known."""
    tokens_added: int
    distilling: Usage


@dataclass(frozen=True, kw_only=True)
class Stats:
    messages: int
    lookups: int
    cards: int
    reports: int
    episodes: int
    statuses: Mapping[str, int]
    times_shown: int
    card_tokens: int
    model_usage: Usage
    trial: Trial
    """All the lessons' trials together."""
    lessons: tuple[LessonStats, ...]
    observed: Observed | None = None


@dataclass(frozen=True)
class Synced:
    """The files that `sync` changed, or would change, and the lessons that are now in them."""

    diff: str
    files: tuple[str, ...]
    lessons: tuple[str, ...]
    left_out: tuple[str, ...] = ()
    """The rules and skills that were learned, and that no person has yet kept."""


@dataclass(frozen=True)
class ArmCount:
    passed: int
    failed: int
    unknown: int
    passed_changing_tests: int
    seconds: float | None = None
    tokens: int | None = None
    """These two are the means of an attempt."""
    broke_rule: int | None = None
    """How many attempts broke the rule, if it has a trigger."""


@dataclass(frozen=True)
class Contrast:
    """The lesson's gain in the rate of passing, with a 95% interval."""

    gain: float | None
    low: float
    high: float
    pairs: int


@dataclass(frozen=True)
class Part:
    briefs: list[str]
    arms: dict[str, ArmCount]
    against_without: Contrast
    against_placebo: Contrast
    kept_against_without: Contrast | None = None
    kept_against_placebo: Contrast | None = None
    """These two contrast the rate of keeping a rule that has a trigger."""


@dataclass(frozen=True, kw_only=True)
class Proof:
    lesson: str
    run: str
    origin: Part | None
    """The briefs that the lesson came from."""
    new: Part | None
    finding: str
    status: Status
    attempts: int
    seconds: float
    cost: float | None
    card_tokens: int
    delivered_by: tuple[str, ...] = ()
    """How daily use would deliver the lesson: by `briefing`, `card`, `guard` or `file`."""
    unreached: tuple[str, ...] = ()
    """The briefs on which it would not."""
    version: int = 1
    """The version of the lesson that was tested."""


@dataclass(frozen=True)
class Delivery:
    """How a lesson would get to an agent: in the briefing, or on the card for each message."""

    briefing: str | None
    """A briefing with that rule alone. None if it is no rule, or there is no room for it."""
    cards: tuple[str | None, ...]


@dataclass(frozen=True)
class Current:
    """The rules and skills that belong in a project's files, with the rules newest first."""

    lessons: tuple[Lesson, ...]
    left_out: tuple[str, ...] = ()


@dataclass(frozen=True)
class Break:
    """One time that an agent went against a rule."""

    conversation: str
    time: str
    call: str
    unmet: tuple[str, ...] = ()
    why: str = ""


@dataclass(frozen=True, kw_only=True)
class AuditedRule:
    id: str
    text: str
    source: str
    applied: int | None = None
    """How often its moment came. None for a guard that forbids."""
    broken: int = 0
    breaks: tuple[Break, ...] = ()
    """The latest first."""


@dataclass(frozen=True)
class Unchecked:
    id: str
    text: str
    source: str


@dataclass(frozen=True)
class Audit:
    """How often past conversations broke each rule, the most broken first."""

    conversations: int
    rules: tuple[AuditedRule, ...]
    unchecked: tuple[Unchecked, ...]


@dataclass(frozen=True, kw_only=True)
class BrokenGuard:
    """A place in git's changes that goes against a rule."""

    id: str
    text: str
    action: Action
    file: str | None = None
    line: int | None = None
    commit: str | None = None
    why: str = ""


@dataclass(frozen=True)
class CheckedChanges:
    broken: tuple[BrokenGuard, ...]
    skipped: tuple[BrokenGuard, ...]
    """The breaks that a commit's trailer lets pass."""
    unchecked: tuple[str, ...]
    """The ids of the rules that the changes can't show, or not in full."""

    @property
    def fails(self) -> bool:
        return any(one.action != "remind" for one in self.broken)
