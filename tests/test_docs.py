"""Runs the examples of each page in order, in a folder of its own, and follows its links."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(sh|python|prolog)(?: (\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name(page):
    return str(page.relative_to(ROOT))


def commands(language, code, earlier_python):
    if language == "sh":
        yield ["bash", "-e", "-o", "pipefail", "-c", code]
    elif language == "python":
        yield [sys.executable, "-W", "error", "-c", earlier_python + code]
    elif goals := re.findall(r"^\?- (.*?)\.(?: +%.*?)?$", code, re.MULTILINE | re.DOTALL):
        yield ["rulesketch", "prolog", *(word for goal in goals for word in ("-g", goal))]


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=name)
def test_the_examples_run(page, tmp_path):
    """A block whose language is followed by a file's name is saved under that name."""
    shutil.copytree(ROOT / "rules", tmp_path / "rules")
    (tmp_path / "run").write_text('#!/bin/sh\n[ "$1" = pytest ] || exec "$@"\n')
    (tmp_path / "run").chmod(0o755)
    python = ""
    for language, file, code in BLOCK.findall(page.read_text("utf-8")):
        if file:
            (tmp_path / file).write_text(code, "utf-8")
            continue
        for command in commands(language, code, python):
            done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, input="")
            assert done.returncode == 0, f"{code}\n{done.stdout}{done.stderr}"
        python += code if language == "python" else ""


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", BLOCK.sub("", page.read_text("utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []
