"""The best cell to reveal when none is safe, and a bot that plays by it."""
