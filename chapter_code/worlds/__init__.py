"""The small worlds that the chapter solves."""
