"""From a column of text to numbers or categories."""
