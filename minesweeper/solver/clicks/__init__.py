"""The parts of `fewest_clicks`: what a set of chords costs, and two searches for a cheap one."""
