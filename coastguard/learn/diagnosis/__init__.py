"""Finds the first step of a student's search that no correct version could have taken."""
