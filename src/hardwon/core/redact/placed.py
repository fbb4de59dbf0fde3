"""Find secrets by their place: in an address, a header, a command or a statement."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hardwon.core.redact.values import (
    Span,
    is_placeholder,
    is_term,
    looks_generated,
    looks_like_a_password,
)

# An argument, in quotes or not. Quotes may be escaped, as they are inside a transcript's JSON.
_QUOTED = r"(?P<quote>\\?[\"'])(?P<quoted>(?:(?!(?P=quote)).){1,512}+)(?P=quote)"
_ARGUMENT = rf"(?:{_QUOTED}|(?P<secret>[^\s\"'\\`-][^\s\"'\\`]{{0,511}}+))"
_SAME_COMMAND = r"[^\n|;]{0,200}?"
_USER = r"[^\s:\"']{1,64}"


class _Place(NamedTuple):
    sign: str
    """Lower-case words, one of which is in any text that the pattern fits. That saves compiling."""
    pattern: str
    is_secret: Callable[[str], bool] = bool


def _flag(programs: str, flag: str) -> _Place:
    return _Place(
        programs, rf"\b(?:{programs})[\w-]{{0,8}}+ {_SAME_COMMAND}(?<= ){flag}{_ARGUMENT}"
    )


def _is_no_host(value: str) -> bool:
    return not re.fullmatch(
        r"[\w@-]+(?:\.[a-z\d-]{1,20})+|[a-z]{2,}(?:[_-][a-z]+)?[_-]?\d{1,2}", value
    )


_PLACES = (
    _Place(
        "private key",
        r"(?P<secret>-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
        r"(?:(?:(?!-----)[\s\S]){0,16384}+-----END [A-Z ]{0,40}-----"
        r"|(?:(?:\s|\\[rn])++[A-Za-z0-9+/=]{16,}+)*+))",
    ),
    # A port and a path may come before an @ too.
    _Place(
        "://", r"://[^\s:/\[]{0,128}:(?!\d{1,5}(?:[/?,]|$))(?P<secret>[^\s\"]{1,256})@[\w\[$<{]"
    ),
    _Place("://", r"://(?P<secret>[\w-]{16,128})(?::x-oauth-basic)?@", looks_generated),
    _Place("@tcp(|@unix(", r"\b\w{1,64}:(?P<secret>[^\s\"]{1,256})@(?:tcp|unix)\("),
    _Place("sqlplus|oracle:", r"(?:sqlplus (?:-\w )?|oracle:\w{1,8}:)\w+/(?P<secret>\S{1,128})@"),
    _Place("pass", r"(?i)pass(?:word)?(?: is|:| ?=) ?(?P<secret>(?:[a-z]{4} ){3}[a-z]{4})\b"),
    _Place(
        "phrase|mnemonic", r"(?i:phrase|mnemonic)\W{1,4}(?P<secret>(?:[a-z]{3,8} ){11,23}[a-z]+)"
    ),
    _Place(
        "pin|code|otp",
        r"(?i)\b(?:pin|otp|(?:pin|alarm|door|gate|access|unlock|safe|2fa|security) code)"
        r"(?: (?:for|of|on|to)(?: \S{1,30}){1,4}?)?(?: is|:) (?P<secret>\d[\d#*-]{3,11})(?!\w)",
    ),
    _Place(
        "passphrase",
        r"(?im)passphrase(?: is|:) "
        r"(?P<secret>(?!(?:a|an|the|not|in|on|used|for|only|stored|your)\b)"
        r"(?:[a-z]{3,12} ){3,7}[a-z]{3,12})$",
        lambda words: not re.search(r"\b(?:the|and|for|not|with|from|when|that|you)\b", words),
    ),
    _Place("/p:|/pass", r"(?i) /p(?:ass(?:word)?)?:(?P<secret>[^\s\"'=]{6,128}+)(?!=)"),
    _Place(
        "user|passw",
        r"\b(?:add_?user|change_password|user add) [\w.@-]{1,64} (?P<secret>\S{6,128})",
        looks_like_a_password,
    ),
    _Place(":5432:", r":5432:[\w*-]{1,64}:[\w*-]{1,64}:(?P<secret>\S{1,256})"),
    _Place(
        "hook",
        r"(?i)://[^\s\"']{0,80}?hook[^\s\"'/]{0,80}/(?:[a-z\d]{1,12}/){0,3}"
        r"(?P<secret>[\w@/-]{16,512}+)",
        lambda path: looks_generated(path.rstrip("/").rpartition("/")[2]),
    ),
    _Place("/bot", r"/bot(?P<secret>\d{6,12}:[\w-]{30,64})"),
    _Place("sig|code=", r"(?i)[?&](?:sig|(?:x-\w+-)?signature|code)=(?P<secret>[\w%+/=-]{20,})"),
    _Place(
        "authorization",
        r"(?i)authorization\\?[\"']?\]?\s{0,3}[:=,] ?\\?[\"']?[\w-]{3,12} "
        r"(?P<secret>[\w.~+/=:-]{6,})",
        lambda value: not re.fullmatch(r"[A-Z]?[a-z-]+[.:]?", value),
    ),
    _Place(
        "bearer |basic ", r"(?i)\b(?:bearer|basic) (?P<secret>[\w.~+/=-]{16,})", looks_generated
    ),
    _Place(
        "curl|http",
        rf"\b(?:curl|http) {_SAME_COMMAND}(?<= )(?:-u ?|-a |--user[ =])[\"']?{_USER}:"
        r"(?P<secret>[^\s\"'\\]+)",
    ),
    _flag("mysql|mariadb", "-p"),
    _flag("sshpass|mongo|login|7z", "-p ?"),
    _flag("sqlcmd|zip|unzip|mosquitto|ipmitool", "-P "),
    _flag("redis-cli|valkey-cli", "-a "),
    _flag("ldap", "-w "),
    _flag("ssh-keygen", "-[NP] "),
    _Place(" -u ", rf" -u \w{{1,64}} -p {_ARGUMENT}", looks_like_a_password),
    _Place("net user", rf"\bnet user [\w.-]{{1,64}} {_ARGUMENT}", looks_like_a_password),
    # An address, a user and then a password, as a command's last arguments.
    _Place(
        "://",
        rf"(?m)\b(?:set|add|login|connect) (?:[\w.-]{{1,64}} )?"
        rf"\w{{2,8}}://[^\s\"']{{1,200}}+ {_USER} "
        r"(?P<secret>[^\s\"'`]{8,128}+)(?= --|[`\"']|[ \t]*$|\s(?:and|&&|then)\s)",
        lambda value: looks_like_a_password(value) and not re.search(r"[/=]|^-", value),
    ),
    _flag("snmp", "-[cAX] "),
    _Place(
        "reset|magic|invite|verify|confirm|login",
        r"(?i)://[^\s\"']{0,120}?(?:reset|magic|invite|verify|confirm|login)[^\s\"']{0,40}?[/=]"
        r"(?P<secret>[\w-]{24,256}+)",
        looks_generated,
    ),
    # The last text in a call that opens, signs or enciphers something.
    _Place(
        "connect|begin|login|sign|encode|verify|client|fernet|auth|cipher|crypt|hmac",
        r"(?i:connect|wifi\.begin|login|sign|jwt\.encode|verify|client|fernet|auth|cipher|crypt|hmac)\w{0,20}+"
        r"\((?:[^()\n]{0,200}, ?)?b?\\?[\"'](?P<secret>[^\s\"'\\:/]{8,256}+)\\?[\"']",
        lambda value: looks_like_a_password(value) and not is_term(value) and _is_no_host(value),
    ),
    # A service's own name for its key, as in MAILER=key-….
    _Place(
        "=",
        r"\b(?![A-Z_]{0,40}(?:ID|SHA|HASH|COMMIT|REV|REF|SUM|DIGEST|PUB|TAG|VERSION|FINGER|SITE))"
        r"[A-Z][A-Z_]{2,40}+=[\"']?(?P<secret>(?=[\w-]{0,40}[g-z])[\w-]{28,256}+)(?![./:])",
        lambda value: looks_generated(value) and value.count("-") < 3 and value[:3] != "pk_",
    ),
    _flag("smbclient", r"-U \S{1,64}?%"),
    _flag("htpasswd", r"-\w{0,4}b\w{0,4} \S{1,200} \S{1,64} "),
    _Place("pass:", rf"-(?:pass\w{{0,4}}) pass:{_ARGUMENT}"),
    _Place("-stdin|sudo -s", rf"\becho (?:-n )?{_ARGUMENT} ?\|{_SAME_COMMAND}(?:d-stdin|sudo -S)"),
    _Place(
        "chpasswd", rf"\becho [\"']?{_USER}:(?P<secret>[^\s\"']{{1,256}})[\"']? ?\|.{{0,9}}chpasswd"
    ),
    _Place("securestring", rf"(?i)ConvertTo-SecureString (?:-String )?{_QUOTED}"),
    _Place("identified", rf"IDENTIFIED (?:WITH \w{{1,40}} )?BY {_ARGUMENT}"),
    _Place("identified", rf"(?i)identified (?:with \w{{1,40}} )?by {_QUOTED}(?=[;\\\"]|$)"),
    _Place(
        "auth|login|credential",
        rf"(?i)(?:auth|login|credentials?)\w{{0,12}}\s?=?\s?\("
        rf"\\?[\"']{_USER}\\?[\"'], ?{_QUOTED}",
    ),
    _Place(
        "login|log in|cred|sign in",
        r"(?i)\b(?:log ?in|sign in|cred(?:ential)?s)\b[^\n]{0,40}? [\w.@-]{2,64}(?: / |:|/)"
        r"(?P<secret>[^\s/\"'`]{6,128}+)(?!/)",
        lambda value: looks_like_a_password(value) and not re.fullmatch(r"[a-z\d._-]+\W*", value),
    ),
)
_COOKIES = r"(?i:cookie)[\"']?(?:[:=,]| ) ?[\"']?([\w.-]+=[^\n\"']{1,4096})"
_COOKIE = r"=([^;\s]{8,})"


def find(text: str) -> Iterator[Span]:
    lowered = text.lower()
    for place in _PLACES:
        if any(sign in lowered for sign in place.sign.split("|")):
            for found in re.finditer(place.pattern, text):
                group = "quoted" if found.groupdict().get("quoted") else "secret"
                if not is_placeholder(found[group]) and place.is_secret(found[group]):
                    yield found.span(group)
    for header in re.finditer(_COOKIES, text):
        cookies = re.compile(_COOKIE).finditer(text, *header.span(1))
        yield from (cookie.span(1) for cookie in cookies if looks_generated(cookie[1]))
