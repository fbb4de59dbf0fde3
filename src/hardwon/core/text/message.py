"""Separate what the operator typed from what a host put around it."""

import re
from collections.abc import Sequence

from hardwon.core.choices import RecallMode, SkipReason
from hardwon.core.text import words
from hardwon.core.text.fence import DELIVERED, without_blocks

_LOG_LEVEL = r"(?i:error|err|warn|warning|fatal|critical|fail|failed|panic|exception|info|debug)\b"
HEADER_PATTERNS = (
    # A status line is one bracket or more, alone on the line. Not a log level, JSON or a list.
    rf"(?:\[(?!\s*{_LOG_LEVEL}|\s*[\"'{{\[\]]|\s*(?:true|false|null)\b|[-+\d\s.,eE]*\])"
    r"[^\[\]]*+\]\s*)++",
    r"\[?(?:…|\.\.\.)\s*\(?\+?\d[\d,]* more (?:line\(s\)|lines?)(?: not shown)?\)?\.?\]?",
)

_HOST_TAGS = (
    "system-reminder|task-notification|command-(?:name|message|args)|ide_[a-z_]+"
    "|local-command-[a-z]+|bash-(?:input|stdout|stderr)|scheduled-task|teammate-message"
    "|cross-session-message|environment_context|session_context|hook_context|user_instructions"
    "|hook_prompt"
    "|turn_aborted|user_shell_command|subagent_notification|state_snapshot|user-prompt-submit-hook|skill"
    # What any wrapper calls its own additions, such as <system_instruction> or <repo-context>.
    "|(?i:system|(?:system|developer)[_-][a-z_-]{1,30}"
    "|[a-z_-]{1,30}[_-](?:instructions?|context|reminders?|notifications?|preamble))"
)
# A message that opens with one of these is the host's to its end, where it adds advice untagged.
_HOST_NOTICE = r"\s*<(?:[a-z_-]{1,30}[_-]notification|scheduled-task)[ >]"
_ATTACHED_FILES = "--- Content from referenced files ---"
_HOST_PROSE = (
    r"Base directory for this skill:|This session is being continued from a previous"
    r"|Caveat: The messages below were generated|\[SYSTEM NOTIFICATION|Stop hook feedback:"
    r"|# AGENTS\.md instructions|System: (?:Please continue|Potential loop detected)"
    r"|\[Request interrupted by user|Implement the following plan:\s*\n|Tool loaded\.$"
    r"|---\s*\nname: .*\ndescription:"
)
_ACKNOWLEDGEMENT = (
    r"(?:(?:ok(?:ay)?|kk?|thanks?(?: you)?(?: a lot| (?:so|very) much)?|many thanks|thx|ty|cheers"
    r"|got it|noted|understood|sure|yes|yeah|yep|yup|y|no|nope|please|cool|great|nice|good|fine"
    r"|perfect|awesome|alright|right|sounds good|will do|go ahead|go on|continue|proceed|do it|lgtm"
    r"|danke|merci|gracias|спасибо|谢谢|好的|ありがとう) )+"
)
_APPROVING_SIGNS = r"(?:[\s.!👍👌🙏✅🙂😊\ufe0f\U0001f3fb-\U0001f3ff]|\+1)+"


def own_words(message: str, header_patterns: Sequence[str] = HEADER_PATTERNS) -> str:
    """Strip a message of what hardwon or a host added: tagged blocks, files and headers."""
    if re.match(_HOST_NOTICE, message):
        return ""
    message = message.partition(_ATTACHED_FILES)[0]
    lines = without_blocks(message, f"{DELIVERED}|{_HOST_TAGS}").strip().split("\n")
    rules = [re.compile(pattern) for pattern in header_patterns]

    def is_header(line: str) -> bool:
        return not line.strip() or any(rule.fullmatch(line.strip()) for rule in rules)

    start = next((at for at, line in enumerate(lines) if not is_header(line)), len(lines))
    # After the operator's text, a bracketed line is theirs too: only a trailing-off line goes.
    cut_off = start < len(lines) and is_header(lines[-1]) and re.match(r"\W*(…|\.\.\.)", lines[-1])
    return "\n".join(lines[start : -1 if cut_off else None]).strip()


def is_host_prose(message: str) -> bool:
    """Whether a host wrote a whole message, with no tag to show that."""
    return re.match(_HOST_PROSE, message.lstrip()) is not None


def is_acknowledgement(text: str) -> bool:
    if len(text) > 60 or "?" in text:
        return False
    spoken = "".join(f"{atom} " for atom in words.atoms(text))
    return bool(re.fullmatch(_ACKNOWLEDGEMENT, spoken) or re.fullmatch(_APPROVING_SIGNS, text))


def skip_reason(message: str, text: str, mode: RecallMode) -> SkipReason | None:
    """Return why a message is not looked up, given the operator's own `text` in it."""
    if mode == "off":
        return "off"
    if not text:
        return "header-only" if message.strip() else "empty"
    return "acknowledgement" if is_acknowledgement(text) else None
