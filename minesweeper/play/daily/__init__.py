"""The daily boards and their rankings."""
