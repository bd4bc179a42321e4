"""The round trip: draw a random rule in ink, save it as PNG, describe that file, run the rule.

./run python benchmarks/ink.py [FOLDER_OF_IMAGES] [--rules N] [--seed S]
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import rulesketch
from timing import print_table

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import checker
import hidden_scenes

type Body = list[tuple[str, str, str]]


def off_hidden_scenes(rng: random.Random, count: int, per_element: int) -> Iterator[Body]:
    while True:
        yield hidden_scenes.literals(rng, count, per_element * count)


def off_images(rng: random.Random, count: int, paths: list[Path]) -> Iterator[Body]:
    """Ink can show all of these rules, since each is true of a real drawing."""
    while True:
        found = [element.to_json() for element in rulesketch.describe(rng.choice(paths)).elements]
        if len(found) < count:
            continue
        named = {f"E{place}": each for place, each in enumerate(rng.sample(found, count))}
        true = [
            (relation, a, b)
            for a in named
            for b in named
            for relation in checker.RELATIONS
            if checker.related(relation, named[a], named[b])
        ]
        types = [("type", name, each["type"]) for name, each in named.items()]
        yield types + rng.sample(true, min(len(true), 2 * count))


def outcome(body: Body, count: int, path: Path) -> tuple[str, float]:
    rule = rulesketch.parse(hidden_scenes.clause(body, count))[0]
    if rulesketch.draw(rule).status != "drawn":
        return "no diagram", 0
    start = time.perf_counter()
    drawing = rulesketch.draw(rule, style="ink")
    took = time.perf_counter() - start
    if not drawing.pictures:
        return "refused" if "cannot show" in drawing.reason else "not found", took
    drawing.pictures[0].save(path)
    found = [element.to_json() for element in rulesketch.describe(path).elements]
    return "holds" if checker.accepts(body, found) else "wrong", took


def row(source: str, count: int, bodies: Iterator[Body], rules: int) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        results = [outcome(next(bodies), count, Path(folder) / "ink.png") for _ in range(rules)]
    tally = Counter(name for name, _ in results)
    showable = rules if source.startswith("real") else rules - tally["refused"]
    share = tally["holds"] / max(showable, 1)
    missed = tally["not found"] + tally["no diagram"]
    median = f"{1000 * statistics.median(took for _, took in results):.0f}"
    return [
        source,
        count,
        tally["holds"],
        tally["refused"],
        missed,
        tally["wrong"],
        f"{share:.1%}",
        median,
    ]


def rows(images: Path | None, rules: int, seed: int) -> Iterator[list[object]]:
    rng = random.Random(seed)
    for per_element in 2, 4:
        for count in 2, 3, 4:
            bodies = off_hidden_scenes(rng, count, per_element)
            yield row(f"hidden scenes, {per_element}n relations", count, bodies, rules)
    for count in (2, 3, 4) if images else ():
        bodies = off_images(rng, count, sorted(images.rglob("*.png")))
        yield row("real images, 2n relations", count, bodies, rules)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", nargs="?", type=Path)
    parser.add_argument("--rules", type=int, default=100, help="for each row")
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    header = (
        "rules read off",
        "elements",
        "holds",
        "refused",
        "not found",
        "wrong",
        "share",
        "median ms",
    )
    print_table(header, rows(arguments.images, arguments.rules, arguments.seed))


if __name__ == "__main__":
    main()
