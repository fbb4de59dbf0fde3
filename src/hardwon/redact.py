"""Take secrets out of text, and leave hashes, ids and numbers alone.

A secret is known by its setting (`password=…`, a URL's credentials) or by its issuer's format,
never by looking random: a commit hash looks random too. Every pattern runs in linear time.
"""

import functools
import re
from dataclasses import fields, is_dataclass, replace
from typing import Any

REDACTED = "[REDACTED]"

_SECRET_NAME = (
    r"(?:pass(?:word|wd|phrase|wort)|(?<![a-z])(?<=[_-])(?:pass|pwd|pw)|(?<=;)pwd|secret|token"
    r"|(?:api|access|secret|private|account|signing|encryption|master|licen[cs]e)[_ -]?key"
    r"|secret_key_base|credentials?)"
)
# Quotes may be escaped, as they are inside a transcript's JSON.
_VALUE = (
    r"(?:(?P<quote>\\?[\"'`])(?P<quoted>(?:(?!(?P=quote)).){1,512}+)(?P=quote)"
    r"|\\?[\"'`]?(?P<bare>[^\s\"'`\\,;]++))"
)
_ASSIGNED = re.compile(
    rf"(?P<name>{_SECRET_NAME})(?:\\?[\"'])?"
    r"(?P<link>[ \t]{0,8}(?:=>|:=|[:=：](?!=))[ \t]{0,8}"
    r"|(?: (?:for|of|on) \S{1,40}(?: \S{1,20})?)? (?:is|was|to)(?: now)?:? | )" + _VALUE,
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(
    r"\[REDACTED|[$%<{*(\[]|\.\.\.|(?:~|\.{0,2})/[a-z._]+/|https?://|[A-Z]+(?:_[A-Z]+)+$"
    r"|[A-Za-z_][\w.]*[(\[]|[a-z_]+(?:\.[A-Za-z_]+)+\)?$"
    r"|(?i:none|null|nil|true|false|str|string|required|undefined)\W*$"
)
_IN_CONTEXT = [
    re.compile(pattern)
    for pattern in (
        r"(?P<secret>-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
        r"(?:(?:(?!-----)[\s\S]){0,16384}+-----END [A-Z ]{0,40}-----"
        r"|(?:(?:\s|\\[rn])++[A-Za-z0-9+/=]{16,}+)*+))",
        r"://[^\s:/@]{0,128}:(?P<secret>[^\s/\"]{1,256})@",
        r"(?i)authorization\\?[\"']?[:=] ?\\?[\"']?(?:basic|bearer|token) "
        r"(?P<secret>[\w.~+/=-]{6,})",
        r"(?i)\bbearer (?=[\w.~+/-]{0,64}\d)(?P<secret>[\w.~+/=-]{16,})",
        r"\bcurl [^\n]{0,200}?(?:-u|--user) [\"']?[^\s:]{1,64}:(?P<secret>[^\s\"'\\]+)",
        r"\bmysql\w{0,8} [^\n]{0,200}?(?<= )-p(?P<secret>[^\s\"'\\]+)",
        r"(?i)[?&](?:sig|signature|x-amz-signature|key)=(?P<secret>[\w%+/=-]{20,})",
        r"hooks\.slack\.com/services/(?P<secret>[\w/]{20,})",
    )
]
# Issuers' formats that detect-secrets lacks, or knows only in part.
_ISSUED = re.compile(
    r"(?:(?<![A-Za-z0-9_-])|(?<=\\[nrt]))(?:"
    r"sk-(?=[\w-]{0,80}[A-Z0-9])[\w-]{20,}|[sr]k_(?:live|test)_\w{10,}|whsec_\w{20,}"
    r"|github_pat_\w{20,}|gh[pousr]_\w{20,}|(?:hf|npm|gsk|r8)_[A-Za-z0-9]{30,}|xai-\w{30,}"
    r"|AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}|x(?:ox[a-z]|app)-[\w-]{10,}"
    r"|hardwon_[\w-]{43}|dop_v1_\w{40,}|shp(?:at|ss|ca)_\w{30,}|hvs\.[\w-]{20,}|AGE-SECRET-KEY-\w{20,}"
    r"|eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*)",
    re.ASCII,
)
_LONG_TOKEN = re.compile(r"(?<![\w+:.-])[\w+:.-]{20,}+", re.ASCII)
# The scanner's rules are not all linear, so they see only this much of a token.
_SCANNED_CHARS = 300


def redact(text: str) -> str:
    for pattern in _IN_CONTEXT:
        text = pattern.sub(lambda found: _blank(found, "secret"), text)
    text = _ISSUED.sub(REDACTED, text)
    text = _ASSIGNED.sub(_blank_assigned, text)
    return _LONG_TOKEN.sub(_blank_scanned, text)


def redact_record(value: Any) -> Any:
    """A record, or any nest of lists and dictionaries, with every text in it redacted."""
    if isinstance(value, str):
        return redact(value)
    if isinstance(value, tuple | list):
        return type(value)(map(redact_record, value))
    if isinstance(value, dict):
        return {key: redact_record(item) for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        given = {field.name: getattr(value, field.name) for field in fields(value)}
        return replace(value, **redact_record(given))
    return value


def _blank(found: re.Match[str], group: str) -> str:
    start, end = (at - found.start() for at in found.span(group))
    return found[0][:start] + REDACTED + found[0][end:]


def _blank_assigned(found: re.Match[str]) -> str:
    group = "quoted" if found["quoted"] else "bare"
    value = found[group].rstrip(".!?)")
    if _is_secret(found["name"].lower(), found["link"].strip(), value, group == "quoted"):
        return _blank(found, group)
    # What follows a harmless name may be an assignment of its own: `secret token=…`.
    inner = _ASSIGNED.search(found[group])
    if inner and inner["link"].strip():
        return found[0].replace(inner[0], _blank(inner, "quoted" if inner["quoted"] else "bare"))
    return found[0]


def _is_secret(name: str, link: str, value: str, quoted: bool) -> bool:
    """Tell `password: hunter2` from `password: required`, and `token=f81d…` from `token: 4096`."""
    if not value or _PLACEHOLDER.match(value) or REDACTED in value:
        return False
    is_password = name.startswith("p") and "key" not in name
    has_letter = any(char.isalpha() for char in value)
    mixed = " " not in value and has_letter and any(c.isdigit() or c in "!@#$%^&*+" for c in value)
    if link in {"=", ":", "：", "=>", ":="}:
        return is_password or mixed or len(value) >= (8 if quoted or link == "=" else 20)
    if is_password:
        return (mixed and len(value) >= 6) or (bool(link) and (quoted or value.isdigit()))
    return mixed and len(value) >= (12 if link else 20)


def _blank_scanned(found: re.Match[str]) -> str:
    token = found[0][:_SCANNED_CHARS]
    # Loading the scanner costs 0.15 s, which a dotted name or a commit hash should not.
    if not re.search(r"\d|[A-Z]{12}", token) or not re.search(r"[A-Z]{2}|gl[a-z]+-|-us\d", token):
        return found[0]
    return REDACTED if any(rule.search(token) for rule in _scanner_rules()) else found[0]


@functools.cache
def _scanner_rules() -> list[re.Pattern[str]]:
    from detect_secrets.plugins import (
        aws,
        discord,
        gitlab_token,
        mailchimp,
        pypi_token,
        sendgrid,
        square_oauth,
        telegram_token,
    )

    detectors = (
        aws.AWSKeyDetector,
        discord.DiscordBotTokenDetector,
        gitlab_token.GitLabTokenDetector,
        mailchimp.MailchimpDetector,
        pypi_token.PypiTokenDetector,
        sendgrid.SendGridDetector,
        square_oauth.SquareOAuthDetector,
        telegram_token.TelegramBotTokenDetector,
    )
    return [rule for detector in detectors for rule in detector().denylist]
