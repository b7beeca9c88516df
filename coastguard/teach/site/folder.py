"""Writes the site's folder, and never replaces or deletes a file that we did not write.

A record in the folder holds the hash of each file that we wrote.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..._files import replace_file

RECORD, VERSION = ".coastguard-site.json", 1


def check_free(folder: Path, names: Iterable[str]) -> None:
    """Refuses if somebody else's file has one of these names."""
    record = _read(folder)
    taken = [n for n in names if (folder / n).exists() and not _is_ours(folder, n, record)]
    if taken:
        others = f" (with {len(taken) - 1} more)" if taken[1:] else ""
        raise ValueError(
            f"{folder / taken[0]}{others} is in the way, and is not as this command wrote it. "
            "Move it away, or choose another folder"
        )


def write(folder: Path, files: Mapping[str, bytes], within: str = "") -> None:
    """Also removes what we wrote before and is no longer wanted, if its name starts `within`."""
    new = {name: data for name, data in files.items() if not _holds(folder / name, data)}
    check_free(folder, new)
    record = _read(folder)
    for name, data in new.items():  # first, so that a build which is stopped can be run again
        record.setdefault(name, []).append(_hash(data))
    _write_record(folder, record)
    for name, data in new.items():
        replace_file(folder / name, data)
        record[name] = [_hash(data)]
    for name in [name for name in record if name.startswith(within) and name not in files]:
        if _is_ours(folder, name, record):
            (folder / name).unlink()
            with suppress(OSError):  # it stops at the first folder that is not empty
                for parent in Path(name).parents[:-1]:
                    (folder / parent).rmdir()
        del record[name]
    _write_record(folder, record)


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _is_ours(folder: Path, name: str, record: dict[str, list[str]]) -> bool:
    return (folder / name).is_file() and _hash((folder / name).read_bytes()) in record.get(name, [])


def _hash(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def _write_record(folder: Path, record: dict[str, list[str]]) -> None:
    replace_file(folder / RECORD, json.dumps({"version": VERSION, "wrote": record}).encode())


def _read(folder: Path) -> dict[str, list[str]]:
    if not (path := folder / RECORD).exists():
        return {}
    with suppress(ValueError, LookupError, TypeError):
        record = json.loads(path.read_bytes())
        if record["version"] == VERSION:
            return dict(record["wrote"])
    raise ValueError(f"{path} is damaged, or is from a newer coastguard. Choose another folder")
