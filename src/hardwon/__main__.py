"""The `hardwon` command."""

import gc
import sys


def main() -> None:
    arguments = sys.argv[1:]
    # The hook runs before every prompt, so it doesn't wait for the command-line library to load.
    if arguments[:1] == ["hook"] and "--help" not in arguments:
        gc.disable()  # it is over before a collection would pay
        from hardwon.agents.hook import run_hook

        run_hook(arguments[1:])
    else:
        from hardwon.cli.app import run

        run()


if __name__ == "__main__":
    main()
