"""What the wording of a follow-up message shows by itself: the classifier's features."""

import itertools
import re
from collections.abc import Iterator, Sequence

from hardwon.core.text import words
from hardwon.core.text.names import numbers
from hardwon.core.text.passages import sentences
from hardwon.core.text.pastes import typed


def _stems(listed: str) -> frozenset[str]:
    return frozenset(map(words.stem, listed.split()))


_GOOD = _stems(
    "work fixed solved resolved sorted green pass correct right confirm verified match agree "
    "perfect fine good succeed success successful help load accept approve clean stable better "
    "faster fast improve luck joy dice happy smooth solid healthy properly normal expected "
    "tally reconcile balance exact exactly accurate valid compile connect start boot render appear "
    "arrive trick nailed bingo spot charm instant instantly finally cured effect difference "
    "lovely brilliant great yes yep yup yeah indeed true ok okay quick respond open"
)
_BAD = _stems(
    "broken broke break fail failure error crash wrong incorrect bug worse stuck hang hung timeout "
    "reject refuse denied bounce missing blank empty leak slow slower warning complaint complain "
    "problem issue exception freeze froze frozen flaky flake flicker lag die dead trouble "
    "duplicate dupe mismatch invalid corrupt garbled glitch hitch hiccup noise drip fault throw "
    "useless nope nah drop lost spike alert regression conflict red stale"
)
# Each turns what follows it in the clause, or what stands just before it.
_TURNS_NEXT = re.compile(
    "no|not|never|nothing|none|without|nobody|neither|nor|zero|stopped|hardly|barely|cannot"
)
_TURNS_LAST = re.compile(r"\b(?:gone|disappeared|vanished|cleared|went away|stopped$|ceased)")
_UNCHANGED = re.compile(r"\b(?:still|same|unchanged|persists?|remains|identical|keeps)\b")
_HAS_ENDED = re.compile(
    r"\bno (?:more|longer)\b|\b(?:not|no|never|nothing|zero|none)\b.{0,60}\b(?:any ?more|since)\b"
)
_SCOPE = 5


def polarity(clause: Sequence[str]) -> int:
    """Return 1 for a clause that speaks well of a result, -1 for ill, and 0 for neither."""
    text = " ".join(clause)
    if _HAS_ENDED.search(text) or _TURNS_LAST.search(text):
        is_good_lost = any(words.stem(word) in ("work", "load", "start") for word in clause)
        is_denied = re.search(r"\bnot (?:\w+ )?(?:gone|disappeared|cleared|stopped)", text)
        return -1 if is_good_lost or is_denied or _UNCHANGED.search(text) else 1
    score = 0
    for word, is_turned in scoped(clause):
        lean = (words.stem(word) in _GOOD) - (words.stem(word) in _BAD)
        score += -lean if is_turned else lean
    score -= bool(_UNCHANGED.search(text)) and score <= 0
    return (score > 0) - (score < 0)


def scoped(clause: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Yield each word, and whether a negation reaches it."""
    negated_words = 0
    for word in clause:
        yield word, negated_words > 0
        if _TURNS_NEXT.fullmatch(word):
            negated_words = _SCOPE
        else:
            negated_words = 0 if word in ("and", "so") else negated_words - 1


_HEDGE = re.compile(
    r"\b(?:i (?:think|guess|believe|suppose|assume|reckon|suspect|hope)|seem(?:s|ed)?|probably"
    r"|appears? to|maybe|perhaps|apparently|presumably|might (?:be|have)|hopefully|iirc|afaik"
    r"|(?:not|pretty|fairly) (?:100% )?(?:sure|certain)|as far as i|looks (?:like|right|ok)"
    r"|(?:haven'?t|have not|not|didn'?t|can'?t) (?:yet |fully |really )?"
    r"(?:check|test|verif|confirm)\w*|fingers crossed|touch wood|should be (?:fine|ok|good))\b"
)
_WORD = r"{0}[^\W\d{1}]+|\d+(?:[.,:]\d+)*|[^\w\s]"
_NEGATION = re.compile(
    r"n't\b|(?<=\bdid|\bwas)nt\b|(?<=\bdoes|\bhave)nt\b|(?<=\bdo|\bis|\bca|\bwo)nt\b"
)
_SLASH_COMMAND = re.compile(r"/[a-z][\w:-]*(?:\s|$)(?!is |was |does|still |now |works)")
# "no" before a noun, unless the noun or the rest of the clause is itself a verdict.
_ABSENCE = re.compile(
    r"no (?!.*\b(?:now|since|any ?more|still|again|this time)\b)"
    r"(?!(?:it|its|that|thats|this|the|they|we|i|you|use|not|do|did|does|wrong|same|in|on|our|my"
    r"|luck|change|good|dice|joy|go|difference|effect|improvement|better|more|longer|help"
    r"|errors?|failures|crash(?:es)?|problems|issues|complaints)\b)[a-z]"
)
_PREDICTION = re.compile(
    r"\b(?:that|this) (?:wo not|will|would|is not going to|is going to)\b"
    r"|\b(?:wo not|will|would)\b.{0,80}\b(?:next|tomorrow|later|future|eventually|someday)\b"
)
_ASSENT = re.compile(
    r"(?:yes|yep|yeah|yup|right|correct|exactly|indeed|good|bingo|of course|spot on)\b(?! ?[a-z])"
    r"|that(?:'s| is| was) it[,!]"
    r"|[^.!?]{0,80}?(?<!not )\b(?:(?:you|that|it)(?:'re|'s| are| were| is| was) (?:\w+ )?(?<!not )"
    r"(?:right|correct)|confirm(?:ed|s)|agree[ds]|match(?:ed|es)|explains|as you said|checks out)\b"
)
_DISSENT = re.compile(
    r"(?:no|nope|nah|not)\b|[^.!?]{0,200}?\b(?:but|not)\b"
    r"|.{0,200}?\b(?:wrong|incorrect|actually|instead|not quite|turn(?:s|ed) out)\b"
)
_CONFIRMATION = re.compile(
    r"\b(?:works|worked"
    r"|(?:is|are|it'?s|be|now) (?:\w+ly |now |all )?(?:working|passing|green|fixed)"
    r"|(?:that|this|it) (?:fixed|solved|did) (?:it|the)"
    r"|that was (?:it|the (?:one|problem|issue|cause))"
    r"|tests? (?:all |now )?pass(?:es|ed)?|green now|(?:was|were) successful)\b"
)
# What stands before those words in a question, a wish, a condition or a denial.
_NOT_YET_SO = re.compile(
    r"\b(?:not|no|never|nothing|only|if|whether|how|why|what|when|until|before|sure|can|could|should"
    r"|would|will|to see|verify|check|validate|confirm|test that|want|need|let'?s|said|used to|i'?m"
    r"|i am|we'?re|we are|still|but|while|which|where|(?:ones?|those|\w+ing) that)\b|[?:]"
)
_BUT_NOT = re.compile(
    r"\?|\b(?:not|before|earlier|yesterday|locally|only|on|by|like|as (?:a|if))\b"
)
_CONFIRMED_CHARS = 80
# Agreeing with an explanation, short of saying that it is right.
_CONCESSION = re.compile(
    r"\b(?:adds up|makes sense|explains? (?:it|that|a lot)|looks like (?:it|that'?s it|you)|figures"
    r"|(?:it|that) (?:holds|checks out|fits|tracks)|(?:it|that) was (?:that|it)|that'?s it"
    r"|you (?:were|are) right|good (?:catch|call))\b"
)
_DEFERRAL = re.compile(
    r"(?:(?:h+m+|ok(?:ay)?|oh|hang on|hold on|wait|brb|(?:one|just a|gimme a) (?:sec|min|mo)\w*"
    r"|(?:let me|lemme|i'?ll|i will|will|going to|gonna) (?:go )?(?:and )?"
    r"(?:check|look|see|try|test|verify|ask|find out)(?: (?:it|that|this|first|now))*"
    r"|checking|trying(?: it| that)?|looking)\b[\s,.!…-]*)+"
)
_CHANGE = re.compile(
    r"\b(?:(?:has |have |it'?s |it |they |that )changed|as of|no longer|out of date|outdated"
    r"|correction|not any ?more|these days|since (?:today|yesterday|last|the (?:update|upgrade))"
    r"|heads up|fyi)\b"
)
_PAUSE = re.compile(r"[,.;:!\n]| - ")
_GO_AHEAD = re.compile(r"(?:yes|yeah|good|of course)\b")
_RESERVATION = re.compile(r"\b(?:not?|if|but)\b|\?")
_OPENS_A_VERDICT = re.compile(r"(?:no|nope|nah|still|that|it|this|why|but|you)\b")
_ABOUT_THE_WORK = re.compile(r"\b(?:your?|that|it|we|our|should|always|never|now|again|did)\b")
_CLAUSE_END = re.compile(r"[,.;:!?。，]\s|\s[-–—]\s|\sbut\s")
# The operator says how it went at the start or the end of what they write.
READ_CHARS = 500
# A question that has less of its wording from the last turn is about something else.
_SHARED_WITH_TASK = 0.15
LIVE = "<live>"

_KINDS = {
    "AHEAD": "will ll would might could should going gonna tomorrow tonight later hope "
    "if unless yet",
    "REQUEST": "add make write create update rename remove delete show give explain run check put "
    "send change move try draft convert list tell translate fix please can also next",
    "QUESTION": "what why how when where which who",
    "HOUSE": "we our ours here",
}
_KIND_OF = {word: kind for kind, listed in _KINDS.items() for word in listed.split()}


def is_hedged(report: str) -> bool:
    return _HEDGE.search(report.lower().replace("’", "'")) is not None


def assents(text: str) -> bool:
    """Whether a text says in so many words that the answer was right."""
    return bool(_ASSENT.match(_plain(text))) and not _DISSENT.match(_plain(text))


def confirms(text: str) -> bool:
    """Whether a text opens by saying outright that the work now works."""
    opening = _plain(text)[:_CONFIRMED_CHARS]
    if not (found := _CONFIRMATION.search(opening)):
        return False
    rest_of_clause = _PAUSE.split(opening[found.end() :])[0]
    return not _NOT_YET_SO.search(opening[: found.start()]) and not _BUT_NOT.search(rest_of_clause)


def agrees_firmly(text: str) -> bool:
    """Whether a text says that the answer was right. A bare "yes" only tells the agent to go on."""
    return assents(text) and not _GO_AHEAD.match(_plain(text))


def concedes(text: str) -> bool:
    """Whether a text opens by granting an explanation, as in "huh, that adds up"."""
    opening = _plain(text)[:_CONFIRMED_CHARS]
    found = _CONCESSION.search(opening)
    return found is not None and not _RESERVATION.search(opening[: found.end() + 1])


def is_deferral(text: str) -> bool:
    """Whether a text only says that the operator will go and check."""
    return len(text) <= _CONFIRMED_CHARS and _DEFERRAL.fullmatch(_plain(text).strip()) is not None


def tells_of_a_change(text: str) -> bool:
    return _CHANGE.search(_plain(text)) is not None


def is_new_question(text: str, task: str, answer: str) -> bool:
    """Whether a text is a question of its own, about another matter than the last turn."""
    own = set(words.terms(text))
    shared = own & set(words.terms(f"{task[:2000]} {answer[-2000:]}"))
    is_verdict = _OPENS_A_VERDICT.match(_plain(text))
    return (
        text.endswith("?")
        and not is_verdict
        and len(shared) < len(own) * _SHARED_WITH_TASK
        and len(own) > 3
    )


def is_request(text: str) -> bool:
    """Whether `text` opens as a request or a question does."""
    first = words.atoms(text)[:2]
    return any(_KIND_OF.get(word) in ("REQUEST", "QUESTION") or word == "now" for word in first)


def is_command(text: str) -> bool:
    return _SLASH_COMMAND.match(text) is not None


def is_observation(text: str) -> bool:
    """Whether a text only says that something is absent, which may be good news, bad or neither."""
    return _is_one_clause(text) and _ABSENCE.match(_plain(text)) is not None


def is_prediction(text: str) -> bool:
    plain = _plain(text)
    return _is_one_clause(text) and "still" not in plain and bool(_PREDICTION.search(plain))


def is_only_a_question(text: str) -> bool:
    """Whether a text is one question that neither judges nor addresses the agent's work."""
    plain = _plain(text).strip()
    clauses = [_words(part) for part in _CLAUSE_END.split(plain)]
    asks = plain.endswith("?") and len(sentences(plain)) == 1 and clauses[-1][:1] != ["why"]
    return (
        asks
        and any(_KIND_OF.get(word) == "QUESTION" for word in clauses[-1][:2])
        and not (_ASSENT.match(plain) or _DISSENT.match(plain) or _ABOUT_THE_WORK.search(plain))
        and not any(map(polarity, clauses))
    )


def prose(message: str) -> str:
    """Return the start and the end of what the operator typed, without what they pasted."""
    text = typed(message)
    half = READ_CHARS // 2
    return text if len(text) <= READ_CHARS else f"{text[:half]}\n{text[-half:]}"


def opening(text: str) -> str:
    return next(iter(sentences(text)), "")


def features(text: str, task: str, answer: str, is_live: bool) -> set[str]:
    """Return the words, pairs of words and cues that the classifier weighs.

    In a live conversation each cue has a second weight, which is fitted on real prompts alone.
    """
    plain = _plain(text)
    tokens = ["^", *map(_token, _words(plain)), "$"]
    found = {*map(" ".join, itertools.pairwise(tokens)), " ".join(tokens[:3])}
    clauses = [clause for part in _CLAUSE_END.split(plain) if (clause := _words(part))]
    for at, clause in enumerate(clauses):
        stems = ["¬" * turned + words.stem(_token(word)) for word, turned in scoped(clause)]
        found.update(stems, (f"1:{stem}" for stem in stems if at == 0))
        found.update(f"<{min(at, 1)} {_KIND_OF[word]}>" for word in clause if word in _KIND_OF)
        found.add(f"<{min(at, 1)} opens {_KIND_OF.get(clause[0])}>")
    leanings = [lean for clause in clauses if (lean := polarity(clause))] or [0]
    found |= {f"<first {leanings[0]}>", f"<last {leanings[-1]}>", f"<all {sorted({*leanings})}>"}
    said, known = set(words.terms(text)), set(words.terms(f"{task[:2000]} {answer[-2000:]}"))
    cues = {
        "opens with a question": opening(text).endswith(("?", "？")),
        f"assent {bool(_ASSENT.match(plain))} dissent {bool(_DISSENT.match(plain))}": True,
        f"{min(len(said & set(words.terms(answer[-2000:]))), 3)} terms of the answer": True,
        "answer asked": answer.rstrip().endswith(("?", "？")),
        "new number": bool(numbers(text) - numbers(f"{task} {answer}")),
        "number differs": bool(numbers(answer) and numbers(text) - numbers(answer)),
        "number agrees": bool(numbers(text) & numbers(answer)),
        f"{min(len(said & known), 3)} terms shared": True,
        f"{min(len(said - known), 6)} terms new": True,
    }
    found |= {f"<{cue}>" for cue, holds in cues.items() if holds}
    live = {LIVE, *(f"{LIVE} {cue}" for cue in found if cue.startswith("<") and cue.endswith(">"))}
    return found | live if is_live else found


def _plain(text: str) -> str:
    return _NEGATION.sub(" not", words.fold(text).replace("’", "'"))


def _words(text: str) -> list[str]:
    unspaced = ("", "") if words.is_plain(text) else (f"[{words.UNSPACED}]|", words.UNSPACED)
    return re.findall(_WORD.format(*unspaced), text)


def _is_one_clause(text: str) -> bool:
    return _CLAUSE_END.search(text.strip()) is None


def _token(word: str) -> str:
    return "0" if word[0].isdigit() else word
