"""Measure redaction on labelled texts, each with a secret or a harmless look-alike.

python benchmarks/redaction_quality.py FILE [--misses]

A line is {"text": …, "value": a part of it, "secret": true or false}.
"""

import json
import sys
from pathlib import Path

from hardwon.core.redact import redact

# A secret is taken as leaked if this many of its characters in a row are left.
_TELLING_CHARS = 8


def is_right(case: dict) -> bool:
    value, redacted = case["value"], redact(case["text"])
    if not case["secret"]:
        return value in redacted
    around, size = case["text"].replace(value, "\0"), min(len(value), _TELLING_CHARS)
    pieces = (value[at : at + size] for at in range(len(value) - size + 1))
    return not any(piece in redacted and piece not in around for piece in pieces)


if __name__ == "__main__":
    cases = [*map(json.loads, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines())]
    for is_secret, name in ((True, "secrets redacted"), (False, "look-alikes kept")):
        own = [case for case in cases if case["secret"] == is_secret]
        missed = [case for case in own if not is_right(case)]
        print(f"{name}: {len(own) - len(missed)} of {len(own)}")
        for case in missed if "--misses" in sys.argv else ():
            print(f"  {case['value']!r} in {redact(case['text'])!r}")
