import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in a process of its own, in an empty folder."""

    def run(*words, stdin=None):
        command = [sys.executable, "-m", "rulesketch", *map(str, words)]
        done = subprocess.run(
            command, input=stdin or "", capture_output=True, encoding="utf-8", cwd=tmp_path
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
