"""Lets our text be printed where signs such as ✓ don't exist, as in a pipe on Windows."""

import codecs
import io
import sys

SPELLED = {
    **{"✓": "[ok]", "✗": "[x]", "▶": "Play", "←": "<-", "→": "->", "α": "alpha", "β": "beta"},
    **{"≤": "<=", "≥": ">=", "≈": "~", "−": "-", "∞": "inf", "ⁿ": "^n"},
}


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _spelled(error.object[error.start]), error.start + 1


def printable(text: str) -> str:
    """The text, with any sign that `print` would fail on spelled out."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if encoding.lower().startswith("utf"):
        return text
    return "".join(sign if sign.encode(encoding, "ignore") else _spelled(sign) for sign in text)


class Printable(str):
    """Text that keeps its signs, except when it is printed where they don't exist."""

    def __str__(self) -> str:
        return printable(super().__str__())


def _spelled(sign: str) -> str:
    return SPELLED.get(sign, ascii(sign)[1:-1])


def spell_missing_signs() -> None:
    """For the command line. Only text that would have raised an error is printed differently."""
    output = sys.stdout
    if not isinstance(output, io.TextIOWrapper) or output.encoding.lower().startswith("utf"):
        return
    if output.errors in ("strict", "surrogateescape"):  # Python's own choices
        codecs.register_error("coastguard", _spell)
        output.reconfigure(errors="coastguard")
