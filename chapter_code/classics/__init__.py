"""Three problems from Sutton and Barto."""
