"""Find the lessons that name a file or a script which was in the project, and has gone."""

import re
from contextlib import suppress

from hardwon.core.config.repository import project_root
from hardwon.core.config.settings import Settings
from hardwon.core.errors import StoreError
from hardwon.core.records import Lesson
from hardwon.hook.local import LocalState
from hardwon.hook.named_files import is_there
from hardwon.hook.quotes import Gone
from hardwon.store.inbox import local_state

_FILE = re.compile(r"(?<![\w/.:@~$*-])(?:\./)?(\.?[\w@-]+(?:[./]\.?[\w@-]+)+|\.\w+)(?![\w/*])")
_SCRIPT = re.compile(r"\b(npm|pnpm|yarn|bun|make|just|mise)(?: run)? ([a-z][\w:-]*\w)")
_LISTED_IN = {"make": "Makefile", "just": "justfile", "mise": "mise.toml"}
_CLAUSE_END = re.compile(r"[.;!?]\s|\n")
# Such a file is gone because the rule is kept.
_BANS_IT = re.compile(
    r"(?i)\b(?:never|not|don'?t|stop|no)\b.{0,20}?\b(?:creat|add|commit|generat|check in|stag)"
    r"|\b(?:delet|remov)e\b"
)
_MOST = 20


def files_named(text: str) -> tuple[str, ...]:
    """Return each path, and each script as `package.json#build`.

    Many a word with a dot is neither.
    """
    names = []
    for clause in _CLAUSE_END.split(text):
        if not _BANS_IT.search(clause):
            names += _FILE.findall(clause)
            names += (
                f"{_LISTED_IN.get(runner, 'package.json')}#{script}"
                for runner, script in _SCRIPT.findall(clause)
            )
    return tuple(dict.fromkeys(names))[:_MOST]


def stale_here(settings: Settings) -> dict[str, str]:
    """Map each stale lesson of the current folder's project to what has gone."""
    with local_state(settings) as local:
        return stale_in(local)


def stale_in(local: LocalState) -> dict[str, str]:
    with suppress(StoreError):
        gone = local.quotes(root := str(project_root())).look().gone
        lines = {id: f"its line in {x.file}" for id, x in gone.items() if x.fate == "deleted"}
        return local.index.files.stale(root) | lines
    return {}


def lines_gone(settings: Settings) -> dict[str, Gone]:
    """Map each rule whose line has left its instruction file to how that happened."""
    with local_state(settings) as local, suppress(StoreError):
        return local.quotes(str(project_root())).look().gone
    return {}


def note_files(settings: Settings, lesson: Lesson) -> Lesson:
    """Note which of its files are there now, as the worker would with the next prompt."""
    root = str(project_root())
    with local_state(settings) as local, suppress(StoreError):
        names = () if lesson.stated else files_named(lesson.text)
        for name in (name for name in names if is_there(root, name)):
            local.index.files.set_seen(lesson.id, name, True)
    return lesson


def set_stale(settings: Settings, id: str, name: str, is_stale: bool) -> None:
    """Hold a lesson back for a file that has gone, or let it be until the file goes again."""
    with local_state(settings) as local:
        local.index.files.set_seen(id, name, is_stale)
