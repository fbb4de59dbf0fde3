"""The fixed words that both the hook and the records use."""

from typing import Literal

Action = Literal["remind", "stop", "block"]
Status = Literal["candidate", "active", "retired"]
SkipReason = Literal["empty", "acknowledgement", "header-only", "off"]
CaptureMode = Literal["on", "off"]
TrialMode = Literal["on", "off"]
RecallMode = Literal["on", "off", "shadow"]
