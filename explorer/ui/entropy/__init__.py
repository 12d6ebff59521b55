"""The Entropy page."""
