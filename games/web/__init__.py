"""The pages. Each folder has a feature's urls, views and forms. A view parses, calls a service, and answers."""
