"""The Settings and Your data pages."""
