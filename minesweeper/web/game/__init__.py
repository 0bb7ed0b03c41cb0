"""The game's page, and the routes that start games and take moves."""
