"""The one line that tells the user what was learned, and how to take it back."""

import shlex
from collections.abc import Mapping

from hardwon.config import address
from hardwon.records import Episode, Experience
from hardwon.text.fence import printable
from hardwon.text.passages import excerpt

_QUOTED_CHARS = 160


def notice(learned: Experience, options: Mapping[str, str]) -> str:
    """`options` are the hook's own, which the user's command needs too."""
    where = [
        part
        for key in ("store", "namespace")
        if key in options
        for part in (f"--{key}", address.shown(options[key]))
    ]

    def command(*words: str) -> str:
        return shlex.join(["hardwon", *words, learned.id, *where])

    said = learned.feedback if isinstance(learned, Episode) else learned.text
    quoted = f'"{excerpt(printable(" ".join(said.split())), _QUOTED_CHARS)}"'
    undo = f"To take it back: {command('undo')}"
    if isinstance(learned, Episode):
        return f"hardwon stored an episode ({learned.outcome}): {quoted}. {undo}"
    if learned.status == "retired":
        return f"hardwon withdrew a rule: {quoted}. To keep it: {command('lessons', 'revert')}"
    if learned.status == "candidate":
        accept = f"To accept it: {command('lessons', 'activate')}"
        return f"hardwon is holding a rule back, since {learned.held}: {quoted}. {accept}"
    done = "changed" if learned.replaces else "learned"
    return f"hardwon {done} a {'rule' if learned.is_rule else 'fact'}: {quoted}. {undo}"
