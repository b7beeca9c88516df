"""Marks a sheet of a class's answer strings."""
