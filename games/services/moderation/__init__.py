"""Reports and flags, and what staff can do about them."""
