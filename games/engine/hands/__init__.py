"""What games share in which each player is dealt a hand, flips in turn, and races for cards."""
