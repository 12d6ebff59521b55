"""Text files and pasted text."""

import re
from dataclasses import replace

from ..cells import Grid
from ..limits import DataError
from .arff import is_arff, read_arff
from .decoding import ENCODINGS, as_utf8, detected_encoding, find_non_ascii_words
from .dialects import SEPARATORS, SPACES, Dialect, has_stray_quote, sniff
from .pasted import inside_code_fence, is_markdown, markdown_as_tabs, spaces_as_tabs
from .splitting import split_cells

OTHER_FORMAT = re.compile(rb'\s*(\[\s*[{\[]|\{\s*"|<(!doctype|html|\?xml|table)|%PDF|\{\\rtf)', re.I)
# Excel declares the separator with a line such as sep=; In the header "sep=", the quote is no separator.
SEPARATOR_LINE = re.compile(rb'"?sep=([\t !#-~])"?[,;\t]*(?=[\r\n])', re.I)
USABLE_SEPARATOR = re.compile(r"[\t !#-~]")
PACKED_ROWS_SEEN = 20


def read_delimited(data: bytes, encoding: str | None, separator: str | None) -> Grid:
    """The encoding and the separator are detected unless they are given."""
    if separator is not None and not USABLE_SEPARATOR.fullmatch(separator):
        raise DataError(f"The separator must be one ASCII character other than a quote, not {separator!r}.")
    used = encoding or detected_encoding(data)
    text = inside_code_fence(as_utf8(data, used))
    grid = read_arff(text) if is_arff(text) else _read_text(text, separator)
    grid.encoding = "utf-8" if used in ("ascii", "utf-8-sig") else used
    if not used.startswith(("ascii", "utf")) or (encoding and not text.isascii()):
        grid.non_ascii_words = find_non_ascii_words(text)
    if not encoding and not used.startswith(("ascii", "utf")):
        remark = f"Read as {ENCODINGS.get(used, used)}. If any letters look wrong, choose another encoding."
        grid.format_remarks.insert(0, remark)
    return grid


def _read_text(data: bytes, separator: str | None) -> Grid:
    if separator is None and OTHER_FORMAT.match(data):
        raise DataError("This is JSON, HTML, XML or a document. Save the table as CSV, or paste it.")
    if separator is None and is_markdown(data):
        grid = split_cells(markdown_as_tabs(data), Dialect("\t"))
        grid.format_remarks.append("Read as a Markdown table.")
        return grid
    if declared := SEPARATOR_LINE.match(data):
        separator = separator or declared[1].decode()
        data = data[declared.end() :]
    dialect = sniff(data, separator)
    if dialect.separator == SPACES:
        grid = split_cells(spaces_as_tabs(data), replace(dialect, separator="\t"))
    else:
        grid = split_cells(data, dialect)
    grid.separator = dialect.separator
    if has_stray_quote(data, dialect):
        grid.remarks.append("A cell opens a quote that is never closed, so the quote is part of its text.")
    if dialect.separator != ",":
        name = SEPARATORS.get(dialect.separator, dialect.separator)
        grid.format_remarks.append(f"Columns are separated by {name}.")
    return grid


def split_packed_rows(grid: Grid) -> Grid:
    """A spreadsheet that expected another separator leaves each whole line in its first column."""
    if len(grid.columns) > 1:
        return grid
    column = grid.columns[0]
    if not are_packed_rows(column.drop_null()[:PACKED_ROWS_SEEN].to_pylist()):
        return grid
    split = _read_text("\n".join(column.fill_null("").to_pylist()).encode(), None)
    remarks = [*grid.format_remarks, "Each row was in a single cell, and was split into columns."]
    return replace(
        grid,
        columns=split.columns,
        separator=split.separator,
        width=split.width,
        ragged=split.ragged,
        format_remarks=remarks,
    )


def are_packed_rows(cells: list[str]) -> bool:
    """Every cell has the same number of commas, or of semicolons.

    >>> are_packed_rows(["a,y", "1,no"]), are_packed_rows(["city", "Paris, Texas"])
    (True, False)
    """
    if len(cells) < 2:
        return False
    for separator in ",;":
        counts = {cell.count(separator) for cell in cells}
        if len(counts) == 1 and counts != {0}:
            return True
    return False
