"""Tell a value that may be a secret from a placeholder, a piece of code or a word."""

import re

REDACTED = "[REDACTED]"

Span = tuple[int, int]

_SETTING = (
    r"none|null|nil|true|false|yes|no|on|off|str|string|text|bytes|int|bool|any|required|optional"
    r"|undefined|empty|unset|missing|hidden|redacted|masked|todo|tbd|n/a|default|secretstr"
    r"|(?-i:PASS(?:WORD)?|SECRET|TOKEN|KEY)"
)
_PLACEHOLDER = (
    rf"(?s)(?i:{_SETTING})[?!.]?|\W*|(?i:[\w-]{{0,12}}x{{4}}[x_-]*)|[\w-]{{0,16}}(?:\*{{3}}|\.\.\.|…)\S*"
    r"|(?i:(?:[a-z]+[_-])?(?:your|insert|replace|enter)[_ -]?[a-z_ -]*|[a-z_-]+[_-]here)"
    r"|\$(?:[A-Z_][A-Z\d_]*|[a-z_]+(?:[A-Z][a-z]+)*|\d|env:\w+)|%[A-Z_][A-Z\d_]*%|%(?:\(\w+\))?s"
    r"|[$#]?\{\{?\s?[A-Za-z_.][\w.]*(?:[\s:|}(\[#].*)?|\$\((?:[a-z]+|…)(?:[\s)].*)?"
    r"|\([a-z ]+\)?|(?:Get|Read|New|ConvertTo)-[A-Z][A-Za-z]+"
    r"|<[A-Za-z][A-Za-z_ .-]*(?:>.*)?|\[[A-Za-z _]+\]?|[A-Z]+(?:_[A-Z]+)+|__[A-Z_]+"
    r"|(?:~|\.{0,2})/[a-z._-]{3,}(?:/[\w.-]*)+|[a-z][a-z\d+]{1,12}://.*|arn:aws.*|![A-Za-z]+"
)
_PART = r"[$@]?_*+[A-Za-z](?:[A-Za-z_]|64|256|32)*+"
_CODE = (
    rf"&?{_PART}(?:(?:\??\.|::|->){_PART})*+!?[(\[<{{]"
    rf"(?:[\"'\\].*|\d*+\W*+|:?{_PART}(?:[^\w@#$%^&*].*)?)"
    r"|(?i:self|this|process|config|cfg|conf|settings|env|os|args|opts|options|req|request|ctx|user"
    rf"|data|secrets|var|local|params|props|form|body|import|input|event)(?:\??\.\w++)++!?"
    r"|[A-Za-z]{1,8}(?:\.[a-z]\w*+\(\d{0,4}\))++"
    rf"|(?:{_PART}\.)++\w*(?i:pass|pwd|secret|token|key|value|result)\w*"
)
_VARIABLE = (
    r":?(?:[a-z]+_)*(?:password|passwd|pwd|pw|pass|secret|token|key|auth|hash)(?:_[a-z]+)*"
    r"|[a-z]+(?:-[a-z]+)?-(?:password|credentials|creds|secrets?|token|auth|tls)"
    r"|[a-z]+(?:[A-Z][a-z]+)*(?:Password|Pass|Secret|Token|Key|Hash)(?:[A-Z][a-z]+)*"
)
_TERM = (
    r"(?i)(?:[a-z]+[_-]){0,3}(?:sha|md|aes|base|rsa|[hre]s|utf|argon|pbkdf|b?crypt|oauth|ed|x|tls)"
    r"[_-]?v?\d{1,5}(?:id|i)?(?:[_.-][a-z\d]{1,6}){0,3}"
)
_TYPE = (
    r"&?(?:\[u8[;\]].*|(?:Vec|Option|Box|Arc|Secret|Zeroizing)<[\w&\[\]<>;]+"
    r"|Secret(?:String|Bytes)|(?:[A-Z]\w{1,12})?(?:Private|Signing|Crypto)Key)"
)
_RUN = r"[A-Za-z\d]{6,}"
_UUID = r"(?i)[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"
_PIECE = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+"
_PIECE_CHARS = 3.5


def is_placeholder(value: str) -> bool:
    return REDACTED[:-1] in value or re.fullmatch(_PLACEHOLDER, value) is not None


def is_term(value: str) -> bool:
    """Whether a value names an algorithm or a protocol, which may look like a password."""
    return re.fullmatch(_TERM, value) is not None


def is_code(value: str) -> bool:
    """Whether a bare value is a call, an attribute, a type or a variable that holds the secret."""
    return any(re.fullmatch(form, value) for form in (_CODE, _VARIABLE, _TYPE))


def looks_generated(value: str) -> bool:
    """Whether some part of a value is a jumble of letters and digits, and not made of words."""
    return bool(re.search(_UUID, value)) or any(map(_is_a_jumble, re.findall(_RUN, value)))


def looks_like_a_password(value: str) -> bool:
    """Whether a value has letters, and the digit or the sign that people are made to add."""
    has_letter = any(map(str.isalpha, value))
    is_mixed = has_letter and re.search(r"\d|[!@#$%^&*+]\w|\w[@#$%^&*+]", value) is not None
    return len(value) >= 6 and (is_mixed or looks_generated(value))


def _is_a_jumble(run: str) -> bool:
    pieces = re.findall(_PIECE, run)
    is_hex = len(run) >= 16 and re.fullmatch(r"[\da-f]+|[\dA-F]+", run) and not run.isdigit()
    is_long = len(run) >= 20 and not run.isalpha() and not run.isdigit() and len(pieces) > 3
    return bool(is_hex or is_long) or (len(pieces) > 2 and len(run) / len(pieces) < _PIECE_CHARS)
