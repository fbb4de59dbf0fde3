"""Run by version 0.1.0, this writes a store with the faults of that version."""

import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from hardwon import Hardwon

SECRET, BARE_ELSEWHERE = "q7Zk29fjX81zLw4m", "try q7Zk29fjX81zLw4m on the Quorvane box"
USE, AVOID = "use --force with Kelvaro", "avoid --force with Kelvaro"
AGREED = "No, Velmora reads 37.5 kWh high."
REGISTERS = {
    "never.md": "Never do these:\n\n- Restart Brastow at noon.\n- Mail the Ombrel ledger.\n"
    "- Rename the Sundry queues.\n- Skip the Pellam audit.\n",
    "limits.csv": "system,lesson,value,status\nQuelda,Set the retry limit to this,7,active\n"
    "Vornik,Always ship with the old script,,deprecated\n",
    "style.mdc": '---\nglobs: ["legacy/**"]\n---\n\n- Indent with tabs in the old scripts\n',
}


def write_registers():
    for name, text in REGISTERS.items():
        Path(name).write_text(text)


def fill(address):
    write_registers()
    with Hardwon(address) as hw:
        for conversation, said in (("a", USE), ("b", AVOID)):
            hw.learn(
                "deploy Kelvaro", "Done.", said, outcome="corrected", conversation=conversation
            )
        for conversation in "cd":
            hw.learn(
                "Velmora shows 412", "412.", AGREED, outcome="corrected", conversation=conversation
            )
        hw.consolidate()
        for name in REGISTERS:
            hw.import_(name)
        ids = {lesson.text: lesson.id for lesson in hw.lessons()}
        hw.forget(ids["Mail the Ombrel ledger."])
        hw.retire(ids["Rename the Sundry queues."])
        hw.edit(ids["Skip the Pellam audit."], text="Only Priya may skip the Pellam audit.")
        hw.teach("Clean up with `git branch -d`.")
        hw.teach(f"Tindrel staging needs AZURE_OPENAI_KEY={SECRET} set.")
        hw.learn("log in", "Denied.", f"no, run sshpass -p {SECRET} ssh db-01", outcome="corrected")
        hw.recall(BARE_ELSEWHERE)


if __name__ == "__main__":
    from tests.support.postgres import Cluster

    folder, programs = Path(sys.argv[1]).absolute(), sys.argv[2]
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), Cluster(programs) as cluster:
        fill("store")
        shutil.copy("store/hardwon.db", folder)
        fill(url := cluster.new_database())
        options = ["--no-owner", "--restrict-key=fixture", "-f", folder / "postgres.sql"]
        subprocess.run([Path(programs, "pg_dump"), *options, url], check=True)
