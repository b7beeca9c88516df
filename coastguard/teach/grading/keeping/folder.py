"""The `out` folder. We replace only the files that we wrote, and that nobody has changed since."""

import hashlib
import json
import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

VERSION = 1  # of the index, and of the secret


@dataclass
class Index:
    title: str = ""  # of the assignment
    questions: list[str] = field(default_factory=list)
    next_draw: int = 0  # the first that no feedback has shown
    hashes: dict[str, list[str]] = field(default_factory=dict)  # of what we wrote, by path
    table: list[dict[str, str]] = field(default_factory=list)  # marks.csv as we wrote it
    former: list[dict[str, str]] = field(default_factory=list)  # its rows in earlier runs
    absent: list[str] = field(default_factory=list)  # on the last roster, with no work
    # For each student with overrides: a hash of those, and one of the work that they were made for.
    overridden: dict[str, list[str]] = field(default_factory=dict)


class OutFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.record = path, path / "record"
        self.earlier = self.record / "earlier"
        self.is_new = not (self.record / "index").exists()
        self.index = Index() if self.is_new else Index(**load(self.record / "index", VERSION))

    def save(self) -> None:
        store(self.record / "index", VERSION, asdict(self.index))

    def secret(self) -> int:
        if not (path := self.record / "secret").exists():
            store(path, VERSION, {"secret": secrets.randbits(128)})
        if not isinstance(secret := load(path, VERSION).get("secret"), int):
            raise ValueError(f"{path}: the secret must be a whole number")
        return secret

    def is_ours(self, name: str) -> bool:
        """Whether the file is as we wrote it, or is not there."""
        path = self.path / name
        return not path.exists() or digest(path.read_bytes()) in self.index.hashes.get(name, [])

    def require_ours(self, names: Iterable[str]) -> None:
        if others := [name for name in names if not self.is_ours(name)]:
            known = others[0] in self.index.hashes
            why = "was changed after we wrote it" if known else "is not one that we wrote"
            more = f", and so with {', '.join(others[1:]):.300}" if others[1:] else ""
            raise ValueError(
                f"{self.path / others[0]} {why}{more}. Move it away, or choose another out. "
                "Marks and comments of your own last if you put them in overrides.csv"
            )

    def may_replace(self, name: str, data: bytes) -> None:
        """All that the file says, while it holds `data`, is now kept elsewhere."""
        self.index.hashes.setdefault(name, []).append(digest(data))

    def write(self, files: dict[str, bytes]) -> None:
        """A file that someone has changed is left alone if we have nothing new to say in it."""
        hashes = self.index.hashes
        new = {
            name: data
            for name, data in files.items()
            if self.is_ours(name) or hashes.get(name) != [digest(data)]
        }
        self.require_ours(new)
        for name, data in new.items():
            self.may_replace(name, data)
        self.save()  # so that after a stop both the old file and the new are known as ours
        for name, data in new.items():
            write_whole(self.path / name, data)
            hashes[name] = [digest(data)]
        self.save()

    def remove(self, name: str) -> bool:
        if is_ours := self.is_ours(name):
            (self.path / name).unlink(missing_ok=True)
            del self.index.hashes[name]
        return is_ours

    def keep_copy(self, name: str, data: bytes) -> None:
        path = Path(name)
        write_whole(self.earlier / f"{path.stem}.{digest(data)[:8]}{path.suffix}", data)


@contextmanager
def opened(path: Path) -> Iterator[OutFolder]:
    """For one run at a time. SQLite's lock works on every system, and ends with its process."""
    (path / "record").mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path / "record" / "lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise OSError(f"{path} can't be locked: is another run using it? ({error})") from None
        yield OutFolder(path)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """After a stop, the file is either the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
        draft.replace(path)
    except PermissionError:
        raise OSError(f"{path} can't be written. If a spreadsheet has it open, close it") from None
    finally:
        draft.unlink(missing_ok=True)


def store(path: Path, version: int, values: dict[str, Any]) -> None:
    write_whole(path, json.dumps({"version": version, **values}).encode(), mode=0o600)


def load(path: Path, version: int) -> dict[str, Any]:
    try:
        values: dict[str, Any] = json.loads(path.read_bytes())
        found = values.pop("version")
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(f"{path} is damaged, or is not ours. Move it away") from None
    if found != version:
        raise ValueError(f"{path} has version {found!r:.20}, and we read only version {version}")
    return values
