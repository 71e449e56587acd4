"""The JSON Lines archive: its records, merging and the file store."""
