"""One module a command. Each imports its work inside `run`, so that `--help` stays quick."""

import sys


def say(message: str) -> None:
    """Tells the user something, away from the results on standard output."""
    print(f"rulesketch: {message}", file=sys.stderr)
