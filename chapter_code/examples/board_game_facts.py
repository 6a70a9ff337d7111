"""Facts about a game too large to sweep."""

SECONDS_IN_A_YEAR = 365.25 * 24 * 60 * 60


class BoardGameFacts:
    squares = 64
    """The number of squares on the board."""
    players = 4
    """The number of players."""
    backups_per_second = 10**9
    """The speed that the page supposes, in backups a second."""

    @property
    def boards(self) -> float:
        """The number of boards, if each square is empty or holds one player's counter."""
        return float((self.players + 1) ** self.squares)

    @property
    def years_per_sweep(self) -> float:
        """The years that it takes to back up every board once."""
        return self.boards / self.backups_per_second / SECONDS_IN_A_YEAR


board_game = BoardGameFacts()
