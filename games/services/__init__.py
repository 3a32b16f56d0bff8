"""What the site does, for pages, sockets, admin and commands alike. Synchronous, and close to the database."""
