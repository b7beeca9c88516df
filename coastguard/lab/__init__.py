"""Experiments on searches, as plain data. The `coastguard` package exports them with pictures."""

__all__: list[str] = []
