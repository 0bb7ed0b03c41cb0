"""Why a cell is safe or a mine, and the hints and grades that rest on that."""
