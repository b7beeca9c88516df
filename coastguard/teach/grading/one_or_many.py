"""Signs that some files are one student's, or several students'.

Classmates write the same functions. The parts of one project don't, and they import each other.
"""

import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath

from .archives import CODE, Files, Work, without_ending

# In a notebook, each line starts after a quote.
DEFINITION = re.compile(rb'(?:^|")(?:def|class) +(\w+)', re.MULTILINE)
IMPORT = re.compile(rb'(?:^|")[ \t]*(?:from|import) +(\w+)', re.MULTILINE)
IN_ANY_PART = {b"main", b"__init__.py"}
PROJECT_FILES = {"src", "pom", "build", "pyproject"}  # without their endings


def _names_in(files: Files) -> set[bytes]:
    names: set[bytes] = set()
    for path, data in files.items():
        if path.endswith(CODE):
            names |= {PurePosixPath(path).name.encode(), *DEFINITION.findall(data)}
    return names - IN_ANY_PART


def are_classmates(parts: list[Files]) -> bool:
    """Do most of those that hold code have a function, or a file's name, in common?"""
    with_code = list(filter(None, map(_names_in, parts)))
    counts = Counter(name for names in with_code for name in names)
    return max(counts.values(), default=0) > max(1, len(with_code) / 2)


def are_one_project(works: list[Work]) -> bool:
    names = {work.student for work in works}
    return bool(names & PROJECT_FILES) or any(
        module.decode() in names - {work.student}
        for work in works
        for data in work.files.values()
        for module in set(IMPORT.findall(data))
    )


def are_groups(works: list[Work]) -> bool:
    """Does most of the code lie in folders of classmates, under names that no other folder has?"""
    folders = [_parts_of(work) for work in works]
    names = [name for parts in folders for name in parts]
    in_groups = sum(len(parts) for parts in folders if are_classmates([*parts.values()]))
    return min(in_groups, len(set(names))) > len(names) / 2 and len(folders) > 1


def _parts_of(work: Work) -> dict[str, Files]:
    parts: dict[str, Files] = defaultdict(dict)
    for path, data in work.files.items():
        if path.endswith(CODE):
            parts[without_ending(path.removeprefix(f"{work.student}/").split("/")[0])][path] = data
    return parts
