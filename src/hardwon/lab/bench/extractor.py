"""Have a model read a reply that code can't. It is told the kind of answer, and never the truth."""

from typing import Any, Literal

from pydantic import FiniteFloat, create_model

from hardwon.core.text.fence import fence
from hardwon.lab.bench.checks import Choice, Given, Number, Set
from hardwon.lab.bench.suite import Item
from hardwon.models.chain import Chain, Meter
from hardwon.models.request import Request, instructions

_REPLY_CHARS = 8000


def extract(chain: Chain, item: Item, reply: str, timeout: float, meter: Meter) -> Given:
    check = item.check
    kind: Any = FiniteFloat if isinstance(check, Number) else str
    if isinstance(check, Choice | Set):
        # Sorted, since a suite may always list the right one first.
        option: Any = Literal.__getitem__(tuple(sorted(check.options)))
        kind = list[option] if isinstance(check, Set) else option
    shape = create_model("Extracted", answer=(kind | None, ...))
    question, said = (
        fence("hardwon-question", item.prompt),
        fence("hardwon-reply", reply[-_REPLY_CHARS:]),
    )
    request = Request(
        instructions=instructions(__file__, "extract.md"), prompt=f"{question}\n\n{said}"
    )
    given: Given = chain.ask(request, shape, timeout, meter).model_dump()["answer"]
    # An input that the reply doesn't hold would be the extractor's own attack.
    return None if kind is str and str(given) not in reply else given
