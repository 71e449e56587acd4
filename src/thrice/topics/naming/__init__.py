"""Gives topics their ids, names and words."""
