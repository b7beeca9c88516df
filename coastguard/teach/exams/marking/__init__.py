"""Marks the answers to an exam, once they are typed into a sheet."""

from .sheet import keys_csv
from .whole_class import mark_answers

__all__ = ["keys_csv", "mark_answers"]
