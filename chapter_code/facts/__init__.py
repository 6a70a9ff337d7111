"""The names that the pages' check comments and tables can use, mostly one object a topic."""

from chapter_code.facts.corridor import corridor
from chapter_code.facts.exact import agree
from chapter_code.facts.grid import grid
from chapter_code.facts.scale import board_game
from chapter_code.facts.settling import halving, settling
from chapter_code.facts.student import student

__all__ = ["agree", "board_game", "corridor", "grid", "halving", "settling", "student"]
