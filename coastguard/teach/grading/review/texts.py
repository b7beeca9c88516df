"""The code in a student's files, under the names that a mark's `faulty_line` uses."""

import json
from collections.abc import Mapping


def code_in(files: Mapping[str, bytes]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for name, data in sorted(files.items()):
        if name.endswith(".ipynb"):
            texts |= _cells(name, _as_text(data))
        elif name.endswith((".py", ".java")):
            texts[name] = _as_text(data)
    return {name: text.replace("\r\n", "\n").replace("\r", "\n") for name, text in texts.items()}


def _as_text(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")


def _cells(name: str, text: str) -> dict[str, str]:
    try:
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
        return {f"{name}, code cell {n}": "".join(c["source"]) for n, c in enumerate(cells, 1)}
    except (ValueError, LookupError, TypeError, RecursionError):
        return {name: text}
