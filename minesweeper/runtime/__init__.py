"""What any server needs: the clock, worker processes, background tasks and notifications."""
