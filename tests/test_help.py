"""help() of each public name says what every argument does, and a function's has an example."""

import inspect
import pkgutil
import re
from importlib import import_module

import pytest

from tests.test_public_api import MODULES, PROMISED

PUBLIC = [f"{module}:{name}" for module in MODULES for name in import_module(module).__all__]
WITH_ARGUMENTS = [line.partition("(")[0] for line in PROMISED if "(" in line and "[" not in line]
METHODS = [name for name in WITH_ARGUMENTS if "." in name.partition(":")[2]]
METHODS += [f"coastguard.player.widget:Player.{name}" for name in ("at", "save", "close")]
METHODS += ["coastguard.comparing.report:Report.save"]


def arguments(function):
    return [name for name in inspect.signature(function).parameters if name not in ("self", "cls")]


def without_a_line(names, text):
    return [name for name in names if not re.search(rf"^\**{name}: \S", text, re.MULTILINE)]


@pytest.mark.parametrize("name", [name for name in PUBLIC if callable(pkgutil.resolve_name(name))])
def test_a_function_or_class_explains_each_argument(name):
    thing = pkgutil.resolve_name(name)
    text = inspect.cleandoc(thing.__doc__ or "")
    assert text and not text.startswith(f"{name.partition(':')[2]}("), "it has no docstring"
    if name in WITH_ARGUMENTS:  # the other classes are made by the library, or subclassed
        assert without_a_line(arguments(thing), text) == []
    if not inspect.isclass(thing):
        assert ">>> " in text, "it has no example"


@pytest.mark.parametrize("name", METHODS)
def test_a_method_explains_each_argument(name):
    method = pkgutil.resolve_name(name)
    text, names = inspect.getdoc(method), arguments(method)
    assert text, "it has no docstring"
    missing = without_a_line(names, text)
    if len(names) <= 2:  # then a sentence can name them
        missing = [each for each in missing if f"`{each}`" not in text]
    assert missing == []
