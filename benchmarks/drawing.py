"""Drawing rules read off random hidden scenes: truth, looks, variety, near misses, and z3's time.

./run python benchmarks/drawing.py [--seed 1000] [--share 1.0]
"""

import argparse
import itertools
import math
import random
import resource
import statistics
import sys
from functools import partial
from pathlib import Path

import z3

import rulesketch
from timing import print_table, side_by_side

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import checker
import hidden_scenes

RULES = {2: 200, 4: 200, 8: 100, 16: 40, 32: 20, 64: 6, 128: 4}


def rules(seed, how_many, elements, relations, without=()):
    for number in range(max(1, round(how_many))):
        rng = random.Random(f"{seed} {number} {elements} {relations}")
        literals = hidden_scenes.literals(rng, elements, relations, without)
        yield literals, rulesketch.parse(hidden_scenes.clause(literals, elements))[0]


def elements_of(picture):
    return picture.to_json()["elements"]


def with_z3(literals, count):
    """The same rule as linear arithmetic over boxes, which is looser than the vocabulary."""
    boxes = {f"E{i}": z3.Reals(f"x{i} y{i} w{i} h{i}") for i in range(count)}
    solver = z3.SolverFor("QF_LRA")
    for _, _, w, h in boxes.values():
        solver.add(w >= 0.5, h >= 0.5)
    for name, first, second in literals:
        solver.add(z3_literal(name, boxes[first], boxes.get(second, second)))
    return solver.check() == z3.sat and solver.model()


def z3_literal(name, a, b):
    if name == "type":
        side = 1 if b == "extremity" else 16 if "corner" in b else a[3]
        return True if b == "ccblackthick" else z3.And(a[2] == side, a[3] == side)
    dx, dy = b[0] - a[0], b[1] - a[1]
    if name in checker.DIRECTIONS:
        turns = [math.radians(45 * checker.DIRECTIONS.index(name) + t) for t in (67.5, -67.5)]
        return z3.And([round(math.cos(t), 4) * dx - round(math.sin(t), 4) * dy > 0 for t in turns])

    def within(across, down):
        return z3.And(dx <= across, -dx <= across, dy <= down, -dy <= down)

    def covered(inner, outer):
        return within((outer[2] - inner[2]) / 2, (outer[3] - inner[3]) / 2)

    def close(reach):
        return within((a[2] + b[2]) / 2 + reach, (a[3] + b[3]) / 2 + reach)

    match name:
        case "inside":
            return z3.And(covered(a, b), a[2] < b[2])
        case "superimposed":
            return z3.And(close(0), z3.Not(covered(a, b)), z3.Not(covered(b, a)))
        case "near":
            return close((a[2] + a[3]) / 4)
        case "far":
            return z3.Not(close((a[2] + a[3]) / 4))
        case "bigger":
            return a[2] + a[3] > 1.05 * (b[2] + b[3])
        case "smaller":
            return b[2] + b[3] > 1.05 * (a[2] + a[3])
    return z3.And(a[2] + a[3] <= 1.05 * (b[2] + b[3]), b[2] + b[3] <= 1.05 * (a[2] + a[3]))


def truth(seed, share):
    for (count, how_many), density in itertools.product(RULES.items(), (2, 20)):
        cases = list(rules(seed, how_many * share, count, density * count))
        true = 0
        for literals, rule in cases:
            pictures = rulesketch.draw(rule).pictures
            true += bool(pictures) and not checker.broken(literals, elements_of(pictures[0]))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        yield count, f"{density}n", f"{true} of {len(cases)}", peak


def speed(seed, share):
    for count in (4, 8, 32, 128):
        times = [
            side_by_side(
                partial(rulesketch.draw, rule), partial(with_z3, literals, count), repeats=3
            )
            for literals, rule in rules(seed, RULES[count] * share / 2, count, 2 * count)
        ]
        ours, theirs = (statistics.median(side) for side in zip(*times, strict=True))
        yield count, f"{ours * 1000:.1f}", f"{theirs * 1000:.1f}", f"{theirs / ours:.1f}×"


def small_rules(seed, share):
    for count in (2, 3, 4, 5):
        apart = list(rules(seed, 200 * share, count, 2 * count, ("inside", "superimposed")))
        well = [
            checker.reads_well(ls, elements_of(rulesketch.draw(r).pictures[0])) for ls, r in apart
        ]
        paper, varied, missed, implied, wrong, total = [], [], 0, 0, 0, 0
        for literals, rule in rules(seed, 100 * share, count, count):
            paper.append(rulesketch.draw(rule, method="paper").status == "drawn")
            drawing = rulesketch.draw(rule, 4, near_misses=True)
            varied.append(len({checker.facts(elements_of(p)) for p in drawing.pictures}) == 4)
            total += len(literals)
            missed += len(drawing.near_misses)
            implied += sum(each.status == "implied" for each in drawing.unbroken)
            for miss in drawing.near_misses:
                elements = elements_of(miss.picture)
                broken = [hidden_scenes.text(each) for each in checker.broken(literals, elements)]
                wrong += broken != [miss.literal] or checker.accepts(literals, elements)
        shares = [*map(statistics.mean, (well, paper, varied)), missed / total, implied / total]
        yield count, *(f"{each:.1%}" for each in shares), wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--share", type=float, default=1, help="of the usual number of rules")
    options = parser.parse_args()
    given = options.seed, options.share
    print_table(["elements", "relations", "drawn and true", "peak MB"], truth(*given))
    print_table(["elements", "rulesketch ms", "z3 ms", "ratio"], speed(*given))
    header = ["elements", "reads well", "paper's LP true", "four fact sets", "near miss", "implied"]
    print_table([*header, "wrong misses"], small_rules(*given))


if __name__ == "__main__":
    main()
