"""Running a match. It knows nothing of sockets, and hears of them only on the bus."""
