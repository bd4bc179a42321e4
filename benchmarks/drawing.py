"""Drawing rules read off random hidden scenes: truth, looks, variety, near misses, and z3's time.

./run python benchmarks/drawing.py [--seed 1000] [--share 1.0]
"""

import argparse
import itertools
import resource
import statistics
import sys
import time
from pathlib import Path

import rulesketch
import z3_peer
from timing import print_table

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import checker
import hidden_scenes

RULES = {2: 200, 4: 200, 8: 100, 16: 40, 32: 20, 64: 6, 128: 4}


def rules(*wanted):
    for literals, clause in hidden_scenes.rules(*wanted):
        yield literals, rulesketch.parse(clause)[0]


def elements_of(picture):
    return picture.to_json()["elements"]


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def memory(seed, share):
    for drawn, (_, rule) in enumerate(rules(seed, 10_000 * share, 3, 4), 1):
        rulesketch.draw(rule)
        if drawn in (1000, 2000, 5000, 10_000):
            yield drawn, peak_megabytes()


def truth(seed, share):
    for (count, how_many), density in itertools.product(RULES.items(), (2, 20)):
        cases = list(rules(seed, how_many * share, count, density * count))
        true = 0
        for literals, rule in cases:
            pictures = rulesketch.draw(rule).pictures
            true += bool(pictures) and not checker.broken(literals, elements_of(pictures[0]))
        yield count, f"{density}n", f"{true} of {len(cases)}", peak_megabytes()


def speed(seed, share):
    for count in (4, 8, 32):
        times, true = [], []
        for literals, rule in rules(seed, RULES[count] * share / 2, count, 2 * count):
            start = time.process_time()
            rulesketch.draw(rule)
            drawn = time.process_time()
            solver, bodies = z3_peer.encoded(literals, count)
            built = time.process_time()
            solved = str(solver.check()) == "sat"
            end = time.process_time()
            times.append((drawn - start, end - drawn, end - built))
            found = solved and z3_peer.elements(solver.model(), bodies)
            true.append(solved and not checker.broken(literals, found))
        ours, whole, solving = (1000 * statistics.median(side) for side in zip(*times, strict=True))
        ratio, share_true = f"{whole / ours:.1f}×", f"{statistics.mean(true):.0%}"
        yield count, f"{ours:.1f}", f"{whole:.1f}", ratio, f"{solving:.1f}", share_true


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
    print_table(["rules drawn", "peak MB"], memory(*given))
    print_table(["elements", "relations", "drawn and true", "peak MB"], truth(*given))
    header = ["elements", "rulesketch ms", "z3 ms", "ratio", "of which solving", "z3 true"]
    print_table(header, speed(*given))
    header = ["elements", "reads well", "paper's LP true", "four fact sets", "near miss", "implied"]
    print_table([*header, "wrong misses"], small_rules(*given))


if __name__ == "__main__":
    main()
