"""What the scripts share: a .venv with this checkout's packages. Python 3.7 can start it."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PLUGINS = sorted(it.parent for it in ROOT.glob("plugins/*/pyproject.toml"))
EDITABLE = [word for it in (ROOT, *PLUGINS) for word in ("--editable", it)]


def program(name, environment=ROOT / ".venv"):
    """Return the path of a program in a virtual environment."""
    return environment / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}")


def run(*command, **how):
    """Run a command. If it fails, end with its exit code."""
    # Ctrl-C reaches the command too, which decides what it means.
    usual = signal.signal(signal.SIGINT, lambda *_: None)
    code = subprocess.call([*map(str, command)], **how)
    signal.signal(signal.SIGINT, usual)
    if code:
        sys.exit(code)


def set_up(*more):
    """Install the checkout, and further arguments of `uv pip install`, unless that is done."""
    projects = [(it / "pyproject.toml").read_bytes() for it in (ROOT, *PLUGINS)]
    key = hashlib.sha256(repr([ROOT, more, projects]).encode()).hexdigest()[:12]
    stamp, python = ROOT / ".venv" / f".installed-{key}", program("python")
    if stamp.exists():
        return
    if not python.exists():
        run(_new_enough_python(), "-m", "venv", ROOT / ".venv")
    print("Installing into .venv ...", file=sys.stderr, flush=True)
    quietly = {"stdout": sys.stderr, "cwd": ROOT}
    pip = [python, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    if not program("uv").exists():
        _works(*pip, "--only-binary", "uv", "uv")
    if _works(python, "-m", "uv", "--version"):
        run(program("uv"), "pip", "install", "-q", "--python", python, *EDITABLE, *more, **quietly)
    else:  # uv is much quicker, but does not run on every system.
        run(*pip, "pip>=25.1", **quietly)
        run(*pip, *EDITABLE, *more, **quietly)
    stamp.touch()


def run_tests(*command):
    """Run a command that runs pytest."""
    # The tests start hundreds of processes, and each would compile anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    run(*command, cwd=ROOT)


def _works(*command):
    return subprocess.run([*map(str, command)], capture_output=True, check=False).returncode == 0


def _new_enough_python():
    names = [
        os.environ.get("PYTHON"),
        sys.executable,
        *(f"python3.{it}" for it in range(15, 10, -1)),
    ]
    for path in filter(None, (it and shutil.which(it) for it in names)):
        if _works(path, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"):
            return path
    sys.exit("eventcore needs Python 3.11 or later.")
