"""Opening, finding and playing a match, and its result."""
