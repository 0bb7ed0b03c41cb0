"""A finished game's replay, review and exports."""
