"""The pages of rooms and challenges."""
