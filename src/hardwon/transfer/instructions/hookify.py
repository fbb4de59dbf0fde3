"""Read a rule file of the hookify plugin as a guard. No model is needed."""

import re
from collections.abc import Mapping, Sequence

from hardwon.core.choices import Action
from hardwon.core.errors import InputError
from hardwon.core.records import Guard, StatedRule, Statement
from hardwon.guards.triggers import checked_guard, parse_triggers
from hardwon.rules.instruction_files import InstructionFile, text_of
from hardwon.transfer.registers.document import split_front_matter

# The kind of term that tests each of hookify's fields.
_KINDS = {
    "command": "input",
    "file_path": "file",
    **dict.fromkeys(("new_text", "new_string", "content"), "text"),
}
_TEXT_OPERATORS = {
    "contains": "{}",
    "equals": r"\A{}\Z",
    "starts_with": r"\A{}",
    "ends_with": r"{}\Z",
    "not_contains": r"\A(?=.)(?![\s\S]*{})",
}
_ANYTHING = (".*", ".+", "^")

Condition = tuple[str, str, str]
"""A field, an operator and a pattern."""


def read_hookify(file: InstructionFile, is_named: bool, notes: list[str]) -> StatedRule:
    """Return a file's rule. If its guard can't be carried over, a note says why."""
    front, body = split_front_matter(text_of(file), file.path)
    if not front and not body.strip():
        raise InputError(f"{file.name} is empty.")
    line = len(body) - len(body.lstrip("\n")) + 1
    text = body.strip() or str(front.get("name") or file.name)
    stated = Statement(
        file=file.name, line=line, quote=text, is_personal=True, is_accepted=is_named
    )
    guard = None
    try:
        guard = checked_guard(_guard(front))
    except InputError as error:
        notes.append(f"{file.name} has no guard here: {error}")
    is_off = str(front.get("enabled")).lower() in ("false", "no", "off")
    notes += [f"{file.name} is not enabled, so it came in retired."] * is_off
    return StatedRule(text=text, stated=stated, target="brief-note", guard=guard, is_retired=is_off)


def _guard(front: Mapping[str, object]) -> Guard:
    event, conditions = str(front.get("event", "all")), _conditions(front)
    if event == "prompt" or not conditions:
        raise InputError("a guard is about a call or a turn's end, and needs a pattern.")
    tests = [one for one in conditions if one[1:] not in (("regex_match", x) for x in _ANYTHING)]
    if event == "stop":
        return Guard(parse_triggers(["finish"]), needs=tuple(map(_need, tests)) or ("reread",))
    patterns: dict[str, list[str]] = {}
    for field, operator, pattern in tests:
        if field not in _KINDS:
            raise InputError(f"no guard can test the field {field!r}.")
        patterns.setdefault(_KINDS[field], []).append(_regex(operator, pattern))
    terms = {kind: f"{kind}:{_all_of(each)}" for kind, each in patterns.items()}
    tools = [f"tool:{name}" for name in str(front.get("tool_matcher", "")).split("|") if name]
    usual = ["tool:bash"] if event == "bash" or "input" in terms else ["path:**"]
    triggers = [terms.pop("text")] if "text" in terms else tools or usual
    action: Action = "block" if front.get("action") == "block" else "remind"
    return Guard(parse_triggers(triggers), action, tuple(terms.values()))


def _conditions(front: Mapping[str, object]) -> list[Condition]:
    listed = front.get("conditions")
    given = [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []
    if given:
        return [
            (str(x.get("field")), str(x.get("operator", "regex_match")), str(x.get("pattern", "")))
            for x in given
        ]
    field = "command" if front.get("event") == "bash" else "content"
    return [(field, "regex_match", str(front["pattern"]))] if front.get("pattern") else []


def _need(condition: Condition) -> str:
    if condition[:2] != ("transcript", "not_contains"):
        raise InputError("at a turn's end, a guard can only ask whether a command has run.")
    return f"ran:{condition[2]}"


def _regex(operator: str, pattern: str) -> str:
    if operator == "regex_match":  # hookify ignores case
        return f"(?i:{pattern.removeprefix('(?i)')})"
    if operator not in _TEXT_OPERATORS:
        raise InputError(f"it has the unknown operator {operator!r}.")
    return _TEXT_OPERATORS[operator].format(re.escape(pattern))


def _all_of(patterns: Sequence[str]) -> str:
    found = (x[2:] if x.startswith(r"\A") else rf"[\s\S]*?{x}" for x in patterns)
    return r"\A" + "".join(f"(?={one})" for one in found) if patterns[1:] else patterns[0]
