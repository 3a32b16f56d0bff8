"""What hosts write: events, the leases that let them, and all that is written when a match ends."""
