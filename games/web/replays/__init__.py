"""Replays and logs."""
