"""A DataFrame as integer codes, and the rows at each node."""
