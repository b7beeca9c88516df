"""Whether a heuristic is admissible and consistent, and where it is not."""
