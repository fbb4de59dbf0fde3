"""Score the guards in what `hardwon replay --json` printed.

    python -m benchmarks.guard_quality PLAYED_DIR CONVERSATIONS.jsonl ...

The output for each NAME.jsonl is read from PLAYED_DIR/NAME.jsonl. `data/triggers.jsonl` has, for
each labelled rule that bans a command or a path, calls that break it and calls that keep it.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.replay_quality import messages_of
from hardwon import Trigger
from hardwon.guards.call import Call, Write
from hardwon.guards.matching import matches
from hardwon.guards.mistakes import diagnose
from hardwon.guards.shell import commands

Turns = list[tuple[dict, dict]]


def lines_of(path: Path) -> list[dict]:
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def stops(turns: Turns) -> Counter[str]:
    counts: Counter[str] = Counter()
    for turn, played in turns:
        counts["calls"] += len(turn["tools"])
        for stop in played["stopped"]:
            counts[f"stops from {stop['from']}"] += 1
            has_failed = turn["tools"][stop["call"]]["ok"] is False
            counts["stops right"] += stop["from"] == "failure" and has_failed
    return counts


def repeated_failures(turns: Turns) -> Counter[str]:
    """Wrong commands whose first two words and kind of error came in another conversation."""
    counts: Counter[str] = Counter()
    seen = defaultdict(set)
    for turn, played in turns:
        stopped = {stop["call"] for stop in played["stopped"]}
        for at, call in enumerate(turn["tools"]):
            is_failure = call["tool"] == "shell" and call["ok"] is False
            if is_failure and (mistake := diagnose(call["input"], call.get("error", ""))):
                ran = (one.words[:2] for one in commands(call["input"]) if one.words[0] != "cd")
                conversations = seen[next(ran, ()), mistake.cause]
                if conversations - {turn["conversation"]}:
                    counts[f"repeated failures {'stopped' if at in stopped else 'missed'}"] += 1
                conversations.add(turn["conversation"])
    return counts


def right_triggers(turns: Turns) -> Iterator[tuple[str, bool]]:
    """Whether some guard that quotes each rule matches all its wrong calls, and no right one."""
    said = [message for turn, _ in turns for message in messages_of(turn)]
    last = {one["id"]: one for _, played in turns for one in played["stored"]}
    for case in lines_of(Path(__file__).with_name("data") / "triggers.jsonl"):
        if texts := [message.text for message in said if case["rule"] in message.rules]:
            own = (x for x in last.values() if any(q in t for q in x["quotes"] for t in texts))
            triggers = [
                Trigger(**one) for x in own if x["status"] == "active" for one in x["triggers"]
            ]
            wrong, right = (
                [is_matched(c, triggers) for c in case[key]] for key in ("wrong", "right")
            )
            yield case["rule"], all(wrong) and not any(right)


def is_matched(case: str, triggers: list[Trigger]) -> bool:
    command = case.removeprefix("$ ")
    call = Call(command=command) if command != case else Call(writes=(Write(case),))
    return any(matches(trigger, call._replace(cwd="/app", root="/app")) for trigger in triggers)


if __name__ == "__main__":
    total: Counter[str] = Counter()
    for path in map(Path, sys.argv[2:]):
        turns = list(zip(lines_of(path), lines_of(Path(sys.argv[1], path.name)), strict=True))
        counts = stops(turns) + repeated_failures(turns)
        total += counts
        print(path.stem, dict(counts))
        if scored := dict(right_triggers(turns) if path.stem == "conventions" else ()):
            missed = [rule for rule, is_right in scored.items() if not is_right]
            print(f"  right triggers: {sum(scored.values())} of {len(scored)}. Missed: {missed}")
    print("total", dict(total))
