"""What people do with a match: find it, fill its room, interrupt it, play it again, look back at it."""
