"""The page, in a real browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

from hardwon import Hardwon
from tests.support.browser import button, page_at, press
from tests.support.episodes import ABOUT_METER, BUILD, METER
from tests.support.project import git
from tests.support.runs import CUE, FAILED, PASSED, cite, proposing, reflect, transcript, write_run
from tests.support.serving import serving

MARKUP = "<img src=x onerror=document.title=1></textarea></pre><script>document.title=1</script>"
VIEWS = ["/", "/lessons", "/episodes", "/review", "/ledger", "/try"]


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
    hw.teach(f"Rule {long}", target="rules", paths=[MARKUP], on=["text:<script>"])
    page.set_viewport_size({"width": 360, "height": 700})

    def check():
        expect(page.locator("main")).to_contain_text("<img src=x onerror=")
        assert page.locator("main :is(img, script)").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url

    own = [f"/lessons/{lesson}", f"/episodes/{episode}", f"/episodes/{episode}/promote"]
    for view in [*VIEWS[:-1], *own, f"/lessons/{lesson}/edit", f"/forget/{episode}"]:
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
    page.keyboard.press("k")  # with nothing in focus, this does nothing

    page.keyboard.press("ArrowDown")
    for left, key in ((2, "k"), (1, "d")):
        with page.expect_navigation():
            page.keyboard.press(key)
        expect(page.locator("[data-item]")).to_have_count(left)
        expect(page.locator("[data-item]").first).to_be_focused()
    with page.expect_navigation():
        page.keyboard.press("f")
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

        page.get_by_role("link", name="Try", exact=True).click()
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
    expect(page.get_by_text("Your token may only read")).to_be_visible()
    expect(page.get_by_role("heading", name="Use tabs.")).to_be_visible()
    expect(page.get_by_role("button", name="Drop")).to_have_count(0)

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


def test_lesson_is_added_edited_and_tried_on_a_narrow_dark_screen(page, hw):
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    page.goto("/")
    press(page, "n")
    page.locator("[name=text]").fill("We use pnpm.")
    page.get_by_label("Triggers").fill("program:yarn")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("can't be a trigger")
    page.get_by_label("Triggers").fill("command:yarn")
    button(page, "Save").click()
    expect(page.get_by_role("status")).to_contain_text("Added: We use pnpm.")

    press(page, "e")
    page.locator("[name=text]").fill("We use pnpm, never yarn.")
    page.get_by_label("Only for these files").fill("web/**")
    page.get_by_label("What the guard does").select_option("block")
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")
    [lesson] = hw.lessons()
    assert (lesson.paths, lesson.action, lesson.target) == (("web/**",), "block", "rules")

    hw.check(command="yarn")
    given = hw.recall("add a page", conversation="one").briefing
    page.goto("/")
    expect(page.locator(".briefing")).to_have_text(given)
    expect(page.locator("[data-item] .facts")).to_contain_text(
        re.compile("Shown 1×.*Enforced 1×", re.S)
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    for command, result in (("npm i", "No guard matches"), ("cd web && yarn", "would be blocked")):
        page.goto("/try")
        page.get_by_label("A command").fill(command)
        page.keyboard.press("Enter")
        expect(page.get_by_text(result)).to_be_visible()
    page.get_by_role("link", name=lesson.text).click()
    page.go_back()
    expect(page.get_by_text("would be blocked")).to_be_visible()


def test_episode_is_promoted_and_keys_act_on_what_has_focus(page, hw):
    hw.learn(**METER)
    page.goto("/episodes")
    press(page, "↓m")
    with page.expect_navigation():
        button(page, "Save").click()
    [lesson] = hw.lessons()
    assert (lesson.text, lesson.target) == (METER["feedback"], "rules")

    page.keyboard.type("?d")  # the help is open
    page.keyboard.press("Escape")
    page.keyboard.type("sd")  # an episode is in focus
    press(page, "f")
    expect(page.get_by_role("heading", name="Forget this episode?")).to_be_visible()
    assert hw.lessons()[0].status == "active"

    page.goto("/episodes")
    page.get_by_label("Outcome").focus()
    for key in ("ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.get_by_label("Outcome")).to_be_focused()
    press(page, "\n")
    assert "outcome=failed" in page.url


def test_many_rows_keep_their_place_and_a_double_click_is_one_action(page, http, hw):
    for number in range(34):
        http.post("/v1/agent/lessons", json={"text": f"Rule {number}."})

    def with_status(status):
        return [lesson.text for lesson in hw.lessons() if lesson.status == status]

    page.goto("/review?page=2")
    box = button(page, "Keep").bounding_box()
    with page.expect_navigation():
        page.mouse.click(box["x"] + 5, box["y"] + 5)
    button(page, "Keep").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.get_by_role("status")).to_contain_text("Kept: Rule 3.")
    expect(page.locator("[data-item] .text")).to_have_text(["Rule 2.", "Rule 1.", "Rule 0."])
    assert with_status("active") == ["Rule 3."]
    press(page, "u")
    assert with_status("active") == []
    page.go_back()
    expect(page.locator("[data-item]")).to_have_count(4)
    expect(page.get_by_role("status")).to_have_count(0)

    page.goto("/lessons?search=rule+3.")
    press(page, "↓↓\n")
    press(page, "b")
    expect(page.get_by_label("Search lessons")).to_have_value("rule 3.")
    expect(page.locator("[data-item]").nth(1)).to_be_focused()
    press(page, "XS\n")
    assert with_status("active") == ["Rule 3.", "Rule 13.", "Rule 23.", "Rule 33."]

    page.goto("/review")
    page.get_by_label("Select all").check()
    button(page, "Forget selected").click()
    button(page, "Forget them").dblclick()
    expect(page.get_by_role("status")).to_contain_text("and 29 more")
    page.goto("/review?page=2")
    expect(page.get_by_text("Nothing waits for review")).to_be_visible()
    assert len(hw.lessons()) == 4


def test_long_lesson_is_rendered_and_its_old_version_is_listed(page, hw):
    body = f"## Deploys\n\n- Use **blue** hosts\n\n{MARKUP}\n\n![x](/x.png) [y](javascript:1)"
    id = hw.edit(hw.teach("Deploy to green hosts.").id, text=body).id
    page.goto(f"/lessons/{id}")
    expect(page).to_have_title("Deploys · hardwon")
    expect(page.locator(".markdown li strong")).to_have_text("blue")
    assert page.locator(".markdown :is(img, script, a)").count() == 0
    expect(page.locator(".history")).to_contain_text("Deploy to green hosts.")
    press(page, "d")
    hw.recall("thanks")
    page.goto("/ledger?search=blue")
    expect(page.locator("[data-item]").first).to_contain_text("active to retired")
    page.goto("/ledger?event=skip")
    expect(page.locator("[data-item]")).to_contain_text("thanks")


def test_default_store_has_personal_lessons_its_repositorys_name_and_sharing(browser):
    git("init", "-q")
    git("remote", "add", "origin", "/srv/quorvane.git")
    with Hardwon() as hw, serving(None) as url, page_at(browser, url) as page:
        hw.teach("Velmora reads 37.5 kWh high.", namespace="personal")
        hw.teach("Use tabs.", target="rules")
        hw.recall(ABOUT_METER)
        page.goto("/ledger?event=lookup")
        expect(page.locator(".verdicts a").first).to_contain_text("37.5")
        page.goto("/try?message=How+high+does+Velmora+read")
        expect(page.locator(".card")).to_contain_text("37.5")

        page.goto("/")
        expect(page.locator(".namespace")).to_have_text("quorvane")
        press(page, "↓xS\n")
        assert [file.read_text()[-10:] for file in Path(".hardwon").rglob("*.md")] == [
            "Use tabs.\n"
        ]
        press(page, "↓\n")
        press(page, "p")
        assert (len(hw.lessons()), len(hw.lessons(namespace="personal"))) == (0, 2)
        press(page, "u")
        assert len(hw.lessons()) == 1


def test_sign_in_lands_on_the_link_and_never_on_another_site(http, issue):
    token, csrf = issue("ana"), http.get("/sign-in").cookies["hardwon_csrf"]
    assert 'name="to" value="/lessons?search=a"' in http.get("/lessons?search=a").text
    for wanted, lands in (
        ("/lessons?search=a", "/lessons?search=a"),
        ("//x.test", "/"),
        ("/\\x", "/"),
    ):
        form = {"csrf": csrf, "token": token, "to": wanted}
        assert http.post("/sign-in", data=form).headers["location"] == lands


def test_step_that_changed_nothing_offers_nothing_to_undo(page, hw):
    id = hw.activate(hw.retire(hw.teach("Use tabs.").id).id).id
    page.goto("/lessons")
    page.get_by_label("Select: Use tabs.").check()
    page.get_by_role("button", name="Keep selected").click()
    expect(page.get_by_text("Nothing changed")).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    assert hw.get(id).status == "active"


def test_edit_can_be_undone_and_one_from_an_old_form_is_refused(page, hw):
    id = hw.teach("Use tabs.").id
    page.goto(f"/lessons/{id}/edit")
    hw.edit(id, text="Use two spaces.")
    page.get_by_label("Text", exact=False).first.fill("Use four spaces.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Use two spaces.")).to_be_visible()

    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name="Use two spaces.")).to_be_visible()
