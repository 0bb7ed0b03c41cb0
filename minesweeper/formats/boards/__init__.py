"""A module per board format. `detect` tells them apart."""
