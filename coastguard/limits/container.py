"""The limits of a Linux container (a cgroup), which psutil's figures for the machine leave out."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import NamedTuple

OWN_GROUPS, ALL_GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")

# For cgroup version 2, then version 1: the limit, the use, and the prefix in memory.stat.
MEMORY_FILES = [
    ("memory.max", "memory.current", ""),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
]
CPU_FILES = [["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]]


class Memory(NamedTuple):
    """In megabytes."""

    free: float
    limit: float


def memory() -> Memory:
    """The limit that is nearest to being reached."""
    found = [Memory(inf, inf)]
    for folder in _groups("memory"):
        for limit_file, use_file, prefix in MEMORY_FILES:
            with suppress(OSError, ValueError):  # no such file, or the limit is "max"
                limit, used = map(int, _words(folder, limit_file, use_file))
                stat = _words(folder, "memory.stat")
                for cache in ("active_file", "inactive_file"):  # Linux frees these when it must
                    used -= int(stat[stat.index(prefix + cache) + 1])
                found.append(Memory((limit - used) / 1e6, limit / 1e6))
    return min(found)


def cores() -> float:
    """How many cores' worth of time the container may use."""
    found = [inf]
    for folder in _groups("cpu"):
        for files in CPU_FILES:
            with suppress(OSError, ValueError):  # no such file, or the quota is "max"
                quota, period = map(int, _words(folder, *files))
                found.append(quota / period if quota > 0 else inf)
    return min(found)


def _groups(resource: str) -> Iterator[Path]:
    """The folder of this process's group, and of each group above it. All their limits apply."""
    with suppress(OSError):  # not Linux
        for line in OWN_GROUPS.read_text("utf-8").splitlines():
            _, resources, path = line.split(":", 2)
            if not resources or resource in resources.split(","):  # version 2 names none
                group = Path(path.lstrip("/"))
                yield from (ALL_GROUPS / resources / each for each in (group, *group.parents))


def _words(folder: Path, *files: str) -> list[str]:
    return [word for file in files for word in (folder / file).read_text("utf-8").split()]
