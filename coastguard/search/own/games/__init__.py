"""Watching and judging a student's own minimax or alpha-beta."""
