"""Runs students' code in processes of its own, and brings back only what it answered."""
