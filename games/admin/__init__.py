"""The moderators' workplace. `games.apps` makes `site.ModerationSite` the default admin site."""
