import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from sketches import arc, diode, sketch


@pytest.fixture(autouse=True)
def images(tmp_path):
    diode().save(tmp_path / "diode.png")
    sketch(arc(120 + 120j, 50)).save(tmp_path / "it's a ring.png")


def test_json_keeps_the_order_and_names_what_it_skips(cli, tmp_path):
    (tmp_path / "broken.png").write_bytes((tmp_path / "diode.png").read_bytes()[:300])
    Image.new("1", (10_000, 10_000)).save(tmp_path / "huge.png")
    done = cli("describe", "it's a ring.png", "broken.png", "huge.png", "./diode.png", "--json")
    ring, other = map(json.loads, done.stdout.splitlines())
    assert (ring["image"], other["image"]) == ("it's a ring.png", "./diode.png")
    assert [element["type"] for element in ring["elements"]] == ["circle"]
    broken, huge = done.stderr.splitlines()
    assert "broken.png: is a damaged image" in broken
    assert "huge.png: is larger than the limit of 80 megapixels" in huge
    assert done.returncode == 1


def test_facts_load_in_plain_prolog(cli, tmp_path):
    assert cli("describe", ".", "-o", "facts.pl").returncode == 0
    goal = "has_element(I, T), type(T, triangle), inside(T, C), type(C, circle), print(I)"
    command = ["swipl", "-f", "none", "-g", goal, "-t", "halt", tmp_path / "facts.pl"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("'./diode.png'", "")


def test_a_piped_image_gets_an_overlay(tmp_path):
    command = [sys.executable, "-m", "rulesketch", "describe", "-", "-o", tmp_path / "x.svg"]
    subprocess.run(command, input=(tmp_path / "diode.png").read_bytes(), check=True)
    assert len(ElementTree.parse(tmp_path / "x.svg").findall(".//{*}image")) == 1


def test_several_overlays_share_a_picture(cli, tmp_path):
    assert cli("describe", ".", "-o", "all.svg").returncode == 0
    assert len(ElementTree.parse(tmp_path / "all.svg").findall(".//{*}image")) == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["diode.png", "-o", "./diode.png"], "would be overwritten"),
        (["link", "-o", "link"], "would be overwritten"),
        (["diode.png", "-o", "link"], "would be overwritten"),
        (["missing.png", "-o", "none/x.pl"], "its folder does not exist"),
        (["missing.png", "-o", "diode.png"], "missing.png: cannot be read"),
        (["diode.png", "-o", "x.jpg"], "must end in .svg"),
        ([*["diode.png"] * 201, "-o", "x.svg"], "limit of 200"),
    ],
)
def test_refusals_lose_nothing(cli, tmp_path, words, cause):
    before = (tmp_path / "diode.png").read_bytes()
    (tmp_path / "link").symlink_to("diode.png")
    done = cli("describe", *words)
    assert done.returncode == 2 and cause in done.stderr
    assert (tmp_path / "diode.png").read_bytes() == before


def test_an_endless_pipe_is_refused():
    with Path("/dev/zero").open("rb") as zeros:
        command = [sys.executable, "-m", "rulesketch", "describe", "-"]
        done = subprocess.run(command, stdin=zeros, capture_output=True, text=True)
    assert done.returncode == 2 and "limit of 256 MB" in done.stderr
