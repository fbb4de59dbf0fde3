"""hardwon itself: episodes go through its capture, and cards come from its recall."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import fields
from datetime import timedelta
from pathlib import Path
from typing import Any

from hardwon.api import Hardwon
from hardwon.bench.lab import Lab, identity
from hardwon.bench.memories.memory import Found
from hardwon.bench.suite import Exchange
from hardwon.formats.files import write_whole
from hardwon.models.chain import Meter
from hardwon.records import Usage
from hardwon.store import DATABASE
from hardwon.upkeep import aging


class Product:
    def __init__(self, lab: Lab, folder: Path) -> None:
        if lab.seed.database:
            shutil.copyfile(lab.seed.database, folder / DATABASE)
        self._lab = lab
        self._file = folder / "captured.jsonl"
        self._hardwon = Hardwon(folder, lab.model, lab.seed.namespace)
        self._time = lab.seed.latest
        self._fault: str | None = None

    def learn(self, episode: Exchange, is_sure: bool) -> str | None:
        captured = capture(self._lab, episode, is_sure)
        self._fault = self._fault or captured.get("degraded")
        self._time += timedelta(seconds=1)
        dated = [
            {**record, "created": self._time.isoformat()} if "created" in record else record
            for record in captured["export"]
        ]
        # It is dated long ago, but must not fade during the run.
        dated.insert(1, {"type": "ledger", "namespace": "default", "event": aging.EVENT})
        write_whole(self._file, (f"{json.dumps(record)}\n" for record in dated))
        # Closed after each use, since a run may have hundreds of stores.
        with self._hardwon as hardwon:
            hardwon.import_(self._file, namespace=self._lab.seed.namespace)
        self._file.unlink()
        return str(captured["id"]) if captured["id"] else None

    def recall(self, message: str) -> Found:
        with self._hardwon as hardwon:
            found = hardwon.recall(message)
            rows = (row for row in hardwon.log(last=200) if row["id"] == found.lookup_id)
            matches = {match.id: match.verdict for match in found.matches}
            return Found(found.card, matches, found.degraded or self._fault, _usage(rows))


def capture(lab: Lab, episode: Exchange, is_sure: bool) -> Mapping[str, Any]:
    """An episode is captured once, in a store of its own, and exported to each that needs it."""

    def work(meter: Meter) -> Mapping[str, Any]:
        with (
            tempfile.TemporaryDirectory() as store,
            Hardwon(store, lab.model, "default") as hardwon,
        ):
            id: str | None
            if episode.task or episode.answer:
                learned = hardwon.learn(*episode.parts, outcome="worked" if is_sure else None)
                stored = learned.episode or learned.lesson
                id = stored.id if stored and learned.outcome != "failed" else None
            else:
                id = hardwon.teach(episode.feedback).id
                if lab.space.models.has("capture"):
                    hardwon.enrich()
            meter.add(_usage(hardwon.log()))
            faults = (row["cause"] for row in hardwon.log() if row["event"] == "fault")
            export = list(map(json.loads, hardwon.export()))
            return {"id": id, "export": export, "degraded": next(faults, None)}

    about = (identity(lab.space.settings, "capture"), *episode.parts, str(is_sure))
    captured: Mapping[str, Any] = lab.receipts.once("capture", about, work).value
    return captured


def _usage(rows: Iterable[Mapping[str, Any]]) -> Usage:
    paid = (row for row in rows if row.get("calls"))
    return sum((Usage(*(row[field.name] for field in fields(Usage))) for row in paid), Usage())
