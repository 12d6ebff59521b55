"""Where the table starts, below any titles, export details and group names."""

from ..cells import CAPTION, TextRow, filled, name_key
from ..limits import MOST_TITLE_ROWS
from ..numerals import is_number
from .evidence import weigh
from .header import are_units

# With fewer rows under it, any row of words looks like a header.
FEWEST_ROWS_BELOW = 3
# A line of export details is a name and a value, and there are only a few of them.
DETAIL_CELLS = 2
MOST_DETAIL_ROWS = 7


def first_table_row(rows: list[TextRow], known_names: frozenset[str]) -> int:
    """The index of the header, or of the first data row if there is no header.

    >>> first_table_row([["Survey", ""], ["x", "y"], ["1", "a"]], frozenset())
    1
    """
    named = row_with_known_names(rows, known_names)
    if named is not None:
        return named
    if starts_with_caption(rows):
        return 1 + first_table_row(rows[1:], known_names)
    usual = usual_filled_cells(rows)
    first = first_full_row(rows, usual)
    if first and usual == 2 and heads_index_and_one_column(rows):
        return 0
    return _header_under_preamble(rows, first, usual)


def _header_under_preamble(rows: list[TextRow], first: int, usual: int) -> int:
    """A plain header further down wins over the first full row, if all between them is preamble."""
    for index in range(first + 1, min(len(rows), MOST_TITLE_ROWS)):
        if all(is_preamble(row, rows[index]) for row in rows[first:index]):
            if is_plainly_header(rows[index], rows[index + 1 :]):
                return index
        elif usual > DETAIL_CELLS:
            break
        elif follows_export_details(rows, index):
            return index
    return first


def row_with_known_names(rows: list[TextRow], known_names: frozenset[str]) -> int | None:
    """The row that has most of a first table's column names, if one has over half.

    >>> row_with_known_names([["Test", "set"], ["X", "Y"]], frozenset(["x", "y"]))
    1
    """
    found = [len(known_names.intersection(map(name_key, row))) for row in rows[:MOST_TITLE_ROWS]]
    return found.index(max(found)) if max(found) > len(known_names) / 2 else None


def starts_with_caption(rows: list[TextRow]) -> bool:
    """A caption may be split into cells, but not into as many as the row under it.

    >>> starts_with_caption([["Table", "1:", "Sky"], ["x", "y", ""], ["1", "a", ""]])
    True
    """
    if len(rows) <= 2 or not CAPTION.match(" ".join(rows[0])):
        return False
    return len(filled(rows[0])) != len(filled(rows[1]))


def usual_filled_cells(rows: list[TextRow]) -> int:
    """The upper quartile, since titles and gaps only ever make a row shorter.

    >>> usual_filled_cells([["Survey", ""], ["x", "y"], ["1", ""], ["2", "b"]])
    2
    """
    sizes = sorted(len(filled(row)) for row in rows)
    return sizes[len(sizes) * 3 // 4]


def first_full_row(rows: list[TextRow], usual: int) -> int:
    """The first row with over half of the usual number of cells.

    >>> first_full_row([["Survey", "", ""], ["x", "", "y"]], usual=3)
    1
    """
    for index, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if len(filled(row)) > usual / 2:
            return index
    return 0


def heads_index_and_one_column(rows: list[TextRow]) -> bool:
    """The first row has only one cell because the index beside it has no name.

    >>> heads_index_and_one_column([["", "age"], ["0", "31"]])
    True
    """
    return not rows[0][0] and bool(rows[0][1]) and bool(rows[1][0])


def is_preamble(row: TextRow, header: TextRow) -> bool:
    """
    >>> is_preamble(["Date:", "Monday"], ["x", "y"]), is_preamble(["a", "b"], ["x", "y"])
    (True, False)
    """
    first_cell = filled(row)[0]
    if first_cell.endswith(":") or first_cell.startswith("# ") or is_split_sentence(row, header):
        return True
    return is_narrower(row, header) and not names_all_but_index(row)


def is_narrower(row: TextRow, header: TextRow) -> bool:
    """Export details and group names have fewer different cells than the header under them.

    >>> is_narrower(["Weather", "Weather", "Result"], ["sky", "wind", "play"])
    True
    """
    cells = filled(row)
    different, different_names = len(set(cells)), len(set(filled(header)))
    if len(cells) <= DETAIL_CELLS < len(header):
        return different <= different_names
    return different < different_names


def names_all_but_index(row: TextRow) -> bool:
    """
    >>> names_all_but_index(["", "sky", "play"])
    True
    """
    names = row[1:]
    return not row[0] and all(names) and len(set(names)) == len(names)


def is_split_sentence(row: TextRow, header: TextRow) -> bool:
    """
    >>> is_split_sentence(["Here", "it", "is."], ["x", "y", ""])
    True
    """
    cells = filled(row)
    return len(cells) > len(filled(header)) and cells[-1].endswith((".", ":"))


def is_plainly_header(row: TextRow, below: list[TextRow]) -> bool:
    """Nothing in the row looks like data or a unit, and most of it looks like names.

    >>> below = [["1", "2"], ["3", "4"], ["5", "6"]]
    >>> is_plainly_header(["x", "y"], below), is_plainly_header(["cm", "kg"], below)
    (True, False)
    """
    if len(below) < FEWEST_ROWS_BELOW or are_units(filled(row)):
        return False
    evidence = weigh(row, below)
    return not evidence.numbers and evidence.repeated < 1 and evidence.mostly_names(row)


def follows_export_details(rows: list[TextRow], index: int) -> bool:
    """Above a table of two columns, names and values are as wide as the header, but do not recur below.

    >>> details = [["By", "Ann"], ["On", "Monday"]]
    >>> follows_export_details([*details, ["x", "y"], ["1", "2"], ["3", "4"], ["5", "6"]], 2)
    True
    """
    details, below = rows[:index], rows[index + 1 :]
    if not 1 < len(details) <= MOST_DETAIL_ROWS or len(below) <= len(details):
        return False
    down_to_header = [cell for row in rows[: index + 1] for cell in filled(row)]
    if len(set(down_to_header)) < len(down_to_header):  # A cell that recurs is a value in a sorted table.
        return False
    cells_below = {cell for row in below for cell in row}
    if any(is_number(row[0]) or cells_below.intersection(filled(row)) for row in details):
        return False
    return is_plainly_header(rows[index], below)
