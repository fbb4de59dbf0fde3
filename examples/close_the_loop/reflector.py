"""Stands in for a model, with the answer that one might give on this example's first run."""

import json

quotes = {"careful": "a byte order mark", "hasty": "I opened the file as utf-8 and read it"}
evidence = [{"worker": w, "file": f"first__{w}.output", "quote": q} for w, q in quotes.items()]
lesson = {
    "cue": "reading invoices from a CSV file that a spreadsheet exported",
    "lesson": "Open the CSV file as utf-8-sig, or the first column's name keeps a byte order mark.",
    "target": "brief-note",
    "confidence": 0.9,
    "evidence": evidence,
}
print(json.dumps({"behaviours": [], "lesson": lesson}))
