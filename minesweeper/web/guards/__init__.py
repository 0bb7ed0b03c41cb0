"""The checks, limits, headers and logging that apply to every request."""
