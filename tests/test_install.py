"""The product outside its checkout. It borrows this environment's dependencies."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path
from urllib.request import urlopen

import pytest

ROOT = Path(__file__).parents[1]
TOUR = """
python -c 'import rulesketch, rulesketch_solver as s, sys
assert all(m.__file__.startswith(sys.prefix) for m in (rulesketch, s))'
echo 'e(A) :- has_car(A,B), short(B).' | rulesketch draw - --vocabulary trains -o 'träin.png'
echo '{"vertices": [[0,0], [100,1], [101,100], [0,101]]}' | rulesketch shape - | grep -q square
rulesketch symbols symbols --count 2
rulesketch describe symbols/diode --json | grep -q triangle
rulesketch learn symbols -o theory.pl
rulesketch report theory.pl -o report.html --count 1
rulesketch prolog -g 'shape_class([0-0, 100-1, 101-100, 0-101], square)'
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree, without what git ignores."""
    folder = tmp_path_factory.mktemp("a clone")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for file in filter(lambda file: (ROOT / file).exists(), listed.split("\0")[:-1]):
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / file, folder / file, follow_symlinks=False)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run(*git, *step, cwd=folder)
    return folder


@pytest.fixture(params=["wheel", "git"])
def installed(request, repository, tmp_path):
    """The variables of a shell that has a new environment on its PATH, and nothing else."""
    source = f"git+{repository.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, repository)
        (source,) = tmp_path.glob("*.whl")
        with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sources:
            assert not [name for name in sources.getnames() if name.endswith(".qlf")]
    prefix = tmp_path / "an environment"
    run(sys.executable, "-m", "venv", "--without-pip", prefix)
    packages = next(prefix.glob("lib/python*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    pip = [prefix / "bin/python", "-m", "pip", "install", "--ignore-installed"]
    run(*pip, "--no-index", "--no-deps", "--no-build-isolation", source)
    (tmp_path / "home").mkdir()
    return {"PATH": f"{prefix}/bin:{os.defpath}", "HOME": str(tmp_path / "home"), "LC_ALL": "C"}


def test_an_installed_copy_does_everything(installed, tmp_path):
    run("bash", "-e", "-o", "pipefail", "-c", TOUR, env=installed, cwd=tmp_path)
    assert "<svg" in (tmp_path / "report.html").read_text("utf-8")
    command = ["rulesketch", "studio", "theory.pl", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, env=installed, cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as studio:
        try:
            address = studio.stdout.readline().split()[-1]
            assert b"main.js" in urlopen(address).read()
        finally:
            studio.terminate()


def test_the_library_attaches_as_a_pack(repository, tmp_path):
    goals = [
        f"pack_attach('{repository}', [])",
        "use_module(library(rulesketch))",
        "rule_picture((s(_) :- circle(B), e(B,_)), P, []), save_picture(P, 'rule.svg')",
        "module_property(rulesketch, file(F)), write(F)",
    ]
    words = [word for goal in goals for word in ("-g", goal)]
    loaded = run("swipl", "--no-packs", "-f", "none", *words, "-t", "halt", cwd=tmp_path)
    assert Path(loaded).is_relative_to(repository)
    assert (tmp_path / "rule.svg").exists()
