"""Pictures of Capture the Flag."""
