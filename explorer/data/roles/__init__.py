"""Guesses at what a frame's columns are for: the target, a count, an identifier, or a giveaway."""
