"""Log failures for whoever hosts the server, without any of a visitor's data."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from explorer.data import DataError

OUT_OF_MEMORY_MESSAGE = "The server ran out of memory. Try again later, or use fewer rows or columns."
READER_FAILURE_MESSAGE = "The reader failed on this file. Save the table as CSV, and upload that."

logger = logging.getLogger("explorer")


def log_failure(event: str, error: BaseException, level: int = logging.ERROR) -> None:
    """Log the type and stack of `error` and of its cause. Their messages may quote cells, so are left out."""
    lines = [event]
    for each in filter(None, [error, error.__cause__]):
        lines += [type(each).__name__, "".join(traceback.format_tb(each.__traceback__)).rstrip()]
    logger.log(level, "%s", "\n".join(filter(None, lines)))


@contextmanager
def handle_reader_errors() -> Iterator[None]:
    """Log any failure to read a table, and raise it as a DataError."""
    try:
        yield
    except DataError as error:
        # A refusal with no underlying cause is the reader's normal answer to a file that is not a table.
        log_failure("The reader refused a file.", error, logging.WARNING if error.__cause__ else logging.INFO)
        raise
    except MemoryError as error:
        log_failure("The reader ran out of memory.", error)
        raise DataError(OUT_OF_MEMORY_MESSAGE) from None
    except Exception as error:
        log_failure("The reader failed.", error)
        raise DataError(READER_FAILURE_MESSAGE) from None
