"""Go from attempts to an injected lesson, on a real git repository with a real test command."""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TEST = """import unittest

from invoices import invoice_ids


class Invoices(unittest.TestCase):
    def test_ids(self):
        self.assertEqual(invoice_ids("invoices.csv"), ["A-1", "A-2"])
"""
BRIEFS = {
    "first": "Write invoice_ids(path) in invoices.py. It reads the exported CSV file of invoices.",
    "second": "Accounts exported the invoices to a CSV file. Read their ids in invoice_ids(path).",
    "third": "We need invoice_ids(path), to read the invoices in the spreadsheet's CSV export.",
}


def python(*arguments: object) -> str:
    return shlex.join([sys.executable, "-B", *map(str, arguments)])


def make_project(folder: Path) -> None:
    folder.mkdir()
    (folder / "invoices.csv").write_text("id,total\nA-1,120\nA-2,75\n", encoding="utf-8-sig")
    (folder / "test_invoices.py").write_text(TEST)
    author = ["-c", "user.name=example", "-c", "user.email=example@localhost"]
    for arguments in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Add a test"]):
        subprocess.run(["git", *arguments], cwd=folder, check=True)


def main(scratch: Path, model: str) -> None:
    def hardwon(*arguments: str, model: str = "none", is_shown: bool = True) -> str:
        command = [sys.executable, "-m", "hardwon", *arguments, "--model", model]
        command += ["--store", str(scratch / "store")]
        output = subprocess.check_output(command, cwd=scratch / "project", text=True)
        print(output if is_shown else "", end="", flush=True)
        return output

    make_project(scratch / "project")
    for name, brief in BRIEFS.items():
        (scratch / f"{name}.md").write_text(brief)
    careful, hasty = (f"--worker={n}={python(HERE / 'worker.py', n)}" for n in ("careful", "hasty"))
    verify = f"--verify={python('-m', 'unittest', '-q')}"

    print("1. Two workers attempt a brief, and the contrast is reflected on.", flush=True)
    hardwon("run", "--brief=../first.md", careful, hasty, verify, model=model)
    lessons = json.loads(hardwon("lessons", "list", "--json", is_shown=False))
    if not lessons:
        sys.exit("Reflection kept no lesson.")
    id = lessons[0]["id"]

    print("\n2. The candidate is put to the test.", flush=True)
    hardwon("lessons", "prove", id, "--brief=../second.md", hasty, verify, "--attempts=5")
    hardwon("lessons", "show", id)

    print("\n3. The worker that failed gets a new brief.", flush=True)
    hardwon("run", "--brief=../third.md", hasty, verify)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=f"command:{python(HERE / 'reflector.py')}")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args().model)
