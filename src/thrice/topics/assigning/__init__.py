"""Puts findings into the user's topics and into those that have an issue, each finding by itself."""
