"""Let the operator see and correct what was learned, by typing a command as a prompt.

The hook carries it out, so the change is the operator's own, and no agent can make one.
"""

from collections.abc import Callable

from hardwon.core.errors import InputError
from hardwon.core.text.fence import CARD, fence
from hardwon.guards.sentences import describe_guard
from hardwon.hook.command_prompt import TypedCommand
from hardwon.rules import overview as review
from hardwon.rules.guards import describe
from hardwon.rules.operations import library, rules
from hardwon.rules.overview import overview
from hardwon.store.backend import Backend
from hardwon.transfer import forgetting

_OPENING = "The operator's message was a command to hardwon. Tell them this answer, and do no more."
_USAGE = "To correct one, type: hardwon why ID, keep ID, drop ID, undo ID, or edit ID NEW TEXT."
_MOST_LISTED = 40


def carry_out(backend: Backend, command: TypedCommand) -> str:
    """Carry out a typed command, and return the text for the agent to pass on."""
    try:
        lines = _VERBS[command.verb](backend, command)
    except InputError as error:
        lines = [f"Nothing was changed. {error}"]
    return fence(CARD, "\n".join([_OPENING, *lines]))


def _rules(backend: Backend, _: TypedCommand) -> list[str]:
    state = overview(backend)
    listed = map(describe, backend.call(rules.rules)[:_MOST_LISTED])
    return [*listed, state.size, state.what_waits, _USAGE]


def _why(backend: Backend, command: TypedCommand) -> list[str]:
    lesson = backend.call(library.lesson, command.id)
    said = (f'Said on {one.time[:10]}: "{one.quote}"' for one in lesson.sayings[-5:])
    guard = [describe_guard(lesson)] if lesson.triggers else []
    return [describe(lesson), f"It is {lesson.status}.", *guard, *said]


def _keep(backend: Backend, command: TypedCommand) -> list[str]:
    [lesson] = review.keep(backend, [command.id])
    return [f"This is {lesson.status}:", describe(lesson)]


def _undo(backend: Backend, command: TypedCommand) -> list[str]:
    result = forgetting.undo(backend, command.id)
    restored = (describe(backend.call(library.lesson, id)) for id in result.restored)
    return ["It is taken back.", *restored]


def _drop(backend: Backend, command: TypedCommand) -> list[str]:
    lesson = backend.call(library.retire, command.id)
    return ["This is dropped:", describe(lesson), f"`hardwon keep {lesson.id}` brings it back."]


def _edit(backend: Backend, command: TypedCommand) -> list[str]:
    return ["It now says:", describe(backend.call(library.edit, command.id, command.text))]


_VERBS: dict[str, Callable[[Backend, TypedCommand], list[str]]] = {
    "rules": _rules,
    "why": _why,
    "keep": _keep,
    "drop": _drop,
    "undo": _undo,
    "edit": _edit,
}
