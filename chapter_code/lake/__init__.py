"""The frozen lake: its values, when to stop, the race, and getting across."""
