"""Reading a page: what is code, maths, a comment, a directive or prose."""
