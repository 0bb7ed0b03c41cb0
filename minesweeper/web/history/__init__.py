"""The History, Progress and import pages."""
