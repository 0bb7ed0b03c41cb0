"""The replay page, and downloads of replay files."""
