"""What the pages of every feature need: who is asking, and how to answer."""
