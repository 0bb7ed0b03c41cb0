"""The sentences and marks that explain a position."""
