"""The files of the live course: JupyterLite, with a kernel that already has our package."""

import io
import json
import mimetypes
import re
import tarfile
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from . import downloads

Files = dict[str, bytes]
HERE = Path(__file__).parent
PACKAGE = HERE.parent.parent
KERNEL = "@jupyterlite/pyodide-kernel-extension"
FRONT_ENDS_ONLY = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyterlab_widgets")
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
NEVER_RUN = re.compile(
    r"/(tests|f2py|labextension|nbextension)/|\.data/|\.(pyi|pxd|a|c|h|map)$"
    r"|pygments/lexers/_\w+_builtins\.py"  # the words of other languages
)
START = f"__import__('{__package__}.loading', fromlist=['start']).start()\n"
# Run first. Each look into the student's folder is slow, so imports look there last.
FOLDER_LAST = b"import sys; sys.path.sort(key=lambda folder: not folder)\n"
SETTINGS = {
    "@jupyterlab/notebook-extension:tracker": {
        "autoStartDefaultKernel": True,
        "windowingMode": "none",  # every cell is on the page, so that we can scroll to one
    },
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
}


def live_course(course: Mapping[str, bytes]) -> Files:
    """What `jupyter lite build` would make, but the same whatever is installed here."""
    wheels = {name: _unzip(path.read_bytes()) for name, path in downloads.wheels().items()}
    runtime = _untar(downloads.pyodide().read_bytes())
    app = next(data for name, data in wheels["jupyterlite_core"].items() if name.endswith(".tgz"))
    files = _untar(app) | _contents(course)
    for wheel in wheels.values():
        for name, data in wheel.items():
            if inner := name.partition("/share/jupyter/labextensions/")[2]:
                files[f"extensions/{inner}"] = data
    files |= {f"pyodide/{name}": runtime[name] for name in RUNTIME}

    packages = _packages(wheels, files)
    lock = _lock(runtime["pyodide-lock.json"], packages, _distribution(files))
    files |= {f"pyodide/{_named(name, data)}": data for name, data in packages.items()}
    files["pyodide/pyodide-lock.json"] = lock
    files["jupyter-lite.json"] = _settings(files, list(packages))
    files["build/schemas/all_federated.json"] = _schemas(files)
    files |= {name: (HERE / name).read_bytes() for name in ("notebook.js", "notebook.css")}
    ours = b'<script src="../notebook.js"></script><link rel="stylesheet" href="../notebook.css">'
    for page in (f"{app}/index.html" for app in ("notebooks", "edit", "tree", "lab")):
        files[page] = files[page].replace(b"</title>", b"</title>" + ours, 1)
    return {f"live/{name}": data for name, data in files.items() if not name.endswith(".map")}


def _packages(wheels: dict[str, Files], files: Files) -> Files:
    """The wheels that the kernel starts with, less what it would never run."""
    packages = {name: wheel for name, wheel in wheels.items() if name not in FRONT_ENDS_ONLY}
    for path, data in files.items():
        if found := re.search(r"/pypi/(ipykernel|piplite|pyodide_kernel)-", path):
            packages[found[1]] = _unzip(data)
    ours = {path.relative_to(PACKAGE.parent): path for path in sorted(PACKAGE.rglob("*"))}
    packages["coastguard"] = _empty_wheel("coastguard") | {
        name.as_posix(): path.read_bytes()
        for name, path in ours.items()
        if path.is_file() and name.parts[1] != "lessons" and "__pycache__" not in name.parts
    }
    packages["coastguard"]["coastguard/start_kernel.py"] = START.encode()
    packages["piplite"]["piplite/__init__.py"] = (
        FOLDER_LAST + packages["piplite"]["piplite/__init__.py"]
    )
    packages["jedi"] = _empty_wheel("jedi")  # the kernel asks for it, but it is slow to load
    return {name.replace("_", "-"): _zip(wheel) for name, wheel in packages.items()}


def _empty_wheel(name: str) -> Files:
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: 0\n"
    return {f"{name}-0.dist-info/METADATA": about.encode()}


def _named(package: str, wheel: bytes) -> str:
    """A new edition has a new name, so no browser takes an old one from its cache."""
    return f"{package.replace('-', '_')}-0+{sha256(wheel).hexdigest()[:12]}-py3-none-any.whl"


def _distribution(files: Files) -> str:
    """The address of Pyodide's own packages, as the kernel gives it."""
    schema = json.loads(files[f"extensions/{KERNEL}/static/schema/kernel.v0.schema.json"])
    return schema["properties"]["pyodideUrl"]["default"].rpartition("/")[0]


def _lock(original: bytes, packages: Files, distribution: str) -> bytes:
    """Pyodide's list of packages. Ours are on the site, and the rest stay in its distribution."""
    lock = json.loads(original)
    for entry in lock["packages"].values():
        entry["file_name"] = f"{distribution}/{entry['file_name']}"
    for name, wheel in packages.items():
        lock["packages"][name] = {
            **{"name": name, "version": "0", "package_type": "package", "install_dir": "site"},
            **{"file_name": _named(name, wheel), "sha256": sha256(wheel).hexdigest()},
            **{"imports": [], "depends": []},
        }
    return json.dumps(lock).encode()


def _extensions(files: Files) -> list[dict[str, Any]]:
    about = re.compile(r"extensions/(@[^/]+/)?[^/]+/package\.json")
    return [json.loads(data) for name, data in files.items() if about.fullmatch(name)]


def _settings(files: Files, packages: list[str]) -> bytes:
    edition = sha256(files["pyodide/pyodide-lock.json"]).hexdigest()[:12]
    start = f"/lib/python{downloads.PYTHON}/site-packages/coastguard/start_kernel.py"
    kernel = {
        "pyodideUrl": "./pyodide/pyodide.mjs",
        "loadPyodideOptions": {
            "lockFileURL": f"./pyodide/pyodide-lock.json?{edition}",
            "packages": packages,
            "env": {"PYTHONSTARTUP": start},
        },
    }
    settings = json.loads(files["jupyter-lite.json"])
    settings["jupyter-config-data"] |= {
        "appUrl": "./tree",
        "contentsAllJsonFile": "all.json",
        "disabledExtensions": ["@jupyter-notebook/notebook-extension:checkpoints"],
        "exposeAppInBrowser": True,  # to notebook.js
        "federated_extensions": [
            {"name": each["name"], **each["jupyterlab"]["_build"]} for each in _extensions(files)
        ],
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": SETTINGS,
    }
    return json.dumps(settings).encode()


def _schemas(files: Files) -> bytes:
    """The settings that the extensions offer."""
    schemas: list[dict[str, Any]] = [
        {"id": f"{each['name']}:{PurePosixPath(name).stem}", "version": each["version"]}
        | {"schema": json.loads(data), "raw": "{}", "settings": {}}
        for each in _extensions(files)
        for name, data in files.items()
        if name.startswith(f"extensions/{each['name']}/schemas/") and name.endswith(".json")
    ]
    return json.dumps(schemas).encode()


def _contents(course: Mapping[str, bytes]) -> Files:
    """The course's files, and a list of each folder, as a Jupyter server would give it."""
    files = {
        name: _without_outputs(data) if name.endswith(".ipynb") else data
        for name, data in course.items()
    }
    folders: dict[PurePosixPath, dict[str, Any]] = {}
    for name in files:
        for path in (PurePosixPath(name), *PurePosixPath(name).parents[:-1]):
            kind = "notebook" if path.suffix == ".ipynb" else "file"
            folders.setdefault(path.parent, {})[path.name] = {
                **{"name": path.name, "path": str(path), "size": len(files.get(str(path), b""))},
                "type": kind if str(path) in files else "directory",
                "mimetype": mimetypes.MimeTypes().guess_type(path.name)[0],
                **dict.fromkeys(("created", "last_modified"), "2000-01-01T00:00:00Z"),
                **{"content": None, "format": None, "writable": True},
            }
    return {f"files/{name}": data for name, data in files.items()} | {
        str("api/contents" / folder / "all.json"): json.dumps({"content": [*it.values()]}).encode()
        for folder, it in folders.items()
    }


def _without_outputs(data: bytes) -> bytes:
    """They are most of its size, and the page already shows them."""
    notebook = json.loads(data)
    notebook["metadata"].pop("widgets", None)
    kernel = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
    notebook["metadata"]["kernelspec"] = kernel
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
    return json.dumps(notebook, indent=1).encode()


def _unzip(data: bytes) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _zip(files: Files) -> bytes:
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            if name.startswith("coastguard/") or not NEVER_RUN.search(name):
                archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return buffer.getvalue()


def _untar(data: bytes) -> Files:
    """A package of npm, which has everything in one folder."""
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        return {
            member.name.partition("/")[2]: file.read()
            for member in archive
            if not member.name.endswith(".map") and (file := archive.extractfile(member))
        }
