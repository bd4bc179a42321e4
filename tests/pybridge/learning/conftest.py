import random
import subprocess

import pytest

import rulesketch
from rulesketch import Element, Scene

TYPES = ("circle", "ccblackthick", "cornerne", "cornernw")


def _scene(chance, name):
    elements = []
    for number in range(chance.randint(3, 6)):
        kind = chance.choice(TYPES)
        side = 16 if kind.startswith("corner") else chance.uniform(10, 70)
        x, y = chance.uniform(0, 110), chance.uniform(0, 110)
        colour = (("colour", chance.choice(["red", "blue", "yellow"])),)
        elements.append(Element(f"e{number}", kind, x, y, side, side, attributes=colour))
    return Scene(tuple(elements), name)


@pytest.fixture(scope="session")
def scenes():
    chance = random.Random(1)
    return [_scene(chance, f"i{number}") for number in range(1500)]


@pytest.fixture(scope="session")
def planted(scenes):
    """Training and test scenes, each with the labels that a theory's text gives them."""

    def plant(text, count=150):
        labels = [
            one.predicted for one in rulesketch.classify(rulesketch.parse(text), scenes).predictions
        ]
        chosen = []
        for label in dict.fromkeys(labels):
            chosen += [n for n, other in enumerate(labels[:1000]) if other == label][: count // 2]
        train = [scenes[n] for n in sorted(chosen)], [labels[n] for n in sorted(chosen)]
        return train, (scenes[1000:], labels[1000:])

    return plant


@pytest.fixture(scope="session")
def symbols(tmp_path_factory):
    folder = tmp_path_factory.mktemp("symbols")
    rulesketch.write_symbols(folder, count=6)
    return folder


@pytest.fixture
def swipl(tmp_path):
    """What a goal prints in plain swipl, which must load the files without a warning."""

    def run(goal, *files):
        command = ["swipl", "-f", "none", "--on-warning=status", "-t", "halt"]
        command += ["-g", "set_stream(user_output, encoding(utf8))", "-g", goal, *files]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run
