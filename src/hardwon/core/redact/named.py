"""Find secrets by a telling word in the name that they are given to."""

import functools
import re
from collections.abc import Iterator
from enum import Enum, auto

from hardwon.core.redact.values import (
    Span,
    is_code,
    is_placeholder,
    is_term,
    looks_generated,
    looks_like_a_password,
)

_TELLING = r"(?i)pass|pw|secret|token|key|auth|cred|salt|pepper|sess|pat\b|psk|pin\b|seed"
_NAME_CHARS = 64
_NAME_START = r"(?:--?)?(?:[\w.-]*+|(?i:(?:api|access|secret|licen[cs]e|2fa|t?otp) )\w*+)\Z"
_NAME_END = rf"[\w-]{{0,{_NAME_CHARS}}}+(?: (?i:key|token)\b)?(?: \d\d?(?=:))?"
_WORD = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])"

_PASSWORD = (
    r"pass(?:word|wd|wort|phrase|code)s?$|(?<=\w )(?:pwd|pw)$|\bpsk$"
    r"|\w\wpwd?$|^pw$"
)
_SECRET = (
    r"secret$|(?:api|access|secret|private|account|signing|encryption|master|licen[cs]e) ?key$"
    r"|(?:api|access|auth|refresh|bearer|session|bot) ?token$"
    r"|\b(?:db|user|admin|root|smtp|mail|ftp|sql|pg|require|store|key|master|redis|wifi) ?pass$"
    r"|^pwd$|^masterauth$|(?:otp|fa) seed$"
)
_MAY_BE_SECRET = (
    r"(?:token|(?<!mon)(?<!hot)key|(?<!o)auth|authorization|credential|cred)s?$"
    r"|\b(?:pass|salt|pepper|pat|pin)$|sessid$"
)
# The name is of something about a secret, or of a key that opens nothing.
_ABOUT_IT = (
    r"\b(?:ids?|name|file|path|dir|url|uri|host|port|type|kind|len|length|size|count|limit|ttl|age"
    r"|expir\w+|timeout|lifetime|header|field|var|mode|method|provider|algorithm|alg|prefix|user"
    r"|username|endpoint|version|policy|reset|label|arn|ref|format|enabled|required|min|max|hint"
    r"|fingerprint|input|placeholder|error|message|pattern|regex|re|strength|manager|stdin|at|used"
    r"|backend|mechanism|contract|address|store|source|scheme|strategy|scope|region|rotation"
    r"|hasher|encoder|rules?|validat\w+|link|page|form|attempts|rounds|last|changed|recv|days|minutes|seconds)\b"
)
_OPENS_NOTHING = (
    r"\b(?:primary|foreign|sort|cache|partition|public|pub|publishable|row|idempotency|object|s"
    r"|lookup|shard|host|unique|dedupe?|issue|project|page|next|continuation|render|eos|bos"
    r"|pad|gpg|site|recv|send)(?: \w+)? ?(?:key|token|pass)"
)

_COLOUR = r"(?:(?:\x1b|\\(?:u001b|x1b|033|e))\[[\d;]{0,16}m)"
_DECOR = rf"(?:{_COLOUR}|[*`]{{1,2}}(?=\s|[:=|]|\x1b)|[ \t]){{0,64}}+"
_WRAPPER = r"(?:String::from|Secret\w{0,6}(?:::new)?|Some|(?:\[\])?bytes?|str(?:ing)?|Buffer\.from)"
_LINK = (
    rf"(?:\\?[\"']\]?|\])?{_DECOR}(?:"
    r"(?P<sign>(?::\s?[\w\[\]|.&<>?' ]{1,24}?|(?<= )string) =(?= )"
    r"|=>|->|→|:=|\?=|[:=：](?![=:])|\|(?= )|(?<! )>)"
    rf"{_DECOR}(?:[|>][+-]?\r?\n[ \t]{{1,32}}|(?:new )?{_WRAPPER}\((?=b?[\"']))?"
    r"|(?P<pair></key>\s{0,32}<string>|,?\s{0,32}\\?[\"']?[Vv]alue\\?[\"']?\s?[:=] ?)"
    r"|(?P<argument>(?:(?<=[\"']), ?|(?<=\w)\(|\)? ?(?:\|\||\?\?|\?:|or) )(?=\\?[\"']))"
    r"|(?P<aside>(?:(?:is [a-z]{3,12}ed )?(?:for|on|of|to) (?:[\w.@-]{1,40}+ ?){1,4}"
    r"|\([^()\n]{1,30}\)): )"
    r"|(?P<verb>(?:(?:for|of|on|to) (?:\S{1,40} ){1,3}?)?"
    r"(?:is|was|to|should be|es|est|ist|,? ?it's|(?<=')s)"
    r"(?: now| actually| just| still)?:? )"
    r"|(?<=[ \t]))"
)
_QUOTED = r"[bru]?(?P<quote>\\?[\"'`])(?P<value>(?:(?!(?P=quote)).){0,4096}+)(?P=quote)"
# It ends at a space, at a closing tag or quote, or where a connection string's next field starts.
_BARE = (
    r"\\?[\"'`]?(?P<value>(?:(?!\\[nrt\"]|\\u001b|</\w|[\"'`](?:\W|$)|[;&,][A-Za-z_ ]{2,30}=)"
    r"[^\s\x1b]){1,4096}+)"
)
# A flag, an object, another field, or what follows a quote that closed around the name.
_NO_VALUE = r'--|[\s,)]|[{\[(]["`]|//|[a-z_]+=\w'
# Words run together, where an English one this long would have one of these endings.
_JOINED = r"(?:[a-z]{13,}|[a-z]{3,}(?:-[a-z]{3,}){2,})(?<!ed|ly|al|ic)(?<!ing|ble|ion|ive|ent|ous)"
_DECLARES = r"(?:\bENV|#define|\bsetx) $"
# A settings file gives these their values after a space.
_DIRECTIVES = ("requirepass", "masterauth", "rootpw", "bindpw", "auth_pass")
_NAMES_A_SECRET = r"(?:arn:aws\S{1,60}:|git config (?:--\w+ )?|\{\{-? ?)$"
_MORE_WORDS = r"[,.]? [A-Za-z(>—]"
# Under a line of short headings, between bars, commas or tabs.
_TABLE = (
    r"(?m)^\|?[\w .-]{1,40}+(?P<sign>[|,;\t])[\w .|,;\t-]{1,400}+\r?\n(?:.{0,200}?(?P=sign).*\n?)++"
)
_SHORTEST, _LONG_WORD = 8, 16


class Kind(Enum):
    PASSWORD = auto()
    """Any value is one."""
    SECRET = auto()
    """Any value is one, unless it is short."""
    UNSURE = auto()
    """A value is one if it looks it."""


def find(text: str) -> Iterator[Span]:
    read_to = 0
    for telling in re.finditer(_TELLING, text):
        if telling.start() < read_to:
            continue
        before = text[max(read_to, telling.start() - _NAME_CHARS) : telling.start()]
        start = telling.start() - len(_matched(re.search(_NAME_START, before)))
        read_to = telling.end() + len(_matched(re.compile(_NAME_END).match(text, telling.end())))
        name = text[start:read_to]
        if re.compile(_NAMES_A_SECRET).search(text, max(0, start - 2 * _NAME_CHARS), start):
            continue
        if not (kind := kind_of(name)) or not (link := re.compile(_LINK).match(text, read_to)):
            continue
        if value := re.compile(_QUOTED).match(text, link.end()) or re.compile(_BARE).match(
            text, link.end()
        ):
            yield from _if_secret(name, kind, link, value)
            # A short value may be a name itself, as in "secret token=…". A long one is read once.
            is_long = not _is_quoted(value) and len(value[0]) > 2 * _NAME_CHARS
            read_to = value.end() if is_long else read_to
    if read_to:
        yield from (span for table in re.finditer(_TABLE, text) for span in _in_columns(table))


@functools.lru_cache(maxsize=1024)
def kind_of(name: str) -> Kind | None:
    """Return the kind of secret that a variable's name suggests, by its surest telling word."""
    if name == "PASS":  # a test's verdict
        return None
    words = [word.lower() for word in re.findall(_WORD, name)]
    starts = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(len(words), 0, -1)]
    telling = [start for start, rest in starts if not re.search(_ABOUT_IT, rest)]
    if any(map(re.compile(_PASSWORD).search, telling)):
        return Kind.PASSWORD
    if any(map(re.compile(_SECRET).search, telling)):
        return Kind.SECRET
    is_unsure = any(map(re.compile(_MAY_BE_SECRET).search, telling))
    return Kind.UNSURE if is_unsure and not re.search(_OPENS_NOTHING, " ".join(words)) else None


def _if_secret(name: str, kind: Kind, link: re.Match[str], found: re.Match[str]) -> Iterator[Span]:
    is_quoted, is_flag = _is_quoted(found), name.startswith("-")
    value = found["value"] if is_quoted else _trimmed(found["value"])
    start, end = found.start("value"), found.start("value") + len(value)
    if is_placeholder(value) or is_term(value) or re.match(_NO_VALUE, value):
        return
    if not is_quoted and is_code(value):
        return
    is_prose = (
        not is_quoted and "=" not in link[0] and re.compile(_MORE_WORDS).match(found.string, end)
    )
    before = link.start() - len(name)
    is_declared = re.compile(_DECLARES).search(found.string, max(0, before - 9), before)
    is_set = name in _DIRECTIVES and (looks_like_a_password(value) or not is_prose)
    if (
        is_flag
        or is_declared
        or is_set
        or (link.lastgroup in ("sign", "pair", "argument") and not is_prose)
    ):
        is_secret = _is_assigned_secret(kind, name, value, link.lastgroup == "argument")
    else:
        is_secret = _is_told_secret(kind, value, bool(link.lastgroup), is_quoted)
    if is_secret:
        yield start, end


def _is_assigned_secret(kind: Kind, name: str, value: str, is_argument: bool) -> bool:
    is_sentence = (
        value.count(" ") > 1 and value.lstrip('"')[0].isupper() and not looks_generated(value)
    )
    if is_sentence or (is_argument and not looks_like_a_password(value)):
        return False
    if kind is Kind.PASSWORD:
        return value.lower() != name.lower()
    if kind is Kind.SECRET:
        return looks_like_a_password(value) or (len(value) >= _SHORTEST and not value.isdigit())
    is_one_long_word = value.isalnum() and len(value) >= _LONG_WORD and name.isupper()
    is_chosen = looks_like_a_password(value) and not re.fullmatch(r"[a-z\d._:/{}, -]+", value)
    if re.search(r"(?i)pin$", name):
        return value.isdigit() and len(value) > 3
    is_chosen |= "pass" in name.lower() and re.fullmatch(r"[a-z]{5,}\d+", value) is not None
    is_of_a_password = re.search(r"(?i)pass|auth|cred", name) or name.isupper()
    return len(value) >= _SHORTEST and bool(
        looks_generated(value) or is_one_long_word or (is_chosen and is_of_a_password)
    )


def _is_told_secret(kind: Kind, value: str, has_link: bool, is_quoted: bool) -> bool:
    """Whether a value in a sentence is a secret. Most of what follows "the password is" is not."""
    if kind is Kind.PASSWORD:
        is_marked = (
            is_quoted or (value.isdigit() and len(value) > 3) or re.fullmatch(_JOINED, value)
        )
        is_set_off = has_link or is_quoted or _is_no_term(value)
        return bool(has_link and is_marked) or (looks_like_a_password(value) and is_set_off)
    shortest = _SHORTEST if has_link and kind is Kind.SECRET else _LONG_WORD
    return len(value) >= shortest and " " not in value and looks_generated(value)


def _is_no_term(value: str) -> bool:
    """Whether a value is no technical term, as `argon2id` is in "password argon2id"."""
    return looks_generated(value) or not re.fullmatch(r"[a-z\d.:/_-]+", value)


def _trimmed(value: str) -> str:
    """Strip from a value the punctuation of the code or the sentence around it."""
    value = value.rstrip(",;.")
    while value and (opener := {")": "(", "]": "[", "}": "{"}.get(value[-1])):
        if value.count(opener) >= value.count(value[-1]) or len(value) > _NAME_CHARS * 4:
            break
        value = value[:-1].rstrip(",;.")
    return value


def _in_columns(table: re.Match[str]) -> Iterator[Span]:
    """Yield the cells under a telling heading."""
    head, *rows = re.finditer(r".+", table[0])
    kinds = [kind_of(heading) for heading in head[0].split(table["sign"])]
    for row in rows if any(kinds) else ():
        at = table.start() + row.start()
        for kind, cell in zip(kinds, row[0].split(table["sign"]), strict=False):
            value = cell.strip(' `"\r')
            is_marked = looks_generated(value) and len(value) >= _LONG_WORD
            is_password = kind is not Kind.UNSURE and looks_like_a_password(value)
            is_value = " " not in value and not is_placeholder(value)
            if kind and is_value and (is_marked or is_password):
                yield at + cell.index(value), at + cell.index(value) + len(value)
            at += len(cell) + 1


def _is_quoted(value: re.Match[str]) -> bool:
    return "quote" in value.groupdict()


def _matched(found: re.Match[str] | None) -> str:
    return found[0] if found else ""
