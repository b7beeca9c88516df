"""What a confined program can see, as arguments for bubblewrap."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from ..places import OURS

HOME = "/tmp/student-work"  # that /tmp is in memory, so its size is known and nothing of it is left
SYSTEM = ["bin", "lib", "lib32", "lib64", "usr/bin", "usr/lib", "usr/lib64", "usr/share"]
SYSTEM += ["etc/alternatives", "etc/fonts", "etc/ld.so.cache", "etc/java*"]
APART = "--unshare-all --unshare-user --disable-userns --cap-drop ALL --uid 1000 --gid 1000"
ENDS_WITH_US = "--new-session --die-with-parent"
WAYS_ON = (
    "On Linux, or on Windows in WSL, install bubblewrap 0.8 or later, and allow it user "
    "namespaces. Or work in a container that holds nothing of yours, and pass --trusted "
    "(trusted=True), which runs the code as you. That also serves to check work of your own"
)


def python_command() -> tuple[str, list[str]]:
    """Python's program, and the folders of its packages, without those of the user's own code."""
    packages = [each for each in sys.path if Path(each).name in ("site-packages", "dist-packages")]
    return os.path.realpath(sys.executable), packages


def runtime() -> list[Path]:
    """The system's programs and libraries, Python, Java and coastguard."""
    python, packages = python_command()
    paths = [path for pattern in SYSTEM for path in sorted(Path("/").glob(pattern))]
    paths += [Path(python), *Path(sys.base_prefix).glob("lib*"), *map(Path, packages), OURS]
    if javac := shutil.which("javac"):
        java = Path(javac).resolve().parents[1]
        paths += [java / part for part in ("bin", "lib", "conf", "jre")]
    return [path for path in dict.fromkeys(paths) if path.exists()]


def confined(command: list[str], folder: Path, megabytes: float, in_place: bool) -> list[str]:
    """`command`, to be run in a copy of `folder`/work; or, `in_place`, to fill `folder`/built."""
    words = [shutil.which("bwrap") or "bwrap", *APART.split(), *ENDS_WITH_US.split()]
    size = int(min(megabytes, 1e6) * 1e6)
    words += ["--size", str(2 * size), "--tmpfs", "/tmp", "--proc", "/proc", "--dev", "/dev"]
    for path in map(str, runtime()):
        words += ["--ro-bind", path, path]
    if (lessons := OURS / "lessons").exists():  # which hold the solutions
        words += ["--tmpfs", str(lessons), "--remount-ro", str(lessons)]
    words += ["--ro-bind", str(folder), HOME if in_place else "/given"]
    if in_place:  # we read the sources again, so a build must not put links among them
        words += ["--bind", str(folder / "built"), f"{HOME}/built"]
    words += ["--size", "1000000", "--tmpfs", "/dev/shm", "--remount-ro", "/dev"]
    copy = "" if in_place else f"cp -R /given {HOME} && "
    start = f'ulimit -c 0; ulimit -f {size // 256}; {copy}cd {HOME}/work && exec "$@"'
    return [*words, "--remount-ro", "/", "/bin/sh", "-c", start, "sh", *command]


def require_confinement(private: Iterable[Path]) -> None:
    """Raises OSError unless this machine can keep a program from these files and folders."""
    if sys.platform != "linux" or not shutil.which("bwrap"):
        raise OSError(f"students' code can't be confined here: there is no bubblewrap. {WAYS_ON}")
    for path, shown in product(private, runtime()):
        if path.resolve().is_relative_to(shown.resolve()):
            raise OSError(f"students' code could read {path}; move it out of {shown}")
    with TemporaryDirectory() as folder:
        Path(folder, "work").mkdir()
        words = confined([python_command()[0], "-S", "-c", ""], Path(folder), 10, in_place=False)
        trial = subprocess.run(words, capture_output=True, text=True, errors="replace", env={})
    if trial.returncode:
        said = trial.stderr.strip().rstrip(".")
        raise OSError(f"students' code can't be confined here ({said:.200}). {WAYS_ON}")
