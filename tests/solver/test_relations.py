import itertools
import random

import checker
import hidden_scenes
from rulesketch_solver.regions import Region
from rulesketch_solver.relations import BITS, measure


def names(first, second):
    return {name for name, bit in BITS.items() if measure([first, second])[0, 1] & bit}


def test_relations_are_those_of_the_independent_checker():
    rng = random.Random(0)
    elements = hidden_scenes.scene(rng, 24)
    regions = [Region(*(e[key] for key in "xywh"), e["type"] == "circle") for e in elements]
    for _ in range(16):
        x, y, reach = rng.uniform(0, 300), rng.uniform(0, 300), rng.choice([15, 150])
        corners = [(x + rng.uniform(-reach, reach), y + rng.uniform(-reach, reach)) for _ in "abc"]
        regions.append(Region.around(corners))
        elements.append({"type": "triangle", **regions[-1]._asdict()})
    masks = measure(regions)
    for a, b in itertools.product(range(len(regions)), repeat=2):
        true = [name for name in BITS if checker.related(name, elements[a], elements[b])]
        assert masks[a, b] == sum(BITS[name] for name in true)


def test_the_boundaries():
    box = Region(0, 0, 10, 10)
    assert names(box, box) == {"superimposed", "near", "samesize"}
    assert "superimposed" in names(box, Region(10, 0, 10, 10))
    assert "inside" in names(Region(0, 0, 10, 10, disc=True), box)
    assert "near" in names(box, Region(15, 0, 10, 10))
    assert "far" in names(box, Region(15.001, 0, 10, 10))
    assert "n" in names(box, Region(0, -30, 10, 10))
