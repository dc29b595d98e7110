"""A Python for Windows, from conda-forge, that runs under wine and has this checkout's wheels.

python scripts/windows.py ARGUMENTS FOR THAT PYTHON
"""

import os
import shutil
import subprocess
import sys
import tempfile

from environment import ROOT, program, run, set_up

HOME = ROOT / ".venv-windows"
PACKAGES = HOME / "python" / "Lib" / "site-packages"
VERSION = "3.12"
FOR_TESTS = ["babel", "httpx2", "hypothesis", "icepool", "pexpect", "playwright", "pytest"]
FOR_TESTS += ["matplotlib", "pytest-timeout", "pytest-xdist", "uv"]
FOR_TESTS += ["jsonschema<4.18", "numpy<2"]  # Later ones need system calls that wine 8 lacks.
TESTS = ["tests/saves", "tests/engine/saving", "tests/engine/data", "tests/cli"]
TESTS += [f"tests/analysis/test_{it}.py" for it in ("simulate", "commands")]
TESTS += [f"tests/bridge/test_{it}.py" for it in ("serve", "lines", "client_world")]
TESTS += [f"plugins/tables/tests/test_{it}.py" for it in ("saves",)]
TESTS += [
    f"plugins/web/tests/test_{it}.py"
    for it in ("command", "database", "pinned", "campaigns", "undo")
]
LEFT_OUT = ["-m", "not installs", "-k", "not dask"]  # Dask never settles its clock under wine.


def run_python(*arguments):
    """Set that Python up, and run it."""
    folder = f"Z:{HOME / 'python'}".replace("/", "\\")
    os.environ.update(WINEPREFIX=str(HOME / "wine"), WINEPATH=f"{folder};{folder}\\Library\\bin")
    os.environ.update(WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree=;mshtml=")
    if not (HOME / "ready").exists():
        _create()
    set_up()
    with tempfile.TemporaryDirectory() as wheels:
        run(program("uv"), "build", "-q", "--all-packages", "--wheel", "-o", wheels, cwd=ROOT)
        ours = [os.path.join(wheels, it) for it in os.listdir(wheels) if it.endswith(".whl")]
        target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
        target += ["--target", PACKAGES, "--python", program("python")]
        run(program("uv"), "pip", "install", "-q", *target, *ours, *FOR_TESTS, cwd=wheels)
    # Wine can write to a pipe, but not to every file or terminal.
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as relay:
        streams = {"stdin": subprocess.DEVNULL, "stdout": relay.stdin, "stderr": relay.stdin}
        run("wine", HOME / "python" / "python.exe", *arguments, cwd=ROOT, **streams)


def _create():
    for name in ("wine", "micromamba"):
        if not shutil.which(name):
            sys.exit(f"A Python for Windows needs the program {name}.")
    shutil.rmtree(HOME, ignore_errors=True)
    place = ["--prefix", HOME / "python", "--platform", "win-64", "--channel", "conda-forge"]
    run("micromamba", "create", "--quiet", "--yes", *place, f"python={VERSION}")
    # On Linux, micromamba puts pure Python packages where Linux has them.
    shutil.rmtree(HOME / "python" / "lib", ignore_errors=True)
    (HOME / "python" / "DLLs" / "_wmi.pyd").unlink()  # Wine 8 crashes on it.
    run("wine", "wineboot", "--init")
    run("wine", "winecfg", "-v", "win10")
    (HOME / "ready").touch()


if __name__ == "__main__":
    run_python(*sys.argv[1:])
