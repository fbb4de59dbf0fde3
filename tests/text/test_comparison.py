"""Whether two things that were said agree, as the user meets it."""

from datetime import timedelta
from pathlib import Path

import pytest

from hardwon import clock
from hardwon.text.comparison import compare

OPPOSED = [
    ("use --force with Kelvaro", "avoid --force with Kelvaro"),
    ("the Kelvaro cache is on", "the Kelvaro cache is off"),
    ("Kelvaro prices are gross", "Kelvaro prices are net"),
    ("Kelvaro accepts empty files", "Kelvaro rejects empty files"),
    ("Kelvaro needs libfoo >=2.4", "Kelvaro needs libfoo <2.4"),
    ("clean Kelvaro with git branch -d", "clean Kelvaro with git branch -D"),
    ("the Kelvaro limit is 100 Mb", "the Kelvaro limit is 100 MB"),
    ("deploy Kelvaro with Ansible", "we stopped deploying Kelvaro with Ansible"),
]
SIDE_BY_SIDE = [
    ("The Kelvaro read timeout is 30 seconds.", "The Kelvaro write timeout is 90 seconds."),
    ("Kelvaro staging is on port 5433.", "Kelvaro production is on port 5432."),
    ("Kelvaro deploys are allowed on Tuesdays.", "Kelvaro deploys are not allowed on Fridays."),
    ("Kelvaro on Linux needs Python 3.11.", "Kelvaro on Windows needs Python 3.12."),
    ("Kelvaro EU invoices are due in 30 days.", "Kelvaro US invoices are due in 45 days."),
    ("Use mocks in Kelvaro unit tests.", "Never use mocks in Kelvaro integration tests."),
]


def correct(hw, *said, task="set up Kelvaro"):
    for text in said:
        conversation = f"c{len(hw.episodes())}"
        hw.learn(task, "Done.", text, outcome="corrected", conversation=conversation)


def leads(text, first, second):
    return first in text and second not in text.partition(first)[0]


@pytest.mark.parametrize(("first", "then"), OPPOSED)
def test_opposites_are_never_one_fact_and_the_later_leads(hw, first, then):
    correct(hw, first, then)
    hw.consolidate()

    card = hw.recall("help me with Kelvaro").card

    assert hw.lessons() == [] and "2 times" not in card
    assert leads(card, then, first)


@pytest.mark.parametrize(
    ("first", "then"),
    [("use yarn", "use pnpm, we dropped yarn"), ("I like tabs", "I dislike tabs")],
)
def test_later_rule_leads_on_cards_in_the_briefing_and_in_synced_files(hw, first, then):
    for text in (first, then):
        hw.teach(text, target="rules")

    assert leads(hw.recall(f"should we {first}?").card, then, first)
    assert leads(hw.recall("add a favicon", conversation="one").briefing, then, first)
    hw.sync(".")
    assert leads(Path("AGENTS.md").read_text(), then, first)


@pytest.mark.parametrize(("first", "then"), SIDE_BY_SIDE)
def test_facts_about_two_things_both_stand(hw, first, then):
    for text in (first, then):
        hw.teach(text)

    card = hw.recall(f"{first} {then} Is that so?").card

    assert first in card and then in card and "old value" not in card
    assert compare(first, then) not in ("same", "replaces")


def test_what_may_or_may_not_agree_is_given_newest_first_with_dates_and_no_claim(hw):
    first, then = "Deploy Kelvaro with Ansible.", "Deploy Kelvaro with Terraform."
    with clock.set_to(clock.ago(timedelta(days=3))):
        old = hw.teach(first, target="rules")
    new = hw.teach(then, target="rules")

    for text in (hw.recall("deploy Kelvaro").card, hw.recall("hi", conversation="a").briefing):
        assert leads(text, then, first) and first in text and "old value" not in text
        assert old.created[:10] in text and new.created[:10] in text


@pytest.mark.conformance("served")
def test_correction_that_reads_like_a_steer_still_overturns_the_fact(hw):
    hw.learn("deploy Kelvaro", "Done.", "use --force with Kelvaro", conversation="a")
    hw.learn("deploy Kelvaro", "Done.", "no, don't use --force with Kelvaro", conversation="b")

    assert leads(hw.recall("deploy Kelvaro again").card, "don't use --force", "use --force")


@pytest.mark.parametrize("then", ["the timeout is 30", "the timeout is 90", "write timeout 90"])
@pytest.mark.parametrize("first", ["the read timeout is 30", "read timeout 30"])
def test_verb_that_says_which_thing_is_meant_is_not_passed_over(first, then):
    assert compare(first, then) not in ("same", "replaces")


def test_value_that_is_taught_again_is_current_again(hw):
    for port in (8443, 9443, 8443):
        hw.teach(f"Kelvaro listens on port {port}.")
    assert leads(hw.recall("which port is Kelvaro on?").card, "8443", "9443")


@pytest.mark.conformance("served")
def test_flags_that_differ_in_case_are_two_lessons(hw):
    texts = [f"Clean up with `git branch {flag}`." for flag in ("-d", "-D")]
    ids = [hw.teach(text).id for text in (*texts, *texts)]

    assert [lesson.text for lesson in hw.lessons()] == texts and ids[:2] == ids[2:]
    assert hw.teach("use TABS here").id == hw.teach("Use tabs here").id


@pytest.mark.conformance
def test_stores_order_decides_and_not_a_writers_clock(hw):
    with clock.set_to(clock.now(), later=timedelta(hours=2)):
        correct(hw, "Kelvaro listens on port 8443")
    correct(hw, "Kelvaro listens on port 9443")
    assert leads(hw.recall("which port is Kelvaro on?").card, "9443", "8443")


def test_one_rule_in_three_wordings_is_no_conflict(hw):
    said = ("no use uv not pip", "we use uv, not pip", "AGAIN with pip?? uv add")
    correct(hw, *said, task="install requests")

    assert hw.consolidate().conflicts == ()
    assert "old value" not in hw.recall("install httpx with pip or uv").card


@pytest.mark.parametrize(
    ("first", "equal", "other"),
    [
        ("14 days", "two weeks", "3 weeks"),
        ("60 min", "an hour", "61 min"),
        ("1.5 hours", "90 minutes", "15 hours"),
        ("2000ms", "2s", "2 minutes"),
        ("09:00", "9am", "9pm"),
        ("12:00", "noon", "12am"),
        ("25 MB", "25mb", "25 Mb"),
        ("10,000", "10k", "100k"),
    ],
)
def test_equal_amount_in_another_unit_is_no_new_value(first, equal, other):
    said = "the export cutoff is {}".format
    assert compare(said(first), said(equal)) == "same"
    assert compare(said(first), said(other)) == "replaces"
