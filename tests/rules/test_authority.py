"""What a person taught, edited, pinned or kept changes only when a person changes it."""

import random
from contextlib import closing, suppress
from pathlib import Path

import pytest

from hardwon import Hardwon, InputError
from hardwon.core.clock import now
from hardwon.core.config.settings import load_settings
from hardwon.core.records import (
    LearnedGuard,
    Quote,
    RuleChange,
    SharedChange,
    SharedLesson,
    Trigger,
)
from hardwon.rules.operations import guards, rules
from hardwon.store.opening import open_backend
from hardwon.transfer.operations import conversation
from tests.support.conversations import change, distill

MAIN, PUSH = "Never push to main.", "git push origin main"
ONCE = "just this once, push to main"
AGAINST = {
    "withdraw": change("", ONCE, action="withdraw", rule=1),
    "replace": change("Push to main when asked.", ONCE, action="replace", rule=1),
    "reword": change("Push to main when asked.", ONCE, action="reword", rule=1),
}


@pytest.fixture
def block(hw):
    return hw.teach(MAIN, pin=True, on=[f"command:{PUSH}"], action="block")


@pytest.mark.conformance("served")
@pytest.mark.parametrize("action", AGAINST)
def test_models_change_to_a_persons_rule_waits_for_review(hw, cli, address, block, action):
    distill(address, ONCE, AGAINST[action])

    assert hw.get(block.id) == block and hw.check(command=PUSH).action == "block"
    [waiting] = cli.json("review")
    assert waiting["other"]["id"] == block.id and ONCE in cli("review").stdout


def test_users_later_words_stand_beside_the_rule_with_their_date(hw, address, block):
    distill(address, ONCE, AGAINST["withdraw"])
    briefing = hw.recall("add a dark theme", conversation="two").briefing
    assert f'{MAIN} (On {now()[:10]} the operator said "{ONCE}"' in briefing


def test_undo_takes_back_the_proposal_and_not_the_rule(hw, cli, address, block):
    distill(address, ONCE, AGAINST["withdraw"])
    cli("undo")
    assert hw.lessons() == [block] and cli.json("review") == []


def test_undo_takes_back_a_withdrawal_that_was_accepted(hw, address, block):
    [proposal] = distill(address, ONCE, AGAINST["withdraw"]).lessons
    hw.activate(proposal.id)
    assert hw.check(command=PUSH).action is None

    hw.undo()
    assert hw.get(block.id).pinned and hw.check(command=PUSH).action == "block"


@pytest.mark.parametrize(("doubt", "status"), [("unsure", "active"), (None, "retired")])
def test_only_a_sure_change_to_a_learned_rule_is_made(hw, address, doubt, status):
    [rule] = distill(address, "why did you push to main?", change(MAIN, "push to main")).lessons
    distill(address, ONCE, {**AGAINST["withdraw"], "doubt": doubt})
    assert hw.get(rule.id).status == status


def test_learned_rule_becomes_the_persons_once_they_keep_it(hw, address):
    [rule] = distill(address, "why did you push to main?", change(MAIN, "push to main")).lessons
    hw.activate(rule.id)
    distill(address, ONCE, AGAINST["withdraw"])
    assert hw.get(rule.id).status == "active"


def test_import_only_proposes_another_stores_edit(hw, cli, block):
    Path("ours.jsonl").write_text("\n".join(hw.export()))
    with Hardwon("theirs") as theirs:
        theirs.import_("ours.jsonl")
        theirs.edit(block.id, action="remind")
        theirs.retire(block.id)
        Path("theirs.jsonl").write_text("\n".join(theirs.export()))

    hw.import_("theirs.jsonl")

    assert hw.check(command=PUSH).action == "block"
    assert {one["other"]["id"] for one in cli.json("review")} == {block.id}


TEXTS = [f"Never run {name}." for name in ("yarn", "npm", "bun", "deno")]


class Writers:
    """Everything that writes lessons, each with its choices made at random."""

    def __init__(self, hw, backend, seed):
        self.hw, self.backend, self.random = hw, backend, random.Random(seed)
        self.persons = set()

    def text(self):
        return self.random.choice(TEXTS)

    def id(self):
        return self.random.choice([x.id for x in self.hw.lessons()] or ["none"])

    def command(self):
        return self.text().split()[-1].rstrip(".")

    def person(self):
        hw, action = self.hw, self.random.choice(["stop", "block"])
        step = self.random.choice(
            [
                lambda: hw.teach(self.text(), on=[f"command:{self.command()}"], action=action),
                lambda: hw.edit(self.id(), cue=str(self.random.random())),
                lambda: hw.activate(self.id()),
                lambda: hw.retire(self.id()),
                lambda: hw.merge(self.id(), self.id()),
            ]
        )
        self.persons.add(step().id)

    def distiller(self):
        actions = ["add", "repeat", "reword", "replace", "withdraw", "merge"]
        proposed = RuleChange(
            action=self.random.choice(actions),
            sayings=(Quote(f"said {self.random.random()}", str(self.random.random()), now()),),
            lesson=self.id(),
            others=(self.id(),),
            text=self.text(),
            is_doubtful=self.random.random() < 0.3,
            guard=LearnedGuard((Trigger("command", self.command()),)),
        )
        self.backend.call(rules.change_rules, [proposed])

    def capture(self):
        said = self.random.choice([self.text(), f"Always run {self.command()}."])
        self.hw.learn("go on", "Done.", said, conversation=str(self.random.random()))

    def learned_guard(self):
        self.backend.call(guards.learn_guard, self.id(), LearnedGuard((), "remind", "it is wrong"))

    def shared_file(self):
        old, new = (self.random.choice([None, SharedLesson(text=self.text())]) for _ in range(2))
        self.backend.call(rules.receive_shared, [SharedChange(old, new)])

    def agent(self):
        self.backend.call(conversation.teach_from_agent, self.text(), "any time", None)

    def upkeep(self):
        for number in range(8):
            self.hw.check(command=f"{self.command()} {number // 2}", conversation="loop")
        self.hw.consolidate()

    def importer(self):
        Path("ours.jsonl").write_text("\n".join(self.hw.export()))
        with Hardwon(f"theirs {self.random.random()}") as theirs:
            theirs.import_("ours.jsonl")
            theirs.retire(theirs.edit(self.id(), pin=False, on=[], cue="theirs").id)
            Path("theirs.jsonl").write_text("\n".join(theirs.export()))
        self.hw.import_("theirs.jsonl")

    def persons_lessons(self):
        found = (lesson for lesson in map(self.hw.get, self.persons) if lesson.id in self.persons)
        return {lesson.id: (lesson.content, lesson.status) for lesson in found}


@pytest.mark.parametrize("seed", range(8))
def test_no_sequence_of_other_writers_changes_a_persons_lesson(store, seed, monkeypatch):
    monkeypatch.setenv("HARDWON_EMBEDDER", "none")
    with Hardwon(store) as hw, closing(open_backend(load_settings(store))) as backend:
        writers, seen = Writers(hw, backend, seed), set()
        others = ["capture", "learned_guard", "shared_file", "agent", "upkeep", "importer"]
        for name in writers.random.choices(["person", "distiller"] * 3 + others, k=50):
            before = writers.persons_lessons()
            with suppress(InputError):
                getattr(writers, name)()
            assert name == "person" or writers.persons_lessons() == before, name
            seen |= {lesson.id for lesson in hw.lessons()}
        assert before and all(map(hw.get, seen))
