import json

import pytest

from hardwon import InputError
from tests.support.outside import shared

ONE, TWO = "Run migrations first, then deploy the café app.", "Never edit the lock file by hand."
REGISTERS = {
    "bullets.md": f"# Lessons\n\nWhat we know.\n\n- {ONE}\n- [x] {TWO}\n",
    "numbered.md": f"## Deploys\n\n1. {ONE}\n2. {TWO}\n",
    "table.md": f"| # | Rule |\n| - | - |\n| 1 | {ONE} |\n| 2 | {TWO} |\n",
    "lines.txt": f"{ONE}\n{TWO}\n",
    "plain.csv": f'id,lesson\n1,"{ONE}"\n2,{TWO}\n',
    "semicolons.csv": f"Datum;Regel\n1.2.2026;{ONE}\n2.2.2026;{TWO}\n",
    "titled.csv": f'Lessons learned,\n,\nNo,Lesson Learned\n1,"{ONE}"\n,\n2,{TWO}\n',
    "unnamed.csv": f'key,what\na,"{ONE}"\nb,{TWO}\n',
    "fenced.csv": f'```csv\nid,lesson\n1,"{ONE}"\n2,{TWO}\n```\n',
    "pasted.md": f"## Deploys\n\n• {ONE}\n• {TWO}\n".replace(" ", "\xa0"),
    "tabs.tsv": f"Text\tOwner\n{ONE}\tops\n{TWO}\tops\n",
    "strings.json": json.dumps([ONE, TWO], indent=1),
    "wrapped.json": json.dumps({"version": 1, "lessons": [{"rule": ONE}, {"rule": TWO}]}),
    "lines.jsonl": f'{{"lesson": "{ONE}"}}\n\n{{"lesson": "{TWO}"}}\n',
}
SAVED_AS = {
    "utf-8": str.encode,
    "bom-crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", REGISTERS)
def test_register_reads_the_same_however_it_is_kept(hw, tmp_path, name, saved_as):
    (tmp_path / name).write_bytes(SAVED_AS[saved_as](REGISTERS[name]))

    first, second = hw.import_(name), hw.import_(name)

    assert (first.added, second.added, second.duplicates) == (2, 0, 2)
    assert [(lesson.text, lesson.source, lesson.status) for lesson in hw.lessons()] == [
        (ONE, name, "active"),
        (TWO, name, "active"),
    ]


def test_long_section_stays_one_whole_lesson(hw, tmp_path):
    body = "It went wrong again. " * 400 + "\n\n- one step\n- another\n\n```sh\n# no heading\n```"
    (tmp_path / "l.md").write_text(f"# Log\n\n## Cache\n\n{body}\n\n## Locks\n\n{TWO}\n")
    hw.import_("l.md")
    assert [lesson.text for lesson in hw.lessons()] == [f"Cache\n\n{body}", f"Locks\n\n{TWO}"]


@pytest.mark.parametrize(
    ("name", "content", "error"),
    [
        ("a.csv", f"id,lesson\n1,{TWO}\n2,\n", "a.csv line 3: no text"),
        ("a.csv", f"id,lesson\n1,{TWO}\n2,{ONE}\n", "a.csv line 3: 3 cells under 2 headings"),
        ("a.csv", f'id,lesson\n1,{TWO}\n2,"open\n', "a.csv line 3: .*quotes"),
        ("a.jsonl", f'{{"lesson": "{TWO}"}}\n{{"lesson": \n', "a.jsonl line 2: not valid JSON"),
        ("a.json", f'[\n"{TWO}",\n3]', "a.json line 3: no text"),
        ("a.json", "[" * 200 + "]" * 200, "limit of 100 deep"),
        ("a.md", "", "no lessons"),
        ("a.xlsx", "PK\x03\x04", "not a text file"),
    ],
)
def test_bad_file_is_named_by_line_and_nothing_is_imported(hw, tmp_path, name, content, error):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=error):
        hw.import_(name)
    assert hw.lessons() == []


def test_file_over_the_limit_is_refused_unread(hw, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(2**30 + 1)
    with pytest.raises(InputError, match="The limit is 1 GB"):
        hw.import_("huge.csv")


def test_real_register_of_sections_gives_a_lesson_for_each(hw):
    path = shared("data/registers/replicant.md")
    headings = [line[3:] for line in path.read_text().splitlines() if line.startswith("## ")]
    hw.import_(path)
    assert [lesson.cue for lesson in hw.lessons()] == headings
