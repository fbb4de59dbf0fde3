"""Looking after rules on the page, in a real browser."""

from datetime import timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hardwon.core import clock
from tests.support.agent import Agent, enter_repository, write
from tests.support.browser import button, press
from tests.support.command import card_in
from tests.support.episodes import ABOUT_METER, METER
from tests.support.history import COMMIT, GO, write_history
from tests.support.instructions import LINT, MODEL, TEXT, YARN


@pytest.fixture(autouse=True)
def repository(clean_environment):
    enter_repository()


def rows(page):
    return page.locator("[data-item] .text")


def test_three_wordings_are_merged_and_that_is_undone(page, hw):
    for words in ("Never use yarn.", "Never run yarn.", "Never call yarn."):
        hw.learn("add zod", "Done.", words, conversation=words)
    page.goto("/lessons")
    page.get_by_label("Select all").check()
    button(page, "Merge selected").click()
    page.get_by_role("button", name="Keep these words").last.click()
    expect(rows(page)).to_have_text(["Never use yarn."])
    assert len(hw.lessons()[0].sayings) == 3
    press(page, "u")
    expect(rows(page)).to_have_count(3)


def test_files_guards_are_accepted_at_once_and_one_that_is_held_back_says_why(page, cli, hw):
    write("CLAUDE.md", TEXT)
    cli("import", "CLAUDE.md", *MODEL)
    page.goto("/review")
    for is_on, name in (
        (True, "Keep the 2 guards of CLAUDE.md"),
        (False, "Undo"),
        (True, "Keep the 2 guards of CLAUDE.md"),
    ):
        with page.expect_navigation():
            button(page, name).click()
        assert bool(cli.json("check", "yarn")["action"]) == is_on

    write("CLAUDE.md", TEXT.replace(YARN, ""))
    page.goto(f"/lessons/{hw.lessons()[0].id}")
    expect(page.locator(".facts .badge").first).to_have_text("held back")
    expect(page.locator("main")).to_contain_text("since its line in CLAUDE.md has gone")
    expect(page.locator("blockquote")).to_contain_text(f"CLAUDE.md:7 {YARN}")


def test_edit_to_a_file_is_accepted_and_undone(page, cli, hw):
    write("CLAUDE.md", TEXT)
    cli("import", "CLAUDE.md")
    for conversation in "ab":
        hw.learn("add zod", "Done.", "Never run npm install.", conversation=conversation)
    page.goto("/review")
    press(page, "↓k")
    assert Path("CLAUDE.md").read_text() == f"{TEXT}- Never run npm install.\n"
    press(page, "u")
    assert Path("CLAUDE.md").read_text() == TEXT


def test_rules_that_the_briefing_has_no_room_for_are_listed_and_can_be_pinned(page, hw):
    for number in range(40):
        hw.teach(f"Rule {number} says {'much ' * 40}.", target="rules")
    page.goto("/")
    expect(page.get_by_role("heading", name="no room for these")).to_be_visible()
    with page.expect_navigation():
        button(page, "Pin").click()
    [pinned] = (lesson for lesson in hw.lessons() if lesson.pinned)
    assert pinned.id in hw.recall("hello there", conversation="one").briefed


def test_one_search_finds_lessons_and_episodes_and_takes_a_phrase(page, hw):
    hw.learn(**METER)
    for text in ("Velmora reads high.", "High reads are not Velmora's."):
        hw.teach(text)
    for view in ("lessons", "episodes"):
        page.goto(f'/{view}?search="velmora reads"')
        expect(rows(page)).to_have_count(2)


def test_select_all_says_that_there_are_more_pages_and_offers_them(page, hw):
    for number in range(34):
        hw.teach(f"Rule {number}.")
    page.goto("/lessons")
    page.get_by_label("Select all").check()
    page.get_by_label("This page has 30 of 34. Select 4 more").check()
    expect(page.get_by_text("34 selected")).to_be_visible()
    button(page, "Drop selected").click()
    expect(page.get_by_role("status")).to_contain_text("and 33 more")
    press(page, "u")
    assert {lesson.status for lesson in hw.lessons()} == {"active"}


@pytest.mark.parametrize(
    "fields",
    [
        {"A file": "gen/a.go"},
        {"A file": "a.js", "Its text": "debugger"},
        {"A tool": "deploy", "Its arguments": '{"to": "prod"}'},
        {"A command": "hardwon mode --recall off"},
    ],
)
def test_every_kind_of_call_can_be_tried(page, hw, fields):
    hw.teach("Leave these.", on=["path:gen/**", "text:debugger"], action="block")
    hw.teach("Not prod.", on=["tool:deploy"], if_=["input:prod"], action="block")
    page.goto("/try")
    for label, value in fields.items():
        page.get_by_label(label).fill(value)
    press(page, "\n")
    expect(page.get_by_text("It would be blocked", exact=True)).to_be_visible()


def test_tried_message_gets_a_card_only_if_the_hook_gives_one(page, cli, hw):
    hw.learn(**METER)
    hw.teach("Always deploy Quorvane on Tuesdays.", target="rules")
    given = []
    for message in (ABOUT_METER, "the gauge shows too much energy", "when do we deploy Quorvane?"):
        page.goto(f"/try?message={message}")
        given.append("hardwon-card" in card_in(cli.prompt(message, session=message)))
        expect(
            page.get_by_role("heading", name="The card" if given[-1] else "No card")
        ).to_be_visible()
    assert set(given) == {True, False}


def test_stop_is_in_the_ledger_with_its_call_and_on_its_rules_page(page, hw):
    id = hw.teach(LINT, on=["commit"], needs=["ran:make lint"]).id
    write_history("one", ("Edit", {"file_path": GO}), COMMIT)
    agent = Agent(hw)
    agent.edit(GO)
    for line in (COMMIT, "make lint", COMMIT):
        agent.run(line)
    page.goto("/")
    expect(page.locator(".observed .finding")).to_contain_text("It is too early to tell")
    expect(page.locator(".observed")).to_contain_text("It cost 1 stopped call")
    page.goto(f"/lessons/{id}")
    expect(page.locator("main")).to_contain_text("Broken 1 of 1 times before")
    expect(page.locator("blockquote")).to_contain_text(COMMIT)
    page.goto("/ledger?event=guard")
    page.get_by_role("link", name="Conversation").first.click()
    expect(page.locator("[data-item]")).to_contain_text([COMMIT, "did what was missing"])


def test_plot_is_to_scale_and_dropping_a_rule_leaves_it_as_it_was(page, hw):
    for days in (28, 21, 0):
        with clock.set_to(clock.ago(timedelta(days=days))):
            hw.learn("add zod", "Done.", "Never use yarn.", conversation=f"day {days}")
    page.goto("/")
    before = page.locator(".observed svg").inner_html()
    expect(page.locator(".observed svg g")).to_have_count(4)
    press(page, "↓d")
    assert page.locator(".observed svg").inner_html() == before


def test_form_shows_what_a_guard_would_have_stopped_as_it_is_typed(page, hw):
    agent = Agent(hw)
    agent.edit(GO)
    agent.run(COMMIT)
    page.goto("/new")
    page.get_by_label("Triggers").fill("commit")
    page.get_by_label("Needs").fill("ran:")
    expect(page.locator("output")).to_contain_text("can't be a need")
    page.get_by_label("Needs").fill("ran:make lint")
    expect(page.locator("output")).to_contain_text("It stops a commit until `make lint` has run.")
    expect(page.locator("output")).to_contain_text("would have stopped 1 of the last 2 calls")
    assert hw.lessons() == []


def test_row_in_focus_is_never_under_the_notice_on_a_narrow_screen(page, hw):
    for number in range(12):
        hw.teach(f"Rule {number} says {'much ' * 20}.")
    page.set_viewport_size({"width": 390, "height": 600})
    page.goto("/lessons")
    press(page, "↓d")
    page.locator("[data-item] a").last.focus()
    for _ in range(40):
        page.keyboard.press("Shift+Tab")
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        notice, row = (page.locator(x).bounding_box() for x in (".notice", "li:focus-within"))
        assert notice["y"] + notice["height"] <= row["y"] < 600
