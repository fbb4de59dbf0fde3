"""Find the rules that a message announces, with no model."""

import re
from dataclasses import replace

from hardwon.core.limits import LESSON_CHARS
from hardwon.core.records import Lesson, Quote, RuleChange
from hardwon.core.text import announcements
from hardwon.core.text.identity import plain_form
from hardwon.core.text.instructions import is_for_all_projects, typed_sentences
from hardwon.core.text.names import Form, find_names
from hardwon.core.text.safety import orders_publishing
from hardwon.rules.changes import PASTED, rules
from hardwon.store.workspace import Workspace

_LONGEST_RULE = 220
_PUBLISHES = "it would have the agent commit, push or merge without being asked"


def to_remember(message: Quote) -> RuleChange | None:
    """Turn "remember: …" into a rule, or into a note if it is long or about one system."""
    if not (text := announcements.to_remember(message.quote)):
        return None
    is_of_one_system = any(name.form is Form.COINED for name in find_names(text)[:1])
    is_note = len(text) > LESSON_CHARS or is_of_one_system
    return replace(_added(message, text), target="brief-note" if is_note else "rules")


def announced_rules(space: Workspace, message: Quote) -> list[RuleChange]:
    """Return what a message adds to the rules, or says again in the same words."""
    known = {
        plain_form(wording): rule.id
        for rule in (*rules(space, "candidate"), *rules(space))
        for wording in (rule.text, *(said.quote for said in _quotes_of_its_words(rule)))
        if not rule.would_replace or rule.status == "active"
    }
    # What follows a line such as "Address this comment:" is often someone else's.
    typed_here = re.split(r"(?m)[:：][ \t]*$", message.quote)[0]
    changes = []
    for sentence in typed_sentences(message.quote):
        quote, text = replace(message, quote=sentence), announcements.announced(sentence)
        if same := known.get(plain_form(text or sentence)):
            changes.append(RuleChange(action="repeat", lesson=same, sayings=(quote,)))
        elif text and len(text) <= _LONGEST_RULE:
            change = _added(quote, text)
            changes.append(change if sentence in typed_here else replace(change, held=PASTED))
    return changes


def _quotes_of_its_words(rule: Lesson) -> tuple[Quote, ...]:
    """Return a rule's quotes, unless an edit may have turned it against them."""
    return rule.sayings if len(set(rule.wordings)) == 1 else ()


def _added(quote: Quote, text: str) -> RuleChange:
    return RuleChange(
        action="add",
        sayings=(quote,),
        text=text,
        is_personal=is_for_all_projects(quote.quote),
        held=_PUBLISHES if orders_publishing(text) else "",
    )
