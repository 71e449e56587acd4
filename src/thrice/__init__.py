"""Thrice. Its public surface is the command line and the Action; these modules are internal."""
