"""Listings and single-file scripts, cut from a book's real source."""
