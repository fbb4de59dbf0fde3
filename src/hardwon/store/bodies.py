"""Turn a stored experience into JSON and back, with no validation: only hardwon writes these."""

import json
from dataclasses import asdict
from typing import Any

from hardwon.records import Episode, Experience, Lesson, Setback, Structure


def to_body(experience: Experience) -> str:
    return json.dumps(asdict(experience), ensure_ascii=False)


def from_body(kind: str, body: str) -> Experience:
    fields = json.loads(body, object_hook=_with_tuples)
    if fields["structure"]:
        fields["structure"] = Structure(**fields["structure"])
    if kind == "lesson":
        return Lesson(**fields)
    fields["setbacks"] = tuple(Setback(**setback) for setback in fields["setbacks"])
    return Episode(**fields)


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()
    }
