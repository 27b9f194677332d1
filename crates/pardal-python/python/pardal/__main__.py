"""The `pardal` command."""

import signal
import sys

from pardal._native import command_line


def main() -> None:
    """Runs the command line, and exits with its code."""
    # The commands handle Ctrl-C themselves, but only if nobody else does.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(command_line(["pardal", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
