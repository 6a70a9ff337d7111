"""The student who studies or rests."""
