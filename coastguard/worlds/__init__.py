"""The worlds: rules, text formats and agents. None imports another, and none draws."""

__all__: list[str] = []
