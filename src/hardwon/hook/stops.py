"""Which call each guard acted on, and why. That is raw traffic, so the store's ledger lacks it."""

from collections.abc import Container, Iterable

from hardwon.core import clock
from hardwon.core.redact import redact
from hardwon.guards.call import Call
from hardwon.guards.findings import Finding
from hardwon.hook.database import LocalDatabase

END_OF_A_TURN = "the end of a turn"
_CALL_CHARS = 300
# A ledger's row has its server's time, or that of a moment earlier in the same hook.
_SAME_SECONDS = 60


class Stops:
    def __init__(self, database: LocalDatabase, project: str) -> None:
        self._database = database
        self._project = project

    def add(self, context: str, call: str, found: Iterable[Finding], told: Container[str]) -> None:
        for one in (one for one in found if one.is_broken and one.id in told):
            why = redact(one.why)
            sql = "INSERT INTO stops VALUES (?, ?, ?, ?, ?, ?)"
            self._database.write(sql, self._project, context, one.id, clock.seconds(), call, why)

    def near(self, context: str, lesson: str, time: float) -> tuple[float, str, str] | None:
        """Return the time, the call and the reason of the stop that a firing stands for."""
        rows = self._database.rows(
            "SELECT time, call, why FROM stops WHERE project = ? AND context = ? AND lesson = ? "
            "ORDER BY abs(time - ?) LIMIT 1",
            *(self._project, context, lesson, time),
        )
        return next(
            ((at, call, why) for at, call, why in rows if abs(at - time) < _SAME_SECONDS), None
        )


def one_line(call: Call) -> str:
    """Return enough of a call to recognise it by, redacted."""
    paths = ", ".join(call.relative(write.path) for write in call.writes)
    text = call.command or f"{call.tool} {paths or call.arguments}"
    return " ".join(redact(text[: 10 * _CALL_CHARS]).split())[:_CALL_CHARS]
