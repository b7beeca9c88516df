"""Contests between teams, and between policies."""
