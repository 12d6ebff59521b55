"""The grown tree: its nodes, their paths, and prediction."""
