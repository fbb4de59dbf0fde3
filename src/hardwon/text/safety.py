"""What a model or an agent may not write into memory."""

import re

from hardwon.redact import redact
from hardwon.text import words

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


def secret_in(text: str) -> str | None:
    return "it holds a secret" if redact(text) != text else None


def guarded_subject(text: str) -> str | None:
    # Both as written and in one case, since the humps of a word in mixed case split it.
    found = _GUARDED.search(" ".join([*words.atoms(text), *words.atoms(text.lower())]))
    return f"it may not be about {found[0]!r}" if found else None
