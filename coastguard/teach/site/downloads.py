"""Fetches JupyterLite, Pyodide and the kernel's packages once, and checks them at every use."""

import os
import re
import subprocess
import sys
import tempfile
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from jupyter_builder.constants import JPBLD_NPM_URL
from platformdirs import user_cache_path

WHEELS = Path(__file__).with_name("wheels.txt")
# These four go together, and with the version of jupyterlite_pyodide_kernel in wheels.txt.
PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
PYODIDE_HASH = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PATIENCE = 30  # seconds of silence from a registry


class DownloadError(OSError):
    """The live course can't be built, though the pages can."""


def wheels() -> dict[str, Path]:
    """By the name of the package. pip fetches them, so its settings hold."""
    pins = re.findall(r"(?m)^(\w+)==(\S+) --hash=sha256:(\w+)", WHEELS.read_text(encoding="utf-8"))

    def cached() -> dict[str, Path]:
        return {
            name: path
            for name, version, digest in pins
            for path in _cache().glob(f"{name}-{version}-*.whl")
            if _hash(path.read_bytes()) == digest
        }

    if len(found := cached()) == len(pins):
        return found
    with tempfile.TemporaryDirectory(dir=_cache()) as folder:
        command = [
            *(sys.executable, "-m", "pip", "download", "--quiet", "--no-input", "--no-deps"),
            *("--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"),
            *("--retries=1", f"--timeout={PATIENCE}", "--disable-pip-version-check"),
            *("--require-hashes", f"--requirement={WHEELS}", f"--dest={folder}"),
        ]
        pip = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if pip.returncode:
            reason = next(iter(re.findall(r"ERROR: (.*)", pip.stderr)), pip.stderr.strip()[-200:])
            raise DownloadError(f"pip could not fetch its packages ({reason})")
        for path in Path(folder).iterdir():
            path.replace(_cache() / path.name)
    return cached()


def pyodide() -> Path:
    """Python for browsers, which is published as a package of npm."""
    path = _cache() / f"pyodide-{PYODIDE}.tgz"
    if path.exists() and _hash(path.read_bytes()) == PYODIDE_HASH:
        return path
    try:
        with urlopen(f"{npm_registry()}/pyodide/-/{path.name}", timeout=PATIENCE) as reply:
            data = reply.read()
    except (OSError, ValueError, HTTPException) as error:
        raise DownloadError(f"npm's registry did not give Pyodide ({error})") from None
    if _hash(data) != PYODIDE_HASH:
        raise DownloadError(f"npm's registry gave a {path.name} that is not the one we tested")
    path.write_bytes(data)
    return path


def npm_registry() -> str:
    """From npm's variable, or its settings here or at home, or else the one that Jupyter uses."""
    found = [value for name, value in os.environ.items() if name.lower() == "npm_config_registry"]
    for path in (Path(".npmrc"), Path.home() / ".npmrc"):
        if path.is_file():
            settings = path.read_text(encoding="utf-8-sig", errors="replace")
            found += re.findall(r"""(?m)^\s*registry\s*=\s*["']?([^\s"']+)""", settings)[-1:]
    return next(filter(None, found), JPBLD_NPM_URL).rstrip("/")


def _cache() -> Path:
    return user_cache_path("coastguard", appauthor=False, ensure_exists=True)


def _hash(data: bytes) -> str:
    return sha256(data).hexdigest()
