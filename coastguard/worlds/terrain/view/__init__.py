"""Pictures of a sea chart."""

from . import board, explorer  # noqa: F401
