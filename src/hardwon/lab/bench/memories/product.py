"""hardwon itself: episodes go through its capture, and cards come from its recall."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from hardwon.api import Hardwon
from hardwon.core import clock
from hardwon.core.files import write_whole
from hardwon.core.ids import content_id
from hardwon.core.records import Usage, Verdict, no_progress
from hardwon.hook.database import STORE_FILE
from hardwon.hosts.recordings import RecordedTurn
from hardwon.lab.bench.lab import Lab, identity
from hardwon.lab.bench.memories.memory import Found
from hardwon.lab.bench.suite import Exchange
from hardwon.lab.replay.play import play, scratch_settings
from hardwon.lab.replay.script import script
from hardwon.models.chain import Meter
from hardwon.transfer import aging

_HEARD = "heard"
_LATER = timedelta(days=1)


class Product:
    def __init__(self, lab: Lab, folder: Path) -> None:
        self._lab, self._database = lab, folder / STORE_FILE
        self._heard: set[str] | None = None
        """The ids of what it kept of a family's turns, if it was given any."""
        start = lab.seed.database
        if lab.seed.history:
            start, _ = _replayed(lab, start, lab.seed.history)
        if start:
            shutil.copyfile(start, self._database)
        self._start = start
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

    def listen(self, turns: Sequence[RecordedTurn]) -> str | None:
        database, self._heard = _replayed(self._lab, self._start, turns)
        shutil.copyfile(database, self._database)
        self._time = datetime.fromisoformat(turns[-1].time)
        return _HEARD if self._heard else None

    def recall(self, message: str) -> Found:
        if self._heard is None and not self._lab.seed.history:
            return self._look_up(self._hardwon, message, None)
        # It opens a new conversation, in a copy, so that no lookup counts as an earlier prompt.
        with tempfile.TemporaryDirectory() as copy, clock.set_to(self._time.isoformat(), _LATER):
            shutil.copyfile(self._database, Path(copy, STORE_FILE))
            hardwon = Hardwon(copy, self._lab.model, self._lab.seed.namespace)
            return self._look_up(hardwon, message, "new")

    def _look_up(self, hardwon: Hardwon, message: str, conversation: str | None) -> Found:
        with hardwon:
            found = hardwon.recall(message, conversation=conversation)
            rows = (row for row in hardwon.log(last=200) if row["id"] == found.lookup_id)
            usage = _usage(rows)
        shown: dict[str, Verdict] = {match.id: match.verdict for match in found.matches}
        shown |= dict.fromkeys(found.briefed, "consider")
        matches = {_HEARD if id in (self._heard or ()) else id: v for id, v in shown.items()}
        return Found(found.card, matches, found.degraded or self._fault, usage)


def _replayed(lab: Lab, start: Path | None, turns: Sequence[RecordedTurn]) -> tuple[Path, set[str]]:
    """Replay turns on a copy of a database. Gives that copy, and the ids that were stored."""
    own = lab.space.settings
    name = content_id(identity(own, "distill"), lab.seed.digest, repr(turns))
    settings = scratch_settings(own, lab.replays / name, bool(own.chains["distill"]))
    database = settings.folder / STORE_FILE

    def work(meter: Meter) -> list[str]:
        if start and not database.exists():
            database.parent.mkdir(mode=0o700, parents=True)
            shutil.copyfile(start, database)
        played = play(settings.within(lab.seed.namespace), script(turns), no_progress)
        meter.add(sum((turn.usage for turn in played), Usage()))
        return [stored.id for turn in played for stored in turn.stored]

    return database, set(lab.responses.once("distill", [name], work).value)


def capture(lab: Lab, episode: Exchange, is_sure: bool) -> Mapping[str, Any]:
    """Capture an episode once, in a store of its own, and return the export for other stores."""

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
    captured: Mapping[str, Any] = lab.responses.once("capture", about, work).value
    return captured


def _usage(rows: Iterable[Mapping[str, Any]]) -> Usage:
    paid = (row for row in rows if row.get("calls"))
    return sum((Usage(*(row[field.name] for field in fields(Usage))) for row in paid), Usage())
