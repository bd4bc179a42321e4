"""Facts that a person wrote: no converses, and values spelt as a rule may spell them."""

import subprocess
from itertools import product
from random import Random

import rulesketch

LINKS = "e", "w", "inside", "near", "bigger", "smaller", "samesize", "wired"
MARKS = "circle({})", "red({})", "fill_solid({})", "square({})", "shape({},diamond)", "live({})"


def test_rules_fire_as_in_plain_prolog(tmp_path):
    random, facts = Random(0), []
    for image in range(12):
        names = [f"i{image}_{n}" for n in range(3)]
        facts += [f"has_element(i{image},{name})" for name in names]
        possible = [mark.format(name) for mark, name in product(MARKS, names)]
        possible += [f"{r}({a},{b})" for r, a, b in product(LINKS, names, names) if a != b]
        facts += [fact for fact in possible if random.random() < 0.3]
    rules = [
        f"symbol(A,{n}) :- has_element(A,B), has_element(A,C), {link}(B,C), {mark.format('C')}"
        for n, (link, mark) in enumerate(product(LINKS, MARKS))
    ]
    files = tmp_path / "theory.pl", tmp_path / "facts.pl"
    for file, clauses in zip(files, (rules, sorted(facts)), strict=True):
        file.write_text("".join(f"{clause}.\n" for clause in clauses))
    goal = "forall(symbol(I,N), format('~w ~w~n', [I,N]))"
    plain = subprocess.check_output(["swipl", "-g", goal, "-t", "halt", *files], text=True)
    predictions = rulesketch.classify(*files).predictions
    assert {f"{one.image} {n}" for one in predictions for n in one.fired} == {*plain.splitlines()}
