"""The decks of One pile."""
