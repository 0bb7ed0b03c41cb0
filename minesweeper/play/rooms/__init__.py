"""Playing together: rooms with races and co-op, and challenges."""
