"""A real browser, and a page whose faults fail its test."""

from contextlib import contextmanager


@contextmanager
def page_at(browser, url):
    with browser.new_context(base_url=url) as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security" in said.text and faults.append(said.text))
        page.on("request", lambda r: r.url.startswith(url) or faults.append(r.url))
        page.on("response", lambda r: r.status >= 500 and faults.append(r.url))
        yield page
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def press(page, keys):
    with page.expect_navigation():
        for key in keys:
            page.keyboard.press({"↓": "ArrowDown", "\n": "Enter"}.get(key, key))
