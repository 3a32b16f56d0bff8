"""Who somebody is, what the site keeps about them, and how that changes."""
