"""Marks a class's code. `marker.py` marks one student, and `whole_class.py` everyone."""
