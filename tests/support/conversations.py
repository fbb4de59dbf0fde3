"""Write conversations as `hardwon replay` reads them, and what a scripted model makes of them."""

import json
import os
from datetime import datetime, timedelta
from pathlib import Path
from unittest.mock import patch

from hardwon import Hardwon


def write_turns(*conversations, days_apart=1, name="turns.jsonl"):
    """Each conversation is a list of turns: a prompt, a prompt and its answer, or a record."""
    lines = []
    for day, turns in enumerate(conversations):
        for minute, turn in enumerate(turns):
            turn = (turn, "Done.") if isinstance(turn, str) else turn
            fields = turn if isinstance(turn, dict) else {"prompt": turn[0], "answer": turn[1]}
            time = datetime(2025, 3, 1, 9) + timedelta(days=day * days_apart, minutes=minute)
            lines.append({"conversation": f"c{day}", "time": f"{time.isoformat()}Z", **fields})
    Path(name).write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return name


def replayed(cli, *conversations, **options):
    return cli.lines("replay", write_turns(*conversations, **options))


def stored_in(played, **wanted):
    last = {one["id"]: one for turn in played for one in turn["stored"]}
    return [one for one in last.values() if wanted.items() <= one.items()]


def change(text, words, message=1, action="add", **more):
    return {
        "action": action,
        "text": text,
        "quotes": [{"message": message, "words": words}],
        **more,
    }


def changes(*each):
    return {"changes": each}


def distill(store, said, *proposed, conversation="one"):
    """Say something, and have a program that stands for the model answer with these changes."""
    Path("answer.json").write_text(json.dumps(changes(*proposed)))
    model = patch.dict(os.environ, HARDWON_DISTILL_MODEL="command:cat answer.json")
    with model, Hardwon(store) as hw:
        hw.learn("carry on", "Done.", said, conversation=conversation)
        return hw.distill()
