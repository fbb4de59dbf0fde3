"""Say what a guard does, in a plain sentence."""

from collections.abc import Sequence

from hardwon.core.records import Guard, Lesson, Trigger
from hardwon.guards.needs import CONDITIONS, alternatives, values_of

_DOES = {"remind": "reminds on", "stop": "stops", "block": "blocks"}
_MOMENTS = {"pr": "a pull request", "finish": "the end of a turn"}
_TERMS = {
    "changed": "{} has changed",
    "branch": "the branch is {}",
    "message": "the message matches {}",
    "input": "the input matches {}",
    "file": "the file's path matches {}",
    "ran": "{} has run",
    "committed": "the agent's changes are committed",
    "reread": "the agent has checked its work against the rule",
}


def describe_guard(lesson: Lesson) -> str:
    return " ".join(map(sentence, lesson.guards))


def sentence(guard: Guard) -> str:
    kinds = ((kind, values_of(kind, guard.conditions)) for kind in reversed(CONDITIONS))
    conditions = " and ".join(_term(kind, values) for kind, values in kinds if values)
    parts = (need.partition(":") for need in guard.needs)
    needs = " and ".join(_term(kind, [value]) for kind, _, value in parts)
    told = f"It {_DOES[guard.action]} {', '.join(map(_trigger, guard.triggers))}"
    told += f" if {conditions}" if conditions else ""
    return f"{told}{',' * bool(conditions)} until {needs}." if needs else f"{told}."


def _trigger(trigger: Trigger) -> str:
    is_moment = trigger.kind == "moment"
    return _MOMENTS.get(trigger.pattern, f"a {trigger.pattern}") if is_moment else str(trigger)


def _term(kind: str, values: Sequence[str]) -> str:
    named = [f"`{one}`" for one in alternatives(values[0])] if kind == "ran" else values
    return _TERMS[kind].format(" or ".join(named))
