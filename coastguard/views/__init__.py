"""Pictures and widgets. The `coastguard` package exports the ones meant for users."""

__all__: list[str] = []
