"""The gallery of decks, and their editor."""
