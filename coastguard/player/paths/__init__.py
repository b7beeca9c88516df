"""Pictures of a search for a path, in any problem."""
