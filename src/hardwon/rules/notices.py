"""The one line that tells the user what was learned, and how to take it back."""

from hardwon.core.records import Episode, Experience, Lesson
from hardwon.core.text.fence import printable
from hardwon.core.text.identity import plain_form
from hardwon.core.text.passages import excerpt
from hardwon.guards.sentences import describe_guard
from hardwon.hook.queue import Notice
from hardwon.rules.changes import SAYS_OTHERWISE

_QUOTED_CHARS = 160


def notice_of(learned: Experience) -> Notice:
    def told(text: str, command: str) -> Notice:
        return Notice(text, f"hardwon {command} {learned.id}", learned.id)

    undo = "To take it back:"
    if isinstance(learned, Episode):
        quoted = _quoted(learned.feedback)
        return told(f"hardwon kept this for a card ({learned.outcome}): {quoted}. {undo}", "undo")
    guard = f" {describe_guard(learned)}" if learned.guards else ""
    what = f"{_quoted(learned.text)}.{guard}{_you_said(learned)}"
    if learned.status == "retired":
        return told(f"hardwon withdrew a rule: {what} {undo}", "undo")
    if learned.held.endswith(SAYS_OTHERWISE):
        return Notice(
            f"hardwon: {learned.held} than you did. It proposes: {what} To see the edit:",
            "hardwon review",
            learned.id,
        )
    if learned.would_replace:
        waits = f"hardwon has left rule {learned.would_replace} as it is, since {learned.held}."
        return told(f"{waits} It proposes: {what} To accept that:", "lessons activate")
    if learned.status == "candidate":
        held = f"hardwon is holding a rule back, since {learned.held}: {what}"
        return told(f"{held} To accept it:", "lessons activate")
    done = "changed" if learned.replaces or learned.versions else "learned"
    kind = "fix" if learned.fix else "rule" if learned.is_rule else "fact"
    return told(f"hardwon {done} a {kind}: {what} {undo}", "undo")


def _you_said(lesson: Lesson) -> str:
    """Quote the user's whole sentence, since only they can tell that a rule has turned it round."""
    quotes = (" ".join(said.quote.split()) for said in lesson.sayings[-1:])
    others = (quote for quote in quotes if plain_form(quote) != plain_form(lesson.text))
    return "".join(f' You said "{printable(quote)}".' for quote in others)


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
