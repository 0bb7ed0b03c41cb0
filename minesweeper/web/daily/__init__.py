"""The page of the daily boards."""
