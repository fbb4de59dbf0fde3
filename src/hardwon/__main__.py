"""The `hardwon` command."""

import gc
import sys

from hardwon.hook.process import Loaded, run_hook


def main() -> None:
    arguments = sys.argv[1:]
    # The hook runs before every prompt and call, so it doesn't wait for the rest to load.
    if arguments[:1] == ["hook"] and "--help" not in arguments:
        gc.disable()  # it is over before a collection would pay
        run_hook(arguments[1:], _slow_path)
    from hardwon.cli.app import run

    run()


def _slow_path(options: dict[str, str]) -> Loaded:
    from hardwon.slow_path import LiveSlowPath

    return LiveSlowPath(options)


if __name__ == "__main__":
    main()
