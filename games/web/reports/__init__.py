"""Reporting a player, a match or a deck."""
