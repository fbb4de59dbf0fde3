"""Score `hardwon replay --json` against the labels of the conversations that it replayed.

    python benchmarks/replay_quality.py CONVERSATIONS.jsonl ... [--played DIR] [--cards FILE]

With `--played`, the output for each NAME.jsonl is read from DIR/NAME.jsonl. Otherwise each is
replayed now, with no model. `--cards` writes every card beside its prompt, for a judge to read.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

RATIOS = {
    "cards": ("cards", "prompts"),
    "echoes": ("echoes", "prompts"),
    "episodes": ("episodes", "prompts"),
    "repeats covered": ("covered", "repeats"),
    "rules right": ("right rules", "rules"),
    "worked right": ("right worked", "worked"),
    "rules briefed next": ("briefed next", "first sayings"),
}
PER_PROMPT = ("characters", "tokens")


@dataclass(frozen=True)
class Message:
    """A prompt, or the words that refused a call."""

    conversation: str
    text: str
    rules: frozenset[str]
    report: str | None


def messages_of(turn: dict) -> list[Message]:
    typed = [(turn["prompt"], turn.get("labels", {}))]
    typed += [(c["denied"], c.get("labels", {})) for c in turn.get("tools", ()) if c.get("denied")]
    return [
        Message(
            turn["conversation"],
            " ".join(text.split()),
            frozenset(label["rule"] for label in labels.get("rules", ())),
            labels.get("report"),
        )
        for text, labels in typed
    ]


def quoted(quotes: list[str], so_far: list[Message], known: dict[str, list[Message]]) -> None:
    """Trace each new quote to the latest message that holds it, and that it is not yet from."""
    for quote, times in Counter(" ".join(quote.split()) for quote in quotes).items():
        sources = known.setdefault(quote, [])
        holding = (m for m in reversed(so_far) if quote in m.text and m not in sources)
        sources += [
            message for message, _ in zip(holding, range(times - len(sources)), strict=False)
        ]


class Scorer:
    """Follows one replay turn by turn, and counts what the measures need."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.so_far: list[Message] = []
        self.traced: dict[str, dict[str, list[Message]]] = defaultdict(dict)
        self.shown: dict[str, set[str]] = defaultdict(set)
        self.said_in: dict[str, set[str]] = defaultdict(set)
        self.awaited: set[str] = set()
        self.rules: set[str] = set()
        self.episodes: set[str] = set()
        self.worked: dict[str, bool] = {}

    def sayings(self, ids: Iterable[str]) -> list[Message]:
        return [m for id in ids for sources in self.traced[id].values() for m in sources]

    def briefed(self, conversation: str, ids: list[str]) -> None:
        if conversation not in self.shown:
            given = {rule for message in self.sayings(ids) for rule in message.rules}
            self.counts["first sayings"] += len(self.awaited)
            self.counts["briefed next"] += len(self.awaited & given)
            self.awaited.clear()
        self.shown[conversation].update(ids)

    def typed(self, conversation: str, messages: list[Message]) -> None:
        seen = self.sayings(self.shown[conversation])
        had = {rule for m in seen if m.conversation != conversation for rule in m.rules}
        for rule in {rule for message in messages for rule in message.rules}:
            if not self.said_in[rule]:
                self.awaited.add(rule)
            elif conversation not in self.said_in[rule]:
                self.counts.update(repeats=1, covered=rule in had)
            self.said_in[rule].add(conversation)
        self.so_far += messages

    def stored(self, stored: dict, on_card: list[str]) -> None:
        id = stored["id"]
        quoted(stored["quotes"], self.so_far, self.traced[id])
        if stored["target"] == "rules" and stored["status"] == "active":
            self.rules.add(id)
        if stored["kind"] == "episode":
            self.episodes.add(id)
            self.counts["echoes"] += id in on_card
        if stored["outcome"] == "worked":
            sources = self.traced[id][" ".join(stored["quotes"][-1].split())]
            self.worked[id] = any(message.report == "worked" for message in sources)

    def added(self, result: dict) -> None:
        failures = result["after_failures"]
        self.shown[result["conversation"]].update(result["shown"], *(f["shown"] for f in failures))
        texts = (result["briefing"], result["card"], *(failure["card"] for failure in failures))
        self.counts["characters"] += sum(len(text or "") for text in texts)
        self.counts["tokens"] += result["usage"]["input_tokens"]
        self.counts.update(prompts=1, cards=bool(result["card"]))

    def total(self) -> Counter[str]:
        right = sum(any(message.rules for message in self.sayings([id])) for id in self.rules)
        return self.counts + Counter(
            {
                "rules": len(self.rules),
                "right rules": right,
                "episodes": len(self.episodes),
                "worked": len(self.worked),
                "right worked": sum(self.worked.values()),
            }
        )


def score(turns: list[dict], played: list[dict]) -> Counter[str]:
    scorer = Scorer()
    for turn, result in zip(turns, played, strict=True):
        scorer.briefed(turn["conversation"], result["briefed"])
        scorer.typed(turn["conversation"], messages_of(turn))
        scorer.added(result)
        for stored in result["stored"]:
            scorer.stored(stored, result["shown"])
    return scorer.total()


def read_lines(text: str) -> list[dict]:
    return [json.loads(line) for line in text.split("\n") if line.strip()]


def replayed(path: Path) -> list[dict]:
    command = [sys.executable, "-m", "hardwon", "replay", str(path), "--json"]
    return read_lines(subprocess.check_output(command, text=True))


def table(scores: dict[str, Counter[str]]) -> str:
    def ratio(counts: Counter[str], part: str, whole: str) -> str:
        share = f" ({counts[part] / counts[whole]:.0%})" if counts[whole] else ""
        return f"{counts[part]} of {counts[whole]}{share}"

    def mean_rate(part: str, whole: str) -> str:
        rates = [counts[part] / counts[whole] for counts in scores.values() if counts[whole]]
        return f"{mean(rates):.1%}" if rates else ""

    rows = [["project", *RATIOS, *(f"{name} a prompt" for name in PER_PROMPT)]]
    rows.append(["---"] * len(rows[0]))
    for name, counts in {**scores, "total": sum(scores.values(), Counter())}.items():
        each = (f"{counts[key] / counts['prompts']:.0f}" for key in PER_PROMPT)
        rows.append([name, *(ratio(counts, *keys) for keys in RATIOS.values()), *each])
    rows.append(["mean of the rates", *(mean_rate(*keys) for keys in RATIOS.values()), "", ""])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def cards_in(name: str, turns: list[dict], played: list[dict]) -> list[dict]:
    """Each card, with what a judge needs to know of its moment."""
    answers, cards = {}, []
    for turn, result in zip(turns, played, strict=True):
        if result["card"]:
            before = answers.get(turn["conversation"]) or ""
            moment = {"agent_before": before[-400:], "prompt": turn["prompt"][:1500]}
            cards.append({"project": name, **moment, "card": result["card"]})
        answers[turn["conversation"]] = turn.get("answer")
    return cards


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--played", type=Path)
    parser.add_argument("--cards", type=Path)
    given = parser.parse_args()
    scores, cards = {}, []
    for path in given.files:
        turns = read_lines(path.read_text(encoding="utf-8"))
        output = given.played and (given.played / path.name).read_text(encoding="utf-8")
        played = read_lines(output) if output else replayed(path)
        scores[path.stem] = score(turns, played)
        cards += cards_in(path.stem, turns, played)
    print(table(scores))
    if given.cards:
        given.cards.write_text("".join(f"{json.dumps(card)}\n" for card in cards), encoding="utf-8")


if __name__ == "__main__":
    main()
