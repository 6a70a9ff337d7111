# /// script
# requires-python = ">=3.10"
# ///

"""The names that the pages' check comments and tables can use, mostly one object a topic."""

from chapter_code.classics.corners_facts import corners
from chapter_code.classics.gambler_facts import gambler
from chapter_code.classics.rental_facts import rental
from chapter_code.common.exact import agree, shared
from chapter_code.corridor.facts import corridor
from chapter_code.examples.board_game_facts import board_game
from chapter_code.examples.loop_facts import one_loop
from chapter_code.examples.quiz_facts import quiz
from chapter_code.grid.facts import grid
from chapter_code.lab.facts import big_lab, lab
from chapter_code.lake.facts.crossing import ice
from chapter_code.lake.facts.race import race
from chapter_code.lake.facts.stopping import (
    even_change,
    lake_change,
    level_guesses,
    patient_change,
    stopping,
    two_guesses,
    undiscounted,
)
from chapter_code.lake.facts.values import lake_values
from chapter_code.student.facts import student
from chapter_code.student.settling import halving, settling
from chapter_code.workshop.facts import workshop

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
