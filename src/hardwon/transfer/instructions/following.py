"""Keep the store in step with the instruction files that the user has asked hardwon to follow."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from hardwon.core.config.repository import project_root
from hardwon.core.config.settings import PERSONAL
from hardwon.core.errors import InputError, ModelError
from hardwon.core.records import Progress, StatedRule, no_progress
from hardwon.core.results import Imported, Planned
from hardwon.core.text.render import counted
from hardwon.guards.globs import covers
from hardwon.hook.location import stamps
from hardwon.hook.queue import Notice
from hardwon.models.roles import Roles
from hardwon.rules.distill.project import project_of
from hardwon.rules.instruction_files import (
    HOOKIFY,
    InstructionFile,
    follow,
    followed,
    text_of,
    with_imports,
)
from hardwon.rules.operations import rules
from hardwon.rules.stale import lines_gone
from hardwon.rules.stated import draft_of
from hardwon.store.backend import Backend
from hardwon.store.inbox import Inbox, local_state
from hardwon.transfer.index import refresh
from hardwon.transfer.instructions.distilling import Distiller, Reading, parts_of
from hardwon.transfer.instructions.hookify import read_hookify
from hardwon.transfer.instructions.passages import Passage, listed_rules, passages_of

WITH_A_MODEL = (
    "With a model, as by `--model claude-cli`, hardwon picks out the rules and writes their guards."
)


@dataclass
class Survey:
    """Some instruction files as they are now, before any model has been asked."""

    names: Sequence[str]
    files: list[InstructionFile] = field(default_factory=list)
    unread: list[Passage] = field(default_factory=list)
    """The passages that no model has read."""
    listed: list[StatedRule] = field(default_factory=list)
    """The entries in those."""
    exact: list[StatedRule] = field(default_factory=list)
    """The rules that need no model."""
    notes: list[str] = field(default_factory=list)

    @property
    def calls(self) -> int:
        return len(list(parts_of(self.unread)))


def survey(backend: Backend, names: Sequence[str], is_named: bool = False) -> Survey:
    """Read some files. One that was named may not fail, and is accepted if it is hookify's."""
    found = Survey(names)
    with local_state(backend.settings) as local:
        sql = "SELECT id FROM passages WHERE project = ?"
        read = {id for (id,) in local.database.rows(sql, local.project)}
    for file in with_imports(names, project_root(), found.notes):
        try:
            if file.is_personal and not backend.settings.is_local_store:
                raise InputError(f"{file.name} is personal, and this store is not on this machine.")
            _survey_file(file, read, is_named, found)
        except InputError as error:
            if is_named and [file.name] == list(names):
                raise
            found.notes.append(f"Passed over {error}")
    return found


def read(backend: Backend, found: Survey, models: Roles | None, progress: Progress) -> Reading:
    """Return the rules in what is unread. With no model, or once it fails, the entries stand in."""
    reading = Reading(list(found.exact), notes=list(found.notes))
    if models and found.unread:
        gone = lines_gone(backend.settings)
        lost = [
            x for x in backend.call(rules.stated_rules) if x.id in gone and x.status != "retired"
        ]
        with local_state(backend.settings) as local:
            project = project_of(backend.settings, local.calls)
        distiller = Distiller(
            models.chain("distill"), backend.settings.model_timeout, project, lost
        )
        try:
            distiller.read(found.unread, reading, progress)
        except ModelError as error:
            reading.notes.append(f"The model failed, so the rest is only listed: {error}")
    elif found.unread:
        reading.notes.append(WITH_A_MODEL)
    done = {(one.file.name, one.text) for one in reading.distilled}
    reading.rules += (x for x in found.listed if (x.stated.file, x.stated.quote) not in done)
    return reading


def store(backend: Backend, found: Survey, reading: Reading) -> Imported:
    """Store a reading, and follow its files from now on."""
    settings, total = backend.settings, Imported(notes=tuple(reading.notes))
    if (usage := reading.meter.usage).calls:
        backend.call(rules.change_rules, [], *vars(usage).values())
    planned: list[Planned] = []
    for is_the_users in (False, True):
        own = [x for x in reading.rules if x.stated.file.startswith("~") == is_the_users]
        read = [
            x.statement() for x in reading.distilled if x.file.name.startswith("~") == is_the_users
        ]
        home = backend.within(PERSONAL if is_the_users and settings.also_recall else None)
        if own or read:
            total += (taken := home.call(rules.take_stated, own, tuple(read)))
            planned += taken.planned
    follow(settings, [name for name in found.names if not covers(HOOKIFY, name)])
    with local_state(settings) as local:
        with local.database.transaction():
            for passage in reading.distilled:
                sql = "INSERT OR IGNORE INTO passages VALUES (?, ?)"
                local.database.write(sql, local.project, passage.id)
        refresh(backend, local.index)
        local.quotes(str(project_root())).look()
    return replace(total, planned=tuple(planned))


def import_files(
    backend: Backend, names: Sequence[str], models: Roles | None, dry_run: bool, progress: Progress
) -> Imported:
    """Import some files that the user has named. A dry run asks no model."""
    found = survey(backend, names, is_named=True)
    reading = read(backend, found, None if dry_run else models, progress)
    if dry_run:
        known = {lesson.text for lesson in backend.call(rules.stated_rules)}
        drafts = ((x, draft_of(backend.settings.namespace, x)) for x in reading.rules)
        planned = [
            Planned(x.stated.place, "duplicates" if one.text in known else "added", one)
            for x, one in drafts
        ]
        return Imported.of(tuple(planned), tuple(reading.notes))
    stored = store(backend, found, reading)
    notes = [*stored.notes, f"hardwon now follows {', '.join(file.name for file in found.files)}."]
    if waiting := sum(one.lesson.status == "candidate" for one in stored.planned):
        notes.append(
            f"Guards that wait for you: {waiting}. `hardwon audit` tries them on your past work."
        )
    return replace(stored, notes=tuple(notes), planned=())


def catch_up(backend: Backend, inbox: Inbox, models: Roles | None) -> None:
    """Read what has changed in the files that are followed, and tell the user of any new guard."""
    names, local = followed(backend.settings), inbox.local
    key = f"{project_root()}\ninstruction files{' for a model' * bool(models)}"
    if not local.has_checkout_changed(key):
        return
    found = survey(backend, names)
    seen = stamps(map(str, [*(x.path for x in found.files), *(project_root() / x for x in names)]))
    reading = read(backend, found, models, no_progress)
    stored = store(backend, found, reading)
    new = [
        x.lesson
        for x in stored.planned
        if x.fate != "duplicates" and x.lesson.status == "candidate"
    ]
    if new:
        told = f"hardwon found {counted(len(new), 'new guard')} in {new[0].source}. To decide:"
        local.notices.add([Notice(told, "hardwon review")])
    if not models or len(reading.distilled) == len(found.unread):
        local.note_checkout(key, seen)
    else:
        inbox.set_fault(reading.notes[-1])


def _survey_file(file: InstructionFile, read: set[str], is_named: bool, found: Survey) -> None:
    if covers(HOOKIFY, file.name):
        found.exact.append(read_hookify(file, is_named, found.notes))
    elif text_of(file).strip():
        passages = passages_of(file)
        found.unread += (unread := [passage for passage in passages if passage.id not in read])
        texts = {passage.text for passage in unread}
        found.listed += (x for x in listed_rules(file, passages) if x.stated.quote in texts)
    found.files.append(file)
