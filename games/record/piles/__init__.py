"""What is made from the events of the piles game."""
