"""Measures searches, on one problem or on many."""
