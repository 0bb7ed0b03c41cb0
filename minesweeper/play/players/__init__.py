"""Players: their settings, linking devices, and deleting."""
