import re

import pytest

from tests.support.outside import ROOT

PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]


def found_in_pages(pattern):
    texts = {page: page.read_text(encoding="utf-8") for page in PAGES}
    return [(page, found) for page in PAGES for found in re.findall(pattern, texts[page])]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_first_python_example_gets_its_card(page):
    example = re.search(r"(?s)```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"))[1]
    names = {}
    exec(example, names)
    assert "tenths of a second" in names["found"].card


def test_every_link_leads_to_a_file():
    links = found_in_pages(r"\]\((?!http)([^)#]+)")
    assert links
    assert [(page, link) for page, link in links if not (page.parent / link).exists()] == []
