"""The one line that tells the user what was learned, and how to take it back."""

from hardwon.core.records import Episode, Experience, Lesson
from hardwon.core.text.fence import printable
from hardwon.core.text.passages import excerpt
from hardwon.core.text.render import describe_guard
from hardwon.hook.queue import Notice

_QUOTED_CHARS = 160


def notice_of(learned: Experience) -> Notice:
    def told(text: str, command: str) -> Notice:
        return Notice(text, f"hardwon {command} {learned.id}", learned.id)

    quoted = _quoted(learned.feedback if isinstance(learned, Episode) else learned.text)
    undo = "To take it back:"
    if isinstance(learned, Episode):
        return told(f"hardwon stored an episode ({learned.outcome}): {quoted}. {undo}", "undo")
    if learned.status == "retired":
        return told(f"hardwon withdrew a rule: {quoted}. To keep it:", "lessons revert")
    if learned.status == "candidate":
        held = f"hardwon is holding a rule back, since {learned.held}: {quoted}."
        return told(f"{held} To accept it:", "lessons activate")
    done = "changed" if learned.replaces else "learned"
    kind = "fix" if learned.fix else "rule" if learned.is_rule else "fact"
    guard = f" {describe_guard(learned)}" if learned.triggers else ""
    return told(f"hardwon {done} a {kind}: {quoted}.{guard} {undo}", "undo")


def step_down_notice(guard: Lesson) -> Notice:
    state = "only reminds" if guard.triggers else "is off"
    why = f"since {guard.stepped_down}: {_quoted(guard.text)}."
    text = f"A guard of hardwon's stepped down and {state}, {why}"
    if not guard.triggers:
        return Notice(text, about=guard.id)
    restore = f"hardwon lessons edit --action stop {guard.id}"
    return Notice(f"{text} To have it stop calls again:", restore, guard.id)


def _quoted(text: str) -> str:
    return f'"{excerpt(printable(" ".join(text.split())), _QUOTED_CHARS)}"'
