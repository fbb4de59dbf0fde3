import json
import re
from pathlib import Path

import pytest

from hardwon import Hardwon
from tests.support.episodes import BUILD, METER, ids
from tests.support.outside import wait_until
from tests.support.project import candidate

pytestmark = pytest.mark.conformance


def two_years_on(hw):
    text = "\n".join(hw.export())
    Path("old.jsonl").write_text(
        re.sub(r'"(20\d\d)(-\d\d)-\d\dT', lambda m: f'"{int(m[1]) - 2}{m[2]}-01T', text)
    )
    old = Hardwon("old")
    old.import_("old.jsonl")
    return old


@pytest.mark.parametrize(
    ("exchange", "fades"),
    [
        (("Fix the typo in the README", "Fixed the typo.", "That worked, thanks."), True),
        (("Rename getUser to fetchUser", "Renamed it, and all 12 tests pass.", "Works."), True),
        (("Deploy Zephra to staging", "Deployed.", "Great, that worked."), True),
        (("Tune the pool", "I set it to 8, because the database refuses more.", "Works."), False),
        (("Build the docs", "You have to unset the proxy variable before that.", "Worked."), False),
        (tuple(BUILD.values()), False),
        (
            ("Why is the page blank?", "An ad blocker removes the root element.", "That was it."),
            False,
        ),
        (
            ("Deploy Zephra", "Deployed.", "Worked, but only after draining the queue by hand."),
            False,
        ),
    ],
)
def test_only_a_routine_success_fades(hw, exchange, fades):
    id = hw.learn(*exchange, outcome="worked").episode.id
    assert ids(hw.recall(exchange[0])) == [id]

    with two_years_on(hw) as old:
        assert ids(old.recall(exchange[0])) == ([] if fades else [id])
        assert [episode.id for episode in old.episodes()] == [id]


def test_ledger_expires_but_spares_what_trials_need(hw):
    id = candidate(hw, "The Quorvane checksum is 42.")
    hw.mode(trials="on")
    waiting, concluded, _ = (hw.recall(m).lookup_id for m in ("Quorvane?", "Quorvane!", "a haiku"))
    hw.report(concluded, "worked")

    with two_years_on(hw) as old:
        now = old.recall("a limerick").lookup_id
        assert [row["id"] for row in old.log() if row["event"] == "lookup"] == [waiting, now]
        old.report(waiting, "failed")
        trial = old.lesson_stats(id).trial
        assert (
            trial.shown.worked + trial.withheld.worked,
            trial.shown.failed + trial.withheld.failed,
        ) == (1, 1)


def test_hook_leaves_it_to_the_background(hw, cli):
    hw.learn(**METER)
    hw.recall("a haiku")
    with two_years_on(hw) as old:
        cli.store = Path("old").absolute()
        cli.prompt("a limerick")
        wait_until(lambda: any(row.get("failed") is False for row in old.log()))
        assert "haiku" not in json.dumps(list(old.log()))
