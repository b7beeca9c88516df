"""Searches, teams and policies measured against each other."""
