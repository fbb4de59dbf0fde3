"""Ask each model in turn until one gives a usable answer, within one deadline."""

import json
import random
import re
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from hardwon.core.errors import BadOutputError, ModelError
from hardwon.core.records import Usage
from hardwon.core.redact import redact
from hardwon.models.request import BusyError, Quota, Reply, Request, Transport

Parsed = TypeVar("Parsed")
Shape = TypeVar("Shape", bound=BaseModel)

_SENDS = 3
_FIRST_WAIT = 0.5


class Meter:
    """Adds up what calls take, those that end in an error too."""

    def __init__(self) -> None:
        self.usage = Usage()
        self._lock = threading.Lock()

    def add(self, usage: Usage) -> None:
        with self._lock:
            self.usage += usage


@dataclass(frozen=True)
class _WithQuota:
    transport: Transport
    quota: Quota

    def send(self, request: Request, timeout: float) -> Reply:
        self.quota.take()
        return self.transport.send(request, timeout)


class Chain:
    def __init__(
        self,
        transports: Sequence[tuple[str, Transport]],
        output_tokens: int,
        quota: Quota | None = None,
    ) -> None:
        self._transports = transports
        self._output_tokens = output_tokens
        self._quota = quota

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self._transports]

    def ask(self, request: Request, shape: type[Shape], timeout: float, meter: Meter) -> Shape:
        """Ask for an answer in the given shape. Each model gets one chance to correct its own."""
        request = replace(request, schema=shape.model_json_schema())
        return self._first(request, lambda text: parse_answer(text, shape), timeout, meter)

    def say(self, request: Request, timeout: float, meter: Meter) -> str:
        """Ask for an answer in free text."""
        return self._first(request, str, timeout, meter)

    def _first(
        self, request: Request, parse: Callable[[str], Parsed], timeout: float, meter: Meter
    ) -> Parsed:
        request = replace(request, output_tokens=self._output_tokens)
        deadline = time.monotonic() + timeout
        faults = []
        kind: type[ModelError] = BadOutputError
        for at, (name, transport) in enumerate(self._transports):
            left = deadline - time.monotonic()
            # A model that hangs must leave time for the next.
            share = left if at == len(self._transports) - 1 else left * 0.6
            try:
                return _answer(
                    _WithQuota(transport, self._quota) if self._quota else transport,
                    request,
                    parse,
                    time.monotonic() + share,
                    meter,
                )
            except ModelError as error:
                faults.append(f"{name}: {redact(str(error))[:400]}")
                kind = kind if isinstance(error, BadOutputError) else ModelError
        raise kind("; ".join(faults))


def _answer(
    transport: Transport,
    request: Request,
    parse: Callable[[str], Parsed],
    deadline: float,
    meter: Meter,
) -> Parsed:
    problem = ""
    for _ in range(2):
        reply = _send(transport, request, deadline)
        meter.add(reply.usage)
        try:
            return parse(reply.text)
        except ValueError as error:
            problem = str(error)
            note = f"Your last answer could not be used: {problem}. Give the JSON object alone."
            request = replace(request, prompt=f"{request.prompt}\n\n{note}")
    raise BadOutputError(f"bad output: {problem}")


def _send(transport: Transport, request: Request, deadline: float) -> Reply:
    sent = 0
    while (left := deadline - time.monotonic()) > 0:
        sent += 1
        try:
            return transport.send(request, left)
        except BusyError as busy:
            wait = busy.retry_after or _FIRST_WAIT * 2 ** (sent - 1) * random.uniform(0.5, 1)
            if sent == _SENDS or time.monotonic() + wait >= deadline:
                raise
            time.sleep(wait)
    raise ModelError("timed out")


_OPENINGS_TRIED = 20


def without_thinking(text: str) -> str:
    return text.rpartition("</think>")[2]


def parse_answer(text: str, shape: type[Shape]) -> Shape:
    """Parse the JSON in a model's reply, amid any thinking or prose.

    Raises `ValueError` if it can't.
    """
    text = without_thinking(text)
    problem = None
    resume = 0
    for opening in list(re.finditer(r"\{", text))[:_OPENINGS_TRIED]:
        if opening.start() < resume:
            continue
        try:
            _, resume = json.JSONDecoder().raw_decode(text, opening.start())
            return shape.model_validate_json(text[opening.start() : resume])
        except ValidationError as error:
            first = error.errors()[0]
            problem = problem or f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        except (ValueError, RecursionError):
            problem = problem or "the JSON is broken or cut short"
    raise ValueError(problem or "it holds no JSON object")
