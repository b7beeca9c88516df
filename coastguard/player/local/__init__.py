"""Pictures of local search."""
