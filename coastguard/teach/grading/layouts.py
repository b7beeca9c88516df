"""How each course system names what a student hands in."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from .archives import Entry, without_ending

# Ada Lovelace_123_assignsubmission_file_, with or without a file's name after it
MOODLE = re.compile(r"(.+?)_+(\d*)_?assignsubmission_[a-z]+_?(.*)")
# lovelaceada_LATE_123_456_searches-1.py. The short number in team_1_123_456_ is part of a name.
CANVAS_NAME = r".+?(?:_\d\d?(?=(?:_LATE)?_\d{3,}_\d{3,}_))?"
CANVAS_FILE = r"(?:\d+_|(?=(?:text|link)\.html))(?P<file>.+)"
CANVAS = re.compile(rf"(?P<name>{CANVAS_NAME})(?P<late>_LATE|_late)?_(?P<id>\d+)_{CANVAS_FILE}")
CANVAS_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_(?P<id>[^\W_]{{5}}))_{CANVAS_FILE}")
USED_BEFORE = re.compile(r"-(\d\d?|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)+$)")
# Title_user_attempt_2026-03-01-12-00-00_searches.py, and a receipt that ends in .txt
BLACKBOARD = re.compile(r"(.+_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
# 123-45 - Ada Lovelace - Mar 2, 2026 900 AM, with or without " - " and a file's name after it
BRIGHTSPACE = re.compile(r"(\d+)-\d+ - (.+?) - ([^-]*\d{4}[^-]*?)(?: - (.+))?")


class Owner(NamedTuple):
    """What one name at the top of a download says."""

    name: str
    number: str = ""
    file: str | None = ""  # as the student called it; "" for a folder; None for a receipt
    attempt: str = ""  # its time
    late: bool = False


Tops = dict[str, Entry]  # the files and folders at the top of a download, by name
Owners = dict[str, Owner]  # for those of them that fit a layout


def plain(tops: Tops) -> Owners:
    return {
        top: Owner(without_ending(top), file=top) if entry.open else Owner(top)
        for top, entry in tops.items()
    }


def moodle(tops: Tops) -> Owners:
    fitting = filter(None, map(MOODLE.fullmatch, tops))
    return {found[0]: Owner(found[1], found[2], found[3].lstrip(".")) for found in fitting}


def canvas(tops: Tops) -> Owners:
    """Canvas adds an ending to a name that was used before. But part-1 and part-2 are two files."""
    owners = {
        top: Owner(found["name"], found["id"], found["file"].lstrip("."), late=bool(found["late"]))
        for top in tops
        if (found := CANVAS_ANONYMOUS.fullmatch(top) or CANVAS.fullmatch(top))
    }
    first_named = {
        top: owner._replace(file=USED_BEFORE.sub("", owner.file or ""))
        for top, owner in owners.items()
    }
    counts = Counter(first_named.values())
    return owners | {top: owner for top, owner in first_named.items() if counts[owner] == 1}


def blackboard(tops: Tops) -> Owners:
    """Both the title and the user may hold a _, so the receipt says where the user begins."""
    fitting = list(filter(None, map(BLACKBOARD.fullmatch, tops)))
    users = {found[1]: found[1].rpartition("_")[2] for found in fitting}
    for found in fitting:
        if not found[3] and found[1].endswith(f"_{(user := _user_in(tops[found[0]]))}"):
            users[found[1]] = user
    counts = Counter(users.values())
    users = {both: user if counts[user] == 1 else both for both, user in users.items()}
    return {found[0]: Owner(users[found[1]], "", found[3], found[2]) for found in fitting}


def _user_in(receipt: Entry) -> str:
    """Its first line is like "Name: Ada Lovelace (ada_l)"."""
    if not receipt.open:
        return ""
    with receipt.open() as file:
        line = file.readline(500).decode(errors="replace")
    return line.strip().rpartition("(")[2].removesuffix(")")


def brightspace(tops: Tops) -> Owners:
    fitting = filter(None, map(BRIGHTSPACE.fullmatch, tops))
    return {found[0]: Owner(found[2], found[1], found[4] or "", found[3]) for found in fitting}


def time_of(attempt: str) -> datetime:
    padded = re.sub(r" (\d{3}) ", r" 0\1 ", attempt)  # or 105 would be read as 10:05
    for form in ("%Y-%m-%d-%H-%M-%S", "%b %d, %Y %I%M %p", "%d %B %Y %I%M %p", "%d %B, %Y %H%M"):
        with suppress(ValueError):
            return datetime.strptime(padded, form)
    raise ValueError(f"can't read the time {attempt!r}; keep only each student's last attempt")


def tops_of(entries: list[Entry]) -> Tops:
    """A zip need not list its folders."""
    folders = {each.path.parts[0]: Entry(PurePosixPath(each.path.parts[0])) for each in entries}
    return folders | {each.path.name: each for each in entries if len(each.path.parts) == 1}


SYSTEMS: dict[str, Callable[[Tops], Owners]] = {
    "moodle": moodle,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "canvas": canvas,  # last, since other names can look like its names
}
