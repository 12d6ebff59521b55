"""From a text file's bytes to UTF-8."""

import re
from itertools import islice

import chardet

from ..limits import DataError
from .lines import HEAD_BYTES

# Those that a visitor can choose, under the names that a spreadsheet gives them.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows)",
    "iso8859-2": "Central European (ISO)",
    "cp1257": "Baltic (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp874": "Thai (Windows)",
    "cp1258": "Vietnamese (Windows)",
    "gb18030": "Simplified Chinese (GB)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean",
}
# A table has few words to judge by, so only what today's spreadsheets write is considered.
LIKELY_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
RARE_ENCODINGS = ("mac-cyrillic", "mac-greek", "mac-iceland", "mac-latin2", "mac-turkish")

NON_ASCII_BYTE = re.compile(rb"[\x80-\xff]")
WORD = re.compile(r'[^\t\r\n ,;|"]+')
EXCERPT_BYTES = 2000
MAX_EXAMPLE_WORDS = 5


def detected_encoding(data: bytes) -> str:
    # The first accent can come anywhere in a file.
    examined = HEAD_BYTES if data.isascii() else len(data)
    encoding = chardet.detect(
        data,
        encoding_era=LIKELY_ERAS,
        exclude_encodings=RARE_ENCODINGS,
        max_bytes=examined,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise DataError("This file is neither text nor a workbook. Save the table as CSV or .xlsx.")
    return encoding


def find_non_ascii_words(utf8: bytes) -> list[str]:
    """Return the first few distinct words that depend on the encoding.

    >>> find_non_ascii_words("a,b\\n£1,café\\n£1,tea".encode())
    ['£1', 'café']
    """
    first = NON_ASCII_BYTE.search(utf8)
    if not first:
        return []
    start = max(first.start() - EXCERPT_BYTES, 0)
    words = WORD.findall(utf8[start : first.start() + EXCERPT_BYTES].decode(errors="ignore"))
    return list(islice(dict.fromkeys(word for word in words if not word.isascii()), MAX_EXAMPLE_WORDS))


def as_utf8(data: bytes, encoding: str) -> bytes:
    r"""
    >>> as_utf8(b"5 \x80", "cp1252").decode()
    '5 €'
    """
    if encoding == "ascii" and data.isascii():
        return data
    try:
        return data.decode(encoding, "replace").removeprefix("\ufeff").encode(errors="replace")
    except (LookupError, ValueError) as error:
        raise DataError(f"There is no encoding named {encoding!r}.") from error
