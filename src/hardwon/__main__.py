"""The `hardwon` command.

The hook runs before every prompt and call, so this file alone imports late: it decides how much of
hardwon is loaded.
"""

import gc
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hardwon.hook.handler import FullLookup
    from hardwon.hook.location import Location
    from hardwon.hook.process import LiveSlow
    from hardwon.hook.reply import Found


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["hook"] and "--help" not in arguments:
        gc.disable()  # it is over before a collection would pay
        from hardwon.hook.process import Loader, run_hook

        run_hook(arguments[1:], Loader(_slow_path, _look_up))
    from hardwon.cli.app import run

    run()


def _slow_path(options: dict[str, str]) -> "LiveSlow":
    from hardwon.slow_path import LiveSlowPath

    return LiveSlowPath(options)


def _look_up(options: dict[str, str], location: "Location", asked: "FullLookup") -> "Found":
    from hardwon.models.embedder import preload

    if location.embedder:
        preload(*location.embedder)  # on another core, while the rest is imported
    from hardwon.transfer.recall.for_hook import look_up_live

    return look_up_live(options, asked)


if __name__ == "__main__":
    main()
