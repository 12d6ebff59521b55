"""Score trees on rows that they were not grown on."""
