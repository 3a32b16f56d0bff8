"""One pile: its decks, its run and its events."""
