"""Matches in play: hosts, rooms and the supervisor of one process. All of it runs on the event loop."""
