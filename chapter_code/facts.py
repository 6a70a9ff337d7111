# /// script
# requires-python = ">=3.10"
# ///

"""The names that the pages' check comments and tables can use, mostly one object a topic."""

from chapter_code.topics.corners import corners
from chapter_code.topics.corridor import corridor
from chapter_code.topics.exact import agree, shared
from chapter_code.topics.gambler import gambler
from chapter_code.topics.grid import grid
from chapter_code.topics.ice import ice
from chapter_code.topics.lab import big_lab, lab
from chapter_code.topics.lake_values import lake_values
from chapter_code.topics.loop import one_loop
from chapter_code.topics.quiz import quiz
from chapter_code.topics.race import race
from chapter_code.topics.rental import rental
from chapter_code.topics.scale import board_game
from chapter_code.topics.settling import halving, settling
from chapter_code.topics.stopping import (
    even_change,
    lake_change,
    level_guesses,
    patient_change,
    stopping,
    two_guesses,
    undiscounted,
)
from chapter_code.topics.student import student
from chapter_code.topics.workshop import workshop

__all__ = [
    "agree",
    "big_lab",
    "board_game",
    "corners",
    "corridor",
    "even_change",
    "gambler",
    "grid",
    "halving",
    "ice",
    "lab",
    "lake_change",
    "lake_values",
    "level_guesses",
    "one_loop",
    "patient_change",
    "quiz",
    "race",
    "rental",
    "settling",
    "shared",
    "stopping",
    "student",
    "two_guesses",
    "undiscounted",
    "workshop",
]
