"""What the migrations of both databases work out from the records that are already stored."""

import json
from collections.abc import Callable
from contextlib import suppress

from hardwon.core.sqlite import Row
from hardwon.core.text.identity import aliases_of


def identities(query: Callable[[str], list[Row]]) -> tuple[list[Row], list[Row]]:
    """Return a row for each lesson's alias, and the place of each lesson that a person edited."""
    edited, aliases, places = set(), [], []
    for (details,) in query("SELECT details FROM ledger WHERE event = 'edit'"):
        with suppress(ValueError, LookupError, TypeError):  # damage is reported when it is read
            if "action" not in (edit := json.loads(details)):  # or else a guard changed itself
                edited.add(edit["lesson"])
    sql = "SELECT seq, namespace, id, body FROM experiences WHERE kind = 'lesson'"
    for seq, namespace, id, body in query(sql):
        with suppress(ValueError, LookupError, TypeError):
            lesson = json.loads(body)
            found = aliases_of([lesson["text"]], lesson.get("replaces", ()))
            aliases += [(namespace, alias, id) for alias in found]
        places += [(seq,)] if id in edited else []
    return aliases, places
