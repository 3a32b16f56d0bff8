"""A class's pages and its report."""
