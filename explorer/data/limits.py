"""How much can be read, and the one error that reading raises."""

MAX_BYTES = 300_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 150_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_ADDED_ROWS = 100_000
MAX_SHEET_CELLS = 50_000_000

# Titles, the header and footnotes do not count as rows.
SPARE_LINES = 1_000
# The header is looked for in this many rows.
MOST_TITLE_ROWS = 40


class DataError(ValueError):
    """The table cannot be read. The message is written for the user."""


def check_limit(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise DataError(f"The file has {amount:,} {what}; the limit is {limit:,}.")


def check_shape(lines: int, columns: int) -> None:
    if lines > MAX_ROWS + SPARE_LINES:
        check_limit(lines, MAX_ROWS, "rows")
    check_limit(columns, MAX_COLUMNS, "columns")
    check_limit(lines * columns, MAX_CELLS, f"cells ({lines:,} rows by {columns:,} columns)")
