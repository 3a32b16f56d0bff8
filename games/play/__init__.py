"""Time and people: the referee, bots and simulation. Handed its clock and its randomness."""
