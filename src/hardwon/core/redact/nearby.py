"""Find a secret that stands near a word for one, with no link to show that it is the value."""

import re
from collections.abc import Iterator

from hardwon.core.redact.values import Span, is_code, is_placeholder, is_term, looks_generated

_PASSWORD_WORD = (
    r"(?i)pass(?:w|phrase|code)|(?<![a-z])(?:pwd?|creds?|credentials"
    r"|(?:log|sign)(?:ged|ed)? ?(?:in|on)|senha)(?![a-z])"
    r"|contrase[nñ]a|mot de passe|kennwort|wachtwoord|парол|密码|パスワード|/user:|community "
)
_KEY_WORD = (
    r"(?im)secret|(?:api|access|auth|admin|deploy|licen[cs]e|signing|bot"
    r"|private|shared|encryption)[ _-]?(?:key|token)"
    r"|\b(?:the|my|this|new|a|our) (?:\w+ )?(?<!public )(?<!cache )(?<!page )(?:key|token)\b"
    r"|jwt\.(?:sign|encode|verify)|hmac|(?:recovery|backup) code| key (?=\w+$)"
)
_NEAR = 80
_WORD = r"(?a)(?<![^\s\"'`(,:=])[\w!@#$%^&*+~?-]{8,128}+(?![^\s\"'`),;.]|\.\w)"
# A word with the digits or the signs that people are made to add.
_CHOSEN = (
    r"(?=.*[A-Za-z]{3})(?=.*\d)(?=.*\w[!@#$%^&*]\w|.*\d[!#$%*]$).*"
    r"|(?=.*\d)[A-Za-z\d]{4}(?:-[A-Za-z\d]{4}){2,5}|[A-Za-z]{6,}+(?:_[A-Z]\w+?)?\d{2,4}"
    r"|[A-Za-z]+(?:[03-5][a-z]+[A-Za-z]*){1,4}\d+[!?]?|[A-Z][a-z]{3,}+[0-4][A-Z][a-z]{3,}+"
    r"|(?:[a-z\d]{4,5}-){2,7}(?=.{0,4}\d)[a-z\d]{4,5}"
)
_HYPHENATED = r"-[a-z]{3,}(?:-|$)"
_ID = r"(?i)[\da-f]{7,12}|[\da-f]{40}|[\da-f-]{36}|[a-z]{2,8}_\w{8,27}"
_NAMES_AN_ID = (
    r"(?i)(?:id|commit|sha\d*|hash|version|fingerprint|arn|name|cache.?key)\W{0,4}(?:is )?$"
)
# Upper and lower case, a digit and a sign: no hash, id or name has them all.
_STRONG = (
    r"(?<![^\s\"'`])(?=[^\s\"'`]{0,40}\w[!$%^&*]\w|[^\s\"'`]{0,40}[a-z]\d[a-z]{2,20}!)"
    r"(?=[\w!@#$%^&*-]{0,40}[A-Z])(?=[\w!@#$%^&*-]{0,40}[a-z])(?=[\w!@#$%^&*-]{0,40}\d)"
    r"[A-Za-z\d][A-Za-z\d!@#$%^&*]{7,40}+(?![^\s\"'`])"
)
# Digits that stand for letters inside a word, as they don't in Base64Url, K8s or Log4j.
_LEET = (
    r"(?<![^\s\"'`:=])(?=[a-z\d]{0,30}[A-Z])"
    r"[A-Za-z]{1,20}?[a-z][0134][a-z]{2}[A-Za-z\d]{0,20}+[!?]?(?![^\s\"'`,)])"
)
# A hash is hexadecimal or has its name before it, and an id has its name or its prefix.
_BARE_KEY = r"(?<![^\s\"'`>])(?:0x[\da-f]{64}(?=.{0,40}private)|[A-Za-z\d]{24,64})(?![^\s\"'`,)<])"
_ABOUT_AN_ID = (
    r"(?i)\b\w*(?:ids?|sha\d*|hash|sum|digest|pub\w*|print|nonce|cursor|etag|address|wallet|cid"
    r"|site\w*|base64|ssh-\w+|commit|rev\w*|token|key|state|challenge|name|slug)\b.*$"
)
_IN_CODE = r"%2|\$\d+$"


def find(text: str) -> Iterator[Span]:
    yield from (
        found.span() for found in re.finditer(_STRONG, text) if not re.search(_IN_CODE, found[0])
    )
    yield from (
        x.span() for x in re.finditer(_LEET, text) if len(x[0]) > 7 and not looks_generated(x[0])
    )
    for found in re.finditer(_BARE_KEY, text):
        before = text[max(0, found.start() - _NEAR // 2) : found.start()]
        if _is_a_key(found[0]) and not re.search(_ABOUT_AN_ID, before):
            yield found.span()
    for telling, is_password in ((_PASSWORD_WORD, True), (_KEY_WORD, False)):
        for start, end in _stretches(telling, text):
            for word in re.compile(_WORD).finditer(text, start, end + 128):
                is_named_id = re.compile(_NAMES_AN_ID).search(
                    text, max(0, word.start() - 16), word.start()
                )
                if word.start() < end and not is_named_id and _is_secret(word[0], is_password):
                    yield word.span()


def _is_a_key(word: str) -> bool:
    """Whether a word looks like a key: its case changes at random, and not once for each word."""
    changes = len(re.findall(r"[a-z][A-Z\d]|\d[A-Za-z]|[A-Z]\d", word))
    is_mixed = not word.islower() and not word.isupper() and not word.isalpha()
    return (word.startswith("0x") and len(word) > 64) or (is_mixed and changes >= len(word) / 3)


def _stretches(telling: str, text: str) -> Iterator[Span]:
    """Yield what is near each telling word on its own line. No character is in two."""
    done = 0
    for found in re.finditer(telling, text):
        start = max(done, found.start() - _NEAR)
        start = max(start, text.rfind("\n", start, found.start()))
        line_end = text.find("\n", found.end(), found.end() + _NEAR)
        done = line_end if line_end >= 0 else found.end() + _NEAR
        yield start, done


def _is_secret(word: str, is_password: bool) -> bool:
    if is_placeholder(word) or is_code(word) or is_term(word) or re.fullmatch(_ID, word):
        return False
    is_jumble = (
        looks_generated(word) and any(map(str.isdigit, word)) and not re.search(_HYPHENATED, word)
    )
    is_long = len(word) >= (10 if is_password or (word.isalnum() and not word.islower()) else 16)
    return re.fullmatch(_CHOSEN, word) is not None or (is_jumble and is_long)
