"""Watches a search that a student wrote as a plain function."""
