"""The separator, quote and escape of a text file: the dialect that CleverCSV finds most consistent."""

import re
from collections import Counter
from dataclasses import dataclass

import pyarrow as pa
from clevercsv.consistency import ConsistencyDetector
from clevercsv.dialect import SimpleDialect

from ..cells import matches
from .lines import rewritten
from .pasted import most_lines_have_spaces, spaces_as_tabs

SPACES = " "
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "vertical bars", SPACES: "spaces"}
# The sniffer's time grows with the text.
SAMPLE_BYTES = 8_000
# A quote after a backslash is escaped if the cell goes on. At the cell's end it may be a doubled quote.
ESCAPE_WITHIN = r"\\{quote}[^{quote}{ends}]"
ESCAPE_AT_END = r"\\{quote}{quote}[{ends}]"
IN_QUOTES = r"{quote}(?:[^{quote}]|{quote}{quote}|\\{quote})*{quote}"
QUOTED_CELL = r"(?:^|[{ends}]) *" + IN_QUOTES + r" *(?:$|[{ends}])"
ANY_CELL = r"(?:" + IN_QUOTES + r"|[^{quote}{ends}][^{ends}]*|)"
# After any whole cells, one opens a quote that its line does not close.
OPEN_CELL = r"(?m)^(?:" + ANY_CELL + r"[{ends}])*{quote}[^{quote}\n]*$"


@dataclass(frozen=True)
class Dialect:
    separator: str
    # Each is empty if the file has none.
    quote: str = ""
    escape: str = ""


def sniff(data: bytes, separator: str | None = None) -> Dialect:
    r"""The best dialect, with this separator if one is given. Of equally good ones, the commonest.

    >>> sniff(b"a;b\n1,5;2").separator, sniff(b"a b\n1,5 2").separator
    (';', ' ')
    >>> sniff(b"a,b\n'x, y',2")
    Dialect(separator=',', quote="'", escape='')
    """
    sample = _sample(data)
    if separator == SPACES:
        return Dialect(SPACES, '"')
    separators = separator or "".join(each for each in SEPARATORS if each != SPACES and each in sample) or ","
    quotings = _quotings(data, sample, separators)
    dialects = [Dialect(each, *quoting) for each in separators for quoting in quotings]
    scores = {dialect: _score(sample, dialect) for dialect in dialects}
    best = max(scores, key=scores.__getitem__)
    if separator is None and _score_of_spaces(sample, best.separator) > scores[best]:
        return Dialect(SPACES, '"')
    return best


def unescaped(data: bytes, dialect: Dialect) -> bytes:
    r"""Escaped quotes are doubled instead, since a parser would also drop the backslash of \N.

    >>> unescaped(rb'"30\" wide",\N', Dialect(",", '"', "\\"))
    b'"30"" wide",\\N'
    """
    return rewritten(data, (rf"\\(\\)|\\({dialect.quote})", r"\1\2\2")) if dialect.escape else data


def has_stray_quote(data: bytes, dialect: Dialect) -> bool:
    r"""A cell opens a quote that its line never closes, in a file that quotes no cell.

    >>> has_stray_quote(b'a,"b\n1,2', Dialect(",")), has_stray_quote(b'a,30" b\n1,2', Dialect(","))
    (True, False)
    """
    return not dialect.quote and _has(data, OPEN_CELL, '"', dialect.separator)


def _sample(data: bytes) -> str:
    sample = data[:SAMPLE_BYTES].decode(errors="ignore").replace("\0", "")
    lines = [line for line in re.split(r"[\r\n]+", sample) if line.strip()]
    if len(data) > SAMPLE_BYTES and len(lines) > 1:
        lines.pop()  # It was cut short.
    return "\n".join(lines)


def _quotings(data: bytes, sample: str, separators: str) -> list[tuple[str, str]]:
    """The possible quotes and escapes. A mark is a quote only if it encloses a whole cell somewhere."""
    quotes = ['"'] if _has(data, QUOTED_CELL, '"', separators) else [""]
    # An apostrophe may also start a word, and would then swallow the rows after it.
    if _has(sample.encode(), QUOTED_CELL, "'", separators) and not _has(data, OPEN_CELL, "'", separators):
        quotes = ['"', "'"] if quotes == ['"'] else ["'", ""]
    quotings = []
    for quote in quotes:
        if quote and _has(data, ESCAPE_WITHIN, quote, separators):
            quotings += [(quote, "\\")]
        elif quote and _has(data, ESCAPE_AT_END, quote, separators):
            quotings += [(quote, "\\"), (quote, "")]
        else:
            quotings += [(quote, "")]
    return quotings


def _has(data: bytes, pattern: str, quote: str, separators: str) -> bool:
    if quote.encode() not in data:
        return False
    pattern = pattern.format(quote=quote, ends=rf"\r\n{re.escape(separators)}")
    return bool(matches(pa.array([data], pa.large_binary()), pattern).any())


def _score(sample: str, dialect: Dialect) -> float:
    """High if the rows have one length and the cells look like numbers, dates or words."""
    text = unescaped(sample.encode(), dialect).decode()
    theirs = SimpleDialect(dialect.separator, dialect.quote, "")
    return ConsistencyDetector().compute_consistency_scores(text, [theirs])[theirs].Q or 0


def _score_of_spaces(sample: str, rival: str) -> float:
    """The sniffer knows no runs of spaces, so it is shown them as tabs."""
    lines = sample.split("\n")
    if not most_lines_have_spaces(lines) or _has(sample.encode(), OPEN_CELL, '"', rival):
        return 0
    as_tabs = spaces_as_tabs(sample.encode()).decode()
    [(_, lines_alike)] = Counter(line.count("\t") for line in as_tabs.split("\n")).most_common(1)
    lines_with_rival = sum(rival in line for line in lines)
    # Words fall into line by chance more easily than a separator does, though a tab may only align.
    if lines_with_rival > lines_alike or (lines_with_rival == len(lines) and rival != "\t"):
        return 0
    return _score(as_tabs, Dialect("\t", '"'))
