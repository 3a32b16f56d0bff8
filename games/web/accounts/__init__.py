"""Signing in, one's settings, and profiles."""
