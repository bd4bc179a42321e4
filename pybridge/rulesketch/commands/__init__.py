"""One module a command. Each imports its work inside `run`, so that `--help` stays quick."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..theory import Theory


def say(message: str) -> None:
    """Tells the user something, away from the results on standard output."""
    print(f"rulesketch: {message}", file=sys.stderr)


def load_theory(path: str) -> "Theory":
    """Loads a theory, and tells the user what is odd about it."""
    from ..theory import load

    theory = load(path)
    for note in theory.notes:
        say(f"{theory.source}: {note}")
    return theory
