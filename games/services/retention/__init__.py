"""What is erased or replaced, when, and how."""
