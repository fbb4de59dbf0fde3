"""Hold each change that a model proposes to what the operator really typed."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise

from hardwon.core.limits import LESSON_CHARS
from hardwon.core.records import Lesson, Message, Quote, RuleChange
from hardwon.core.text import words
from hardwon.core.text.instructions import is_for_all_projects
from hardwon.core.text.names import Form, Name, find_names, is_typo, numbers
from hardwon.core.text.passages import excerpt
from hardwon.core.text.pastes import surely_typed
from hardwon.core.text.words import spellings
from hardwon.rules.changes import LOOSENS, PASTED
from hardwon.rules.distill.request import Proposal, Quoted

# Names that any sentence about programming may use, and that choose no tool over another.
_PLAIN_NAMES = frozenset(
    words.stem(name)
    for name in words.atoms(
        "pr prs ci git github repo api ui cli url readme codebase markdown docstring lockfile json "
        "changelog python javascript typescript go rust java ruby sql html css rebase may"
    )
)
_LITERAL = re.compile(r"`([^`]+)`|(?<![\w-])(--?[a-zA-Z][\w-]*)")
_SENTENCE_END = r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)\s+|(?<=[。！？])"
_PATH_CHARS = 200
_MOST_PATHS = 5


class RefusedError(Exception):
    """A proposal fails a check, and the message says which."""


def checked(proposal: Proposal, known: Sequence[Lesson], batch: Sequence[Message]) -> RuleChange:
    """Return the change that a proposal stands for.

    Raises `RefusedError` if it is not borne out.
    """
    found = (_saying(quote, batch) for quote in proposal.quotes)
    said = dict(filter(None, found))
    if not said and proposal.action != "merge":
        raise RefusedError("it quotes nothing that the operator typed")
    old = None if proposal.action in ("add", "fact") else _listed(proposal.rule, known)
    others = [_listed(number, known) for number in proposal.others if proposal.action == "merge"]
    listed = (lesson.text for lesson in (old, *others) if lesson)
    given = "\n".join([said_around(said, batch), *listed])
    # The operator's own sentence stands in for a text that is missing, or adds jargon.
    own = old.text if old and proposal.action == "merge" else next(iter(said)).quote
    has_text = proposal.action not in ("repeat", "withdraw")
    text = grounded(proposal.text or own, given, own) if has_text else ""
    return RuleChange(
        action="add" if proposal.action == "fact" else proposal.action,
        sayings=tuple(sorted(said, key=lambda saying: saying.time)),
        lesson=old.id if old else None,
        others=tuple(lesson.id for lesson in others),
        text=text,
        system=_system(proposal.system, text, given),
        target="brief-note" if proposal.action == "fact" else "rules",
        paths=tuple(path for path in proposal.paths if _is_given_path(path, given))[:_MOST_PATHS],
        is_personal=proposal.all_projects
        and any(is_for_all_projects(message.text) for message in said.values()),
        is_doubtful=proposal.doubt == "unsure",
        held=_why_held(proposal, said),
    )


def said_around(quotes: Iterable[Quote], batch: Sequence[Message]) -> str:
    """Return all that a batch has of the conversations that some quotes are from."""
    conversations = {quote.conversation for quote in quotes}
    return "\n".join(f"{m.follows}\n{m.text}" for m in batch if m.conversation in conversations)


def _saying(quote: Quoted, batch: Sequence[Message]) -> tuple[Quote, Message] | None:
    if not 1 <= quote.message <= len(batch):
        return None
    message = batch[quote.message - 1]
    whole = whole_sentences(quote.words, message.text)
    return (Quote(whole, message.conversation, message.time), message) if whole else None


def whole_sentences(quoted: str, text: str, is_wrapped: bool = False) -> str | None:
    """Return the sentences of a text that hold some words, in that text's own spelling."""
    literal = r"\s+".join(map(re.escape, quoted.split()))
    if not words.atoms(quoted) or not (found := re.search(literal, text, re.IGNORECASE)):
        return None
    ends = re.compile(_SENTENCE_END + (r"|\n(?=\s*[-*+] )" if is_wrapped else r"|\n"))
    before = ends.split(text[: found.start()])[-1]
    return f"{before}{found[0]}{ends.split(text[found.end() - 1 :])[0][1:]}".strip()


def _system(named: str, text: str, given: str) -> str:
    """Return the system that a fact names, if it is in the fact's text and was really given."""
    system = " ".join(named.split())
    key = "".join(words.atoms(system))
    is_named = key in spellings(text) and _is_given(given, text, key)
    return system if is_named else ""


def _listed(number: int | None, known: Sequence[Lesson]) -> Lesson:
    if number is None or not 1 <= number <= len(known):
        raise RefusedError("it changes a rule that is not listed")
    return known[number - 1]


def grounded(proposed: str, given: str, quote: str) -> str:
    """Return the text on one line, if each name, number, flag and command in it was given.

    If it only adds a piece of jargon, which may be harmless, the operator's own words stand in.
    """
    text = " ".join(proposed.split())
    if not 0 < len(text) <= LESSON_CHARS:
        raise RefusedError(f"its text is empty, or over {LESSON_CHARS} characters")
    is_given = partial(_is_given, given, text)
    added = [
        name
        for name in find_names(text)
        if name.form is not Form.OPENING
        and name.written not in given
        and not all(map(is_given, _telling_words(name, text)))
    ]
    literals = (code or flag for code, flag in _LITERAL.findall(text))
    invented = [
        *(name.written for name in added if name.form not in (Form.PUBLIC, Form.UNKNOWN)),
        *sorted(numbers(text) - numbers(given)),
        *(literal for literal in literals if not all(map(is_given, words.atoms(literal)))),
    ]
    if invented:
        raise RefusedError(f"{invented[0]!r} is not in what was said")
    return excerpt(" ".join(quote.split()), LESSON_CHARS) if added else text


def _telling_words(name: Name, text: str) -> list[str]:
    """Return the keys of the words in a name that must have been said.

    The keys of its words that may name something. "Create" in "Create Linear …" does not.
    """
    written = name.written.split()
    if len(written) > 1:
        return [words.fold(word) for word in written[text.startswith(name.written) :]]
    parts = name.written.split("-")
    is_english = all(words.is_ordinary(part) and not words.is_public(part) for part in parts)
    return (
        [] if (name.written.islower() and is_english) or words.is_jargon(name.key) else [name.key]
    )


def _is_given(given: str, text: str, key: str) -> bool:
    """Whether a word of `text` was said, perhaps with a typo, or run together with the next."""
    spelled = spellings(given)
    run_together = (a + b for a, b in pairwise(words.atoms(text)) if key in (a, b))
    return (
        not spelled.isdisjoint([key, *run_together])
        or words.stem(key) in {*words.terms(given), *_PLAIN_NAMES}
        or any(is_typo(typed, key) for typed in spelled)
    )


def _is_given_path(glob: str, given: str) -> bool:
    literal_parts = words.atoms(glob)
    is_one_path = glob.isprintable() and len(glob) <= _PATH_CHARS
    return is_one_path and bool(literal_parts) and set(literal_parts) <= set(words.atoms(given))


def _why_held(proposal: Proposal, said: dict[Quote, Message]) -> str:
    def is_typed(saying: Quote) -> bool:
        return words.normalize(saying.quote) in words.normalize(surely_typed(said[saying].text))

    if proposal.doubt == "pasted" or (said and not any(map(is_typed, said))):
        return PASTED
    return LOOSENS if proposal.doubt == "loosens" else ""
