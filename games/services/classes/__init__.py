"""A teacher's class: its members, its rounds and its report."""
