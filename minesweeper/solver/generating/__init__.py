"""Making boards that need no guess."""
