"""What every service needs: refusals, limits, notices, the site's settings and locks."""
