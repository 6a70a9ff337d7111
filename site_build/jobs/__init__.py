"""Running a book's code in child processes, with results cached by all that it read."""
