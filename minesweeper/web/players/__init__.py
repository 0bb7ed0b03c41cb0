"""Two pages: Settings, and Devices and data."""
