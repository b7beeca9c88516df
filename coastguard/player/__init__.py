"""Draws a search or a world, and plays it in a widget or a web page."""
