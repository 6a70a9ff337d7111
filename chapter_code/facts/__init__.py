"""The names that the pages' check comments and tables can use, mostly one object a topic."""

from chapter_code.facts.corners import corners
from chapter_code.facts.corridor import corridor
from chapter_code.facts.exact import agree, shared
from chapter_code.facts.gambler import gambler
from chapter_code.facts.grid import grid
from chapter_code.facts.ice import ice
from chapter_code.facts.lab import big_lab, lab
from chapter_code.facts.lake_values import lake_values
from chapter_code.facts.loop import one_loop
from chapter_code.facts.quiz import quiz
from chapter_code.facts.race import race
from chapter_code.facts.rental import rental
from chapter_code.facts.scale import board_game
from chapter_code.facts.settling import halving, settling
from chapter_code.facts.stopping import (
    even_change,
    lake_change,
    level_guesses,
    patient_change,
    stopping,
    two_guesses,
    undiscounted,
)
from chapter_code.facts.student import student
from chapter_code.facts.workshop import workshop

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
