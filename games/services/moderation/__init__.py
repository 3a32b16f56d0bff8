"""Reports and flags, and what staff can do about them."""

from games import moved

__getattr__ = moved.names_once_in(__name__)
