"""Facts about a game too large to sweep."""

SECONDS_IN_A_YEAR = 365.25 * 24 * 60 * 60


class BoardGameFacts:
    squares = 64
    players = 4
    backups_per_second = 10**9

    @property
    def boards(self) -> float:
        """Each square is empty or holds one player's counter."""
        return float((self.players + 1) ** self.squares)

    @property
    def years_per_sweep(self) -> float:
        return self.boards / self.backups_per_second / SECONDS_IN_A_YEAR


board_game = BoardGameFacts()
