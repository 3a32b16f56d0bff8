"""The sockets of this process, gathered in rooms. They hear of a host only on the bus."""
