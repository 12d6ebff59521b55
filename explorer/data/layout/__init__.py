"""From a grid of cells to the body of the table: its names, rows and columns, still as text."""
