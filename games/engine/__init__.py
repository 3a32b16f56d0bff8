"""What every game is made of. It knows none of them, and has no clock, network or database."""
