"""A progress bar on a terminal's standard error, and nothing anywhere else."""

import sys
from collections.abc import Iterable


def tracked[T](items: Iterable[T], description: str, total: int) -> Iterable[T]:
    if total < 2 or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)
