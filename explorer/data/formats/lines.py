"""Looking at, counting and rewriting the lines of UTF-8 text."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# The layout and the usual width are judged from the top of the file.
HEAD_BYTES = 100_000
HEAD_LINES = 60
# Small enough to stay in the processor's cache.
COUNTING_BLOCK = 1 << 18


def head_lines(data: bytes) -> list[str]:
    r"""The first lines that are not blank.

    >>> head_lines(b"a,b\r\n\r\n1,2")
    ['a,b', '1,2']
    """
    lines = data[:HEAD_BYTES].splitlines()
    if len(data) > HEAD_BYTES and len(lines) > 1:
        lines.pop()  # It may have been cut short.
    lines = [line for line in lines if line.strip()][:HEAD_LINES]
    return [line.decode(errors="ignore").replace("\0", "") for line in lines]


def count_lines(data: bytes) -> int:
    r"""A line ends at LF, at CR or at the pair. NumPy counts several times faster than `bytes.count`.

    >>> count_lines(b"a\nb\r\nc\r")
    3
    """
    codes = np.frombuffer(data, np.uint8)
    has_returns = b"\r" in data
    lines = 1 if data.endswith(b"\r") else 0
    for start in range(0, len(codes), COUNTING_BLOCK):
        block = codes[start : start + COUNTING_BLOCK + 1]  # One more, to see what follows a CR.
        is_feed = block == ord("\n")
        lines += int(np.count_nonzero(is_feed[:COUNTING_BLOCK]))
        if has_returns:
            is_lone_return = (block[:-1] == ord("\r")) & ~is_feed[1:]
            lines += int(np.count_nonzero(is_lone_return))
    return lines


def count_filled_lines(data: bytes) -> int:
    r"""
    >>> count_filled_lines(b"a\r\r\nb\n\n")
    2
    """
    return pc.count_substring_regex(pa.scalar(data, pa.large_binary()), r"[^\r\n]+").as_py()


def rewritten(data: bytes, *steps: tuple[str, str]) -> bytes:
    """The text with LF line ends, and then each pattern replaced in turn."""
    text = pa.scalar(data, pa.large_binary()).cast(pa.large_string())
    for pattern, replacement in ((r"\r\n?", "\n"), *steps):
        text = pc.replace_substring_regex(text, pattern, replacement)
    return text.as_buffer().to_pybytes()
