"""The files and scripts that lessons name. A lesson is stale if one was there, and has gone.

That differs from one checkout to the next, so it is known on this machine and not in the store.
"""

import os
import re
from collections.abc import Mapping, Sequence

from hardwon.core.sqlite import Row
from hardwon.hook.database import LocalDatabase
from hardwon.hosts.instructions import text_in

_SELECT = "SELECT lesson, name, was_seen FROM files WHERE project = ?"


class NamedFiles:
    def __init__(self, database: LocalDatabase, project: str) -> None:
        self._database = database
        self._project = project

    def stale(self, root: str) -> dict[str, str]:
        """Map each stale lesson to the file that has gone."""
        return self._gone(root, self._database.rows(f"{_SELECT} AND was_seen", self._project))

    def note_new(self, root: str) -> None:
        """Note which of the files that were never seen are there now."""
        self._gone(root, self._database.rows(f"{_SELECT} AND NOT was_seen", self._project))

    def set_seen(self, id: str, name: str, was_seen: bool) -> None:
        sql = "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)"
        self._database.write(sql, self._project, id, name, was_seen)

    def rename(self, named: Mapping[str, Sequence[str]]) -> None:
        """Set the files that each of these lessons names, keeping what is known of each."""
        for id, names in named.items():
            for name in names:
                self._database.write(
                    "INSERT OR IGNORE INTO files SELECT ?, ?, ?, "
                    "EXISTS (SELECT 1 FROM files WHERE project = ? AND name = ? AND was_seen)",
                    *(self._project, id, name, self._project, name),
                )
        for id, names in named.items():
            self._database.write(
                "DELETE FROM files WHERE project = ? AND lesson = ? "
                "AND name NOT IN (SELECT value FROM json_each(?))",
                *(self._project, id, list(names)),
            )

    def keep_indexed(self) -> None:
        """Drop the files of each lesson that the index no longer has."""
        self._database.write(
            "DELETE FROM files WHERE project = ? AND NOT EXISTS "
            "(SELECT 1 FROM entries WHERE (entries.project, id) = (files.project, lesson))",
            self._project,
        )

    def _gone(self, root: str, rows: Sequence[Row]) -> dict[str, str]:
        if not root:
            return {}
        there = {name for name in {name for _, name, _ in rows} if is_there(root, name)}
        for id, name, was_seen in rows:
            if name in there and not was_seen:
                self.set_seen(id, name, True)
        return {id: name for id, name, was_seen in rows if was_seen and name not in there}


def is_there(root: str, name: str) -> bool:
    """Whether a project has a file, or a script that is named as `package.json#build`."""
    file, _, script = name.partition("#")
    path = os.path.join(root, file)
    if not script or not os.path.isfile(path):
        return os.path.isfile(path)
    word = re.escape(script)
    listed = rf'(?m)"{word}"\s*[:\]]|^@?{word}\b[^\n=]*:|tasks\.{word}\]'
    return bool(re.search(listed, text_in(path)))
