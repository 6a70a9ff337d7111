"""Turns a widget class into what a page needs: its first view, recorded replies and markup."""
