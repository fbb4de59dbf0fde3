"""Stands in for an agent. The hasty one thinks of the file's encoding only if it is told to."""

import sys
from pathlib import Path

brief = sys.stdin.read().lower()
is_told = any(hint in brief for hint in ("utf-8-sig", "byte order mark", " bom"))
if sys.argv[1] == "careful":
    print(f"The file starts with {Path('invoices.csv').read_bytes()[:3]}, a byte order mark.")
encoding = "utf-8-sig" if sys.argv[1] == "careful" or is_told else "utf-8"

Path("invoices.py").write_text(f"""import csv


def invoice_ids(path):
    with open(path, encoding="{encoding}", newline="") as file:
        return [row["id"] for row in csv.DictReader(file)]
""")
print(f"I opened the file as {encoding} and read it with DictReader.")
