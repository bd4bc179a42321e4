"""How far a report has come: a bar on a terminal, and elsewhere a line every few seconds."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

# It is told the stage, the steps of it that are done, and their number.
type Meter = Callable[[str, int, int], object]

_SECONDS_BETWEEN_LINES = 2


@contextmanager
def on_standard_error() -> Iterator[Meter]:
    if not sys.stderr.isatty():
        yield _lines()
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)

        def move(stage: str, done: int, total: int) -> None:
            if not done:
                bar.reset(task, description=stage, total=total)
            bar.update(task, completed=done)

        yield move


def _lines() -> Meter:
    last = time.monotonic()

    def write(stage: str, done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            count = f": {done} of {total}" if total > 1 else ""
            print(f"rulesketch: {stage.lower()}{count}", file=sys.stderr)
            last = time.monotonic()

    return write


def metered[T](items: Sequence[T], stage: str, meter: Meter) -> Iterator[T]:
    for done, item in enumerate(items):
        meter(stage, done, len(items))
        yield item
