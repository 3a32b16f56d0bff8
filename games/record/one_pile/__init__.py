"""What is made from the events of One pile."""
