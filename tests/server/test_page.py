"""The page, in a real browser."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from hardwon import Hardwon
from tests.support.episodes import ABOUT_METER, BUILD, METER
from tests.support.runs import CUE, FAILED, PASSED, cite, proposing, reflect, transcript, write_run

MARKUP = "<img src=x onerror=document.title=1></textarea></pre><script>document.title=1</script>"
VIEWS = ["/", "/lessons", "/episodes", "/review", "/ledger", "/try"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def page(url):
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(base_url=url)
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security" in said.text and faults.append(said.text))
        page.on("request", lambda r: r.url.startswith(url) or faults.append(r.url))
        yield page
        browser.close()
    assert faults == []


def test_empty_views_say_what_to_do_in_light_and_dark(page):
    for view in VIEWS[:-1]:
        page.goto(view)
        expect(page.locator(".empty pre")).to_contain_text("hardwon ")

    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.get_by_role("button", name="Theme").click()
    page.goto("/docs")
    assert background() == light
    expect(page.get_by_text("POST /v1/recall")).to_be_visible()


def test_stored_markup_stays_text_and_fits_a_narrow_window(page, hw, modelled, store, server):
    long = f"{MARKUP} {'x' * 200}"
    files = {"csv__ann.transcript.jsonl": transcript(long, PASSED + MARKUP)}
    evidence = [cite("ann", PASSED + MARKUP), cite("bob", FAILED)]
    server.says(proposing(lesson=f"Mind {long}", cue=MARKUP, evidence=evidence))
    lesson = modelled.reflect(write_run(store / "runs" / "r", files=files)).steps[0].lesson_id
    episode = hw.learn(f"Zephra {long}", long, long, outcome="corrected").episode.id
    hw.recall(f"Zephra {long}")
    page.set_viewport_size({"width": 360, "height": 700})

    def check():
        expect(page.locator("main")).to_contain_text("<img src=x onerror=")
        assert page.locator("main :is(img, script)").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url

    for view in [*VIEWS[:-1], f"/lessons/{lesson}", f"/episodes/{episode}", f"/forget/{episode}"]:
        page.goto(view)
        check()
    page.goto("/try")
    page.get_by_label("A message").fill(f"Zephra {long}")
    page.get_by_role("button", name="Look it up").click()
    check()


def test_lesson_shows_its_quotes_side_by_side_its_history_and_its_effect(
    page, hw, modelled, store, server
):
    id = reflect(modelled, store, server).lesson_id
    hw.mode(trials="on")
    while not hw.lesson_stats(id).trial.gain:
        found = hw.recall(CUE)
        hw.report(found.lookup_id, "worked" if found.card else "failed")
    hw.retire(id)

    page.goto(f"/lessons/{id}")

    expect(page.locator(".transcript mark")).to_have_text([PASSED, FAILED])
    expect(page.locator(".transcript .badge")).to_have_text(["passed", "failed"])
    left, right = (side.bounding_box() for side in page.locator(".transcript").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]
    expect(page.locator(".history li").first).to_contain_text("Made retired")
    expect(page.locator(".finding")).to_contain_text("+100 points")
    expect(page.locator("svg.plot circle")).to_have_attribute("cy", "12.0")


def test_queue_is_reviewed_with_the_keyboard_alone(page, http, hw):
    for number in range(3):
        http.post("/v1/agent/lessons", json={"text": f"Rule {number}."})
    page.goto("/")
    page.keyboard.type("gr")
    page.wait_for_url("**/review")
    page.keyboard.press("a")  # with nothing in focus, this does nothing

    for left, key in ((2, "a"), (1, "r")):
        with page.expect_navigation():
            page.keyboard.type(f"j{key}")
        expect(page.locator("[data-item]")).to_have_count(left)
    with page.expect_navigation():
        page.keyboard.type("jf")
    expect(page.get_by_role("link", name="Keep it")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")

    expect(page.get_by_text("Nothing waits for review")).to_be_visible()
    assert [(x.text, x.status) for x in hw.lessons()] == [
        ("Rule 1.", "retired"),
        ("Rule 2.", "active"),
    ]


def test_search_ledger_and_trying_a_message_in_another_namespace(page, store):
    with Hardwon(store, namespace="team") as hw:
        for episode in (METER, BUILD):
            hw.learn(**episode)
        hw.recall(ABOUT_METER)
        page.goto("/")
        page.get_by_role("link", name="team").click()
        page.get_by_role("navigation").get_by_text("Episodes").click()
        page.wait_for_url("**/episodes?*")
        page.keyboard.type("/linker\n")
        expect(page.locator("[data-item] .text")).to_have_text([BUILD["feedback"]])
        page.get_by_label("Outcome").select_option("failed")
        expect(page.get_by_text("Nothing matches")).to_be_visible()

        page.get_by_role("link", name="Ledger").click()
        expect(page.locator("[data-item]").first).to_contain_text(
            re.compile("shown.*37.5.*both name Velmora", re.S)
        )

        page.get_by_role("link", name="Try a message").click()
        page.get_by_label("A message").fill(ABOUT_METER)
        page.keyboard.press("Control+Enter")
        expect(page.locator(".card")).to_contain_text(METER["feedback"])
        assert hw.stats().lookups == 1


def test_reader_signs_in_and_can_change_nothing(page, issue, hw):
    id = hw.teach("Use tabs.", namespace="team").id
    secret = issue("ana", access="read")
    page.goto("/lessons")
    for token in ("wrong", secret):
        page.get_by_label("Your token").fill(token)
        page.get_by_role("button", name="Sign in").click()
    page.get_by_text("Use tabs.").click()
    expect(page.get_by_role("heading", name="Use tabs.")).to_be_visible()
    expect(page.get_by_role("button", name="Retire")).to_have_count(0)

    assert page.request.get("/v1/lessons").status == 401
    page.goto(f"/forget/{id}")
    page.get_by_role("button", name="Forget it").click()
    expect(page.get_by_role("alert")).to_contain_text("may only read")
    page.goto("/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Your token")).to_be_visible()


def test_forgetting_names_what_still_says_it_and_offers_to_erase_that(page, hw):
    for conversation in "ab":
        hw.learn(**METER, conversation=conversation)
    hw.consolidate()

    page.goto(f"/forget/{hw.lessons()[0].id}")
    for left in (2, 1):
        page.get_by_role("button", name="Forget it").click()
        expect(offers := page.get_by_role("link", name="Forget this too")).to_have_count(left)
        offers.first.click()
    page.get_by_role("button", name="Forget it").click()

    expect(page.get_by_role("button", name="Forget it")).to_have_count(0)
    assert (hw.lessons(), hw.episodes()) == ([], [])


def test_form_from_elsewhere_changes_nothing(http, hw):
    retire = f"/experiences/{hw.teach('Use tabs.').id}/retire"
    assert http.post(retire, data={"csrf": ""}).status_code == 403
    csrf = http.get("/").cookies["hardwon_csrf"]
    assert http.post(retire, data={"csrf": "é" * 32}).status_code == 403
    foreign = {"Origin": "http://evil.example"}
    assert http.post(retire, data={"csrf": csrf}, headers=foreign).status_code == 403
    assert hw.lessons()[0].status == "active"
    assert http.post(retire, data={"csrf": csrf}).status_code == 303
