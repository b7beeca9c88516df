"""Marks a class's code. `marker.py` marks one student, and `whole_class.py` everyone."""

from ...limits.machine import IN_BROWSER

if IN_BROWSER:
    raise ImportError(
        "Grading runs each student's code in a process of its own, which a browser can't start. "
        "Install coastguard on a computer to use it."
    )
