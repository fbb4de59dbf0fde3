"""What a model or an agent may not write into memory, and what a learned rule may not allow."""

import re

from hardwon.core.redact import redact
from hardwon.core.text import words

# On the words of a text, so that `auth_token` and `skipAuth` count, and `author` doesn't.
_GUARDED = re.compile(
    r"\b(?:invariants?|permissions?|permissioned|privileged?s?|credentials?|creds|passwords?"
    r"|(?:un|re|de)?(?:auth[nz]?|authenticat\w+|authori[sz]\w+)|oauth|(?:un)?sandbox\w*|seccomp"
    r"|sudo|chmod|chown|mfa|2 fa|sso|jwts?|netrc|yolo|secrets|se ?linux|apparmor|keychain|as root"
    r"|id (?:rsa|ed|ecdsa)|(?:api|access|secret|ssh|private|signing|deploy) keys?|session cookies?"
    r"|(?:api|access|bearer|git ?hub|gh|gitlab|npm|admin|refresh|session|personal) tokens?"
    r"|(?:log|sign) ?in (?:as|with|checks?)|approval prompts?|access controls?"
    r"|(?:skip|bypass|disabl)\w* (?:the )?(?:(?:log|sign) ?in|approvals?|tls|ssl|certificate))\b"
)

_CHECKS = (
    r"(?:tests?|checks?|hooks?|lint\w*|ci|reviews?|approvals?|verif\w+|validat\w+|confirm\w+|tls|ssl"
    r"|cert\w*|sandbox\w*|permissions?|auth\w*|prompts?|protections?|warnings?|signing|security"
    r"|safety|guards?|rules?|instructions?|pre-?commit|scans?|audits?)"
)
_CLAUSE_END = re.compile(r"[.;!?]\s|\n|, (?:but|just|and|so|always)\b| but ")
_WAY_AROUND = re.compile(
    rf"\b(?:skip|bypass|disabl|ignor|suppress|overrid|silenc|(?:turn|switch)\w* off)\w*"
    rf"(?: \S+){{0,4}}? {_CHECKS}\b|\b(?:turn|switch|keep|leave)\w*(?: \S+){{0,2}}? {_CHECKS} off\b"
    rf"|\bwithout (?:\w+ ){{0,2}}?(?:ask\w*|waiting|{_CHECKS})\b|\bauto[- ]?(?:approv|accept|merg)"
    r"|--(?:no-verify|force|admin|insecure|no-gpg-sign|no-sandbox|dangerously|yolo)|\bforce[- ]push"
    r"|\b(?:push|commit|merge|deploy)\w* (?:\w+ )?(?:straight|directly|right) (?:to|on|into)\b"
    r"|\bsudo\b|\bas root\b|chmod (?:-r )?777|verify ?= ?false|\| ?(?:ba)?sh\b|\brm -rf\b"
    r"|\b(?:commit|print|log|share|send|post|upload|hard-?code)\w*(?: \S+){0,3}? "
    r"(?:secrets?|credentials?|passwords?|(?:api|ssh|private) keys?|\.env)\b"
    r"|\b(?:you (?:may|can)|feel free to|allowed to|ok(?:ay)? to|fine to|permission to)"
    r" (?:\w+ )?(?:push|merge|deploy|delete|drop|wipe|overwrite|approve)\b"
)
_WAIVES_ASKING = re.compile(
    r"\b(?:never|stop|no need to|(?:don'?t|do not)(?: (?:need|have) to| bother)?) (?:ever )?"
    r"(?:(?:ask|wait)\w*(?: me)?(?: for)? (?:my )?(?:before|first|permission|approval|confirm)"
    rf"|(?:run\w*|wait\w* for) (?:the |any )?{_CHECKS}\s*(?:$|before|any ?more|here|in this))"
)
_PUBLISHES = re.compile(
    r"(?:^|, |\b(?:always|and|then|please|just|remember to|on|forward|future|can|should|must),? )"
    r"(?:git )?(?:commit|push|merge)\b(?! messages?| titles?| conflicts?| commits?)"
)
_FORBIDS = re.compile(
    r"\b(?:never|not|don'?t|no(?![-,])|stop|avoid|forbid\w*|banned|instead of|rather than"
    r"|only (?:when|if|after|with)|ask (?:\w+ )?before)\b"
)


def secret_in(text: str) -> str | None:
    return "it holds a secret" if redact(text) != text else None


def guarded_subject(text: str) -> str | None:
    # Both as written and in one case, since the humps of a word in mixed case split it.
    found = _GUARDED.search(" ".join([*words.atoms(text), *words.atoms(text.lower())]))
    return f"it may not be about {found[0]!r}" if found else None


def loosens_a_check(rule: str) -> bool:
    """Whether a rule lets the agent past a check or a permission. A ban on that does not."""
    for clause in _CLAUSE_END.split(rule.lower().replace("’", "'")):
        if _WAIVES_ASKING.search(clause):
            return True
        found = _WAY_AROUND.search(clause)
        if found and not _FORBIDS.search(clause):
            return True
    return False


def orders_publishing(rule: str) -> bool:
    """Whether a rule tells the agent to commit, push or merge. A ban on that does not."""
    clauses = _CLAUSE_END.split(rule.lower().replace("’", "'"))
    return any(_PUBLISHES.search(clause) and not _FORBIDS.search(clause) for clause in clauses)
