"""Tables that were laid out for people, in Markdown or with spaces, rewritten with tabs."""

import re
from collections import Counter

from .lines import head_lines, rewritten

CODE_FENCE = re.compile(rb"(?:\A|[\r\n]) *(?:```|~~~)[\w -]*(?:\r\n?|\n)")
CLOSING_FENCE = re.compile(rb"[\r\n] *(?:```|~~~)")
# A sentence or two may come before the fence.
FENCE_WITHIN_BYTES = 1_000

BORDER = r"^[ |+:]*-{2,}[-: ]*[|+][-|+: ]*$"
RULE_LINE = re.compile(rf"{BORDER}|^ *\|[ :]*-[-|: ]*$", re.M)

UNDERLINE = r"(?m)^[-= \t]*(---|===)[-= \t]*$"
OUTER_SPACES = r"(?m)^[ \t]+|[ \t]+$"
WIDE_GAP = r"(?:[ \t]{2,}|\t)"
ANY_GAP = r"[ \t]+"
QUOTED_TEXT = r'"[^"\n]*"'
WORD_LETTER = r'[^\s"]'
# A title or a footnote may be a single word.
SPACED_LINE_SHARE = 0.8


def inside_code_fence(data: bytes) -> bytes:
    r"""
    >>> inside_code_fence(b"Here it is:\n```csv\na,b\n```\nAnything else?")
    b'a,b'
    """
    opening = CODE_FENCE.search(data, 0, FENCE_WITHIN_BYTES)
    if not opening:
        return data
    return CLOSING_FENCE.split(data[opening.end() :], maxsplit=1)[0]


def is_markdown(data: bytes) -> bool:
    r"""A Markdown table has a rule under its header.

    >>> is_markdown(b"a | b\n--- | ---\n1 | 2"), is_markdown(b"a | b\n1 | 2")
    (True, False)
    """
    return bool(RULE_LINE.search("\n".join(head_lines(data))))


def markdown_as_tabs(data: bytes) -> bytes:
    r"""
    >>> markdown_as_tabs(b"| **a** | b |\n|---|---|\n| 1 | 2 |")
    b'a\tb\n\n1\t2'
    """
    return rewritten(
        data,
        (r"\t", " "),
        # Only the first rule can be of single dashes; after it, | - | - | is data.
        (rf"(?m)\A((?:.*\n)*?)(?:{RULE_LINE.pattern})", r"\1"),
        (f"(?m){BORDER}", ""),
        # The outer bars go, and the inner ones become tabs unless they are escaped.
        (r"(?m)^ *\| *| +\| *$", ""),
        (r"(?m)([^\\\n])\| *$", r"\1"),
        (r" *\| *", "\t"),
        (r"\\\t", "|"),
        # Bold and code marks.
        (r"\*\*([^*\t\n]+)\*\*|`([^`\t\n]+)`", r"\1\2"),
    )


def most_lines_have_spaces(lines: list[str]) -> bool:
    """
    >>> most_lines_have_spaces(["sky play", "sun no"]), most_lines_have_spaces(["city", "New York"])
    (True, False)
    """
    spaced = sum(len(line.split()) > 1 for line in lines)
    return spaced > SPACED_LINE_SHARE * len(lines)


def spaces_as_tabs(data: bytes) -> bytes:
    r"""
    >>> spaces_as_tabs(b'sky  y\n"light rain" no')
    b'sky\ty\n"light rain"\tno'
    """
    lines = [line.strip() for line in head_lines(data)]
    gap = WIDE_GAP if wide_gaps_line_up(lines) else ANY_GAP
    return rewritten(
        data,
        (r"\xa0", " "),
        (UNDERLINE, ""),
        (OUTER_SPACES, ""),
        # A gap is lent to each line's end, so that a quoted last cell is matched whole.
        (r'(?m)"$', '"\t'),
        (f"({QUOTED_TEXT}|{WORD_LETTER}+){gap}", "\\1\t"),
        (OUTER_SPACES, ""),
    )


def wide_gaps_line_up(lines: list[str]) -> bool:
    """If more lines agree on their number of wide gaps than of all gaps, a single space is part of a cell.

    >>> wide_gaps_line_up(["sky  play", "light rain  no", "sun  yes"])
    True
    """
    lead = _lines_that_agree(lines, WIDE_GAP) - _lines_that_agree(lines, ANY_GAP)
    return lead > 0 or (lead == 0 and any("\t" in line for line in lines))


def _lines_that_agree(lines: list[str], gap: str) -> int:
    pattern = re.compile(f"({QUOTED_TEXT}|{WORD_LETTER}){gap}")
    # A gap is lent to each line's end, so that a quoted last cell counts once.
    cell_counts = Counter(len(pattern.findall(line + "\t")) for line in lines)
    del cell_counts[1]
    return max(cell_counts.values(), default=0)
