"""What `snapsite serve` adds to plain Daphne."""
