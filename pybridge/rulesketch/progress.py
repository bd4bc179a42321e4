"""A progress bar on a terminal's standard error, and nothing anywhere else."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager


def tracked[T](items: Iterable[T], description: str, total: int) -> Iterable[T]:
    if total < 2 or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)


@contextmanager
def staged_bar() -> Iterator[Callable[[str, float], None]]:
    """It is told the stage and the share of that which is done, and shows from then on."""
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True)
    task = bar.add_task("", total=1)

    def move(stage: str, share: float) -> None:
        if not share:
            bar.reset(task)
        bar.update(task, description=stage, completed=share)
        bar.start()

    try:
        yield move
    finally:
        bar.stop()
