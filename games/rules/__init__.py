"""The cards, and what each event does to them. No clock, no network, no database."""
