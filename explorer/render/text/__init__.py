"""Sentences and typeset arithmetic. A str is plain text that holds users' words: show it literally."""
