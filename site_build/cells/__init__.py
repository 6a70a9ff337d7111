"""Runnable code. All but `prepare` also run in the browser, so they import little."""
