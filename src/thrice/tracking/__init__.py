"""What recurs, what became of it and whether the fix worked."""
