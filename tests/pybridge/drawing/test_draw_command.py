import json
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from PIL import Image

PAPER = Path(__file__).parents[3] / "rules" / "paper.pl"
MIXED = """s(A) :- has_element(A,B), e(B,C), w(B,C).
s(img1).
u(A) :- u(A).
t(A) :- has_element(A,B), type(B,circle), shiny(B), near(B,C).
"""


def test_the_papers_rules_make_one_sheet(cli, tmp_path):
    done = cli("draw", PAPER, "-o", "rules.png", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert [rule["status"] for rule in json.loads(done.stdout)["rules"]] == ["drawn"] * 10
    assert min(Image.open(tmp_path / "rules.png").size) > 1000


def test_one_undrawable_rule_does_not_stop_the_others(cli):
    done = cli("draw", "-", "--json", "--near-misses", stdin=MIXED)
    rules = json.loads(done.stdout)["rules"]
    assert done.returncode == 1
    assert [rule["status"] for rule in rules] == ["contradictory", "fact", "not_found", "drawn"]
    assert rules[0]["conflict"] == ["e(B,C)", "w(B,C)"]
    assert rules[3]["undrawn"] == ["shiny/1"]
    assert set(rules[3]["pictures"][0]["elements"][1]) == {"name", "type", "x", "y", "w", "h"}
    assert "near(B,C)" in [miss["literal"] for miss in rules[3]["near_misses"]]
    assert "<stdin>:1: rule 1 is contradictory" in done.stderr


def test_a_folder_gets_a_file_a_rule(cli, tmp_path):
    cli("draw", "-", "-o", "out", stdin=MIXED)
    assert sorted(p.name for p in (tmp_path / "out").iterdir()) == [f"rule-{n}.svg" for n in "1234"]


@pytest.mark.parametrize("suffix", ["svg", "png", "pdf"])
def test_the_same_seed_gives_the_same_bytes(cli, tmp_path, suffix):
    for name, seed in [("a", 3), ("b", 3), ("c", 4)]:
        cli("draw", "-", "--count", 2, "--seed", seed, "-o", f"{name}.{suffix}", stdin=MIXED)
    a, b, c = ((tmp_path / f"{name}.{suffix}").read_bytes() for name in "abc")
    assert a == b != c


def test_hostile_names_stay_text(cli):
    rule = "s(A) :- has_element(A,B), '<script>&'(B), type(C,'</svg>'), '\\x01\\]]>'(B,C)."
    sheet = ET.fromstring(cli("draw", "-", "-o", "-", stdin=rule).stdout)
    assert "<script>&" in "".join(sheet.itertext())
    assert not [node for node in sheet.iter() if "script" in node.tag]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.pl"], "missing.pl: cannot be read"),
        (["."], "cannot be read"),
        (["bad.pl", "-o", "kept.svg"], "bad.pl:2: Syntax error"),
        (["empty.pl"], "empty.pl: there is no clause"),
        ([PAPER, "-o", "nowhere/rules.svg"], "nowhere/rules.svg: cannot be written"),
        ([PAPER, "-o", "bad.pl"], ".svg"),
        ([PAPER, "--vocabulary", "klingon"], "kandinsky, trains, zendo"),
    ],
)
def test_bad_input_gets_one_message_and_loses_nothing(cli, tmp_path, words, message):
    files = {"bad.pl": "a.\nb c.\n", "empty.pl": "", "kept.svg": "old"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = cli("draw", *words)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert done.stderr.count("\n") == 1
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_a_run_that_learnt_nothing_says_so(cli):
    done = cli("draw", "-", "--json", stdin="NO SOLUTION\n")
    assert (done.returncode, json.loads(done.stdout)) == (1, {"rules": []})
    assert "learnt nothing" in done.stderr


def test_a_shape_written_as_a_type_gets_a_hint(cli):
    assert "write shape(_,square)" in cli("draw", "-", stdin="s(A) :- type(B,square).").stderr


def test_findings_are_listed_on_request(cli):
    rule = "s(A) :- has_element(A,B), inside(B,C), near(B,C)."
    assert "near(B,C) is implied" in cli("draw", "-", "--findings", stdin=rule).stdout
    (drawn,) = json.loads(cli("draw", "-", "--findings", "--json", stdin=rule).stdout)["rules"]
    assert [finding["kind"] for finding in drawn["findings"]] == ["implied"]
    assert drawn["near_misses"] == []
    assert "is implied" in cli("draw", "-", "--findings", "-o", "-", stdin=rule).stdout


@pytest.mark.parametrize(
    ("goal", "status", "output"),
    [
        ("shape_class([0-0,100-1,101-100,0-101], C), print(C)", 0, "square"),
        ("mine(X), print(X)", 0, "é"),
        ("fail", 1, ""),
        ("load_theory(missing, _)", 2, ""),
    ],
)
def test_the_prolog_command_runs_a_goal(cli, tmp_path, goal, status, output):
    (tmp_path / "mine.pl").write_text("mine(é).", encoding="utf-8")
    done = cli("prolog", "mine.pl", "-g", goal)
    assert (done.returncode, done.stdout) == (status, output)


def test_the_prolog_command_prompts(cli):
    done = cli("prolog", stdin="rule_english((s(A) :- circle(B), e(B,_)), Text).\n")
    assert "east of" in done.stdout
