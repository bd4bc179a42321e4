import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.plt")), ids=lambda p: p.stem)
def test_plunit(path, tmp_path):
    """Plain swipl, so that this also tests the library's way into Python."""
    strict = ["--on-warning=status", "--on-error=status"]
    command = ["swipl", "-f", "none", *strict, "-g", "run_tests", "-t", "halt", "-s", path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "passed" in done.stdout + done.stderr
