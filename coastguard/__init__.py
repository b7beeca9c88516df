"""Learn AI search by watching it. Start with `solve`, `gen_grid` and `explore`."""

import lazy_loader

from .worlds import rescue as _rescue  # noqa: F401  (every tool takes a grid string for a problem)

# __init__.pyi lists the names. Each loads on first use, so solving a grid needs nothing that draws.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
