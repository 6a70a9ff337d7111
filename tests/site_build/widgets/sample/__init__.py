"""A tiny book whose one widget uses every part of the kit."""
