"""A student's values as JSON. A pickle from their process could run code in ours."""

import sys
from collections import deque
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ....limits.places import is_theirs

COLLECTIONS = {each.__name__: each for each in (tuple, list, set, frozenset, deque)}
TEXTS: dict[str, Any] = {"Fraction": Fraction, "complex": complex}


def is_from_a_library(kind: Any) -> bool:
    """Whether both processes can import this class or function."""
    module = sys.modules.get(kind.__module__)
    is_installed = not is_theirs(getattr(module, "__file__", None) or "<frozen >", "")
    return bool(module) and is_installed and "<" not in kind.__qualname__


def as_json(value: Any, other: Callable[[Any], list[Any]]) -> Any:
    """`other` gives the form of what is not a plain value."""
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if value is NotImplemented or value is ...:
        return [repr(value)]
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        return ["array" if value.ndim else "scalar", as_json(value.tolist(), other)]
    if kind is bytes:
        return ["bytes", value.hex()]
    if kind in TEXTS.values():
        return [kind.__name__, str(value)]
    if kind.__module__.startswith("coastguard.") and issubclass(kind, tuple):  # a state, or a cost
        return ["ours", kind.__module__, kind.__name__, *(as_json(each, other) for each in value)]
    if kind in COLLECTIONS.values():
        return [kind.__name__, *(as_json(each, other) for each in value)]
    if issubclass(kind, dict) and is_from_a_library(kind):
        return ["dict", *(as_json(each, other) for each in value.items())]
    return other(value)


def from_json(form: Any, other: Callable[..., Any]) -> Any:
    if not isinstance(form, list):
        return form
    name, *parts = form
    if name == "ours":
        kind = vars(sys.modules[parts[0]])[parts[1]]
        return tuple.__new__(kind, [from_json(each, other) for each in parts[2:]])
    parts = [from_json(each, other) for each in parts]
    if name in COLLECTIONS:
        return COLLECTIONS[name](parts)
    if name in TEXTS:
        return TEXTS[name](parts[0])
    makers: dict[str, Callable[[], Any]] = {
        "dict": lambda: dict(parts),
        "bytes": lambda: bytes.fromhex(parts[0]),
        "array": lambda: sys.modules["numpy"].array(parts[0]),
        "scalar": lambda: parts[0],
        "Ellipsis": lambda: ...,
        "NotImplemented": lambda: NotImplemented,
    }
    return makers[name]() if name in makers else other(name, *parts)
