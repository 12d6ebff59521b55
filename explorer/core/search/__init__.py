"""Find each column's best split: count tables, thresholds and groups of categories."""
