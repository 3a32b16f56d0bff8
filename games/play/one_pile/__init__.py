"""One pile in time: its state and its referee."""
