"""Runs work in other processes, with limits."""
