"""Clubs: who is in one, and what they do together."""
