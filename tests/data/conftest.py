import io

import openpyxl
import pandas as pd
import pytest

from tests.helpers import SAMPLES


@pytest.fixture
def sample_text():
    return lambda name: (SAMPLES / f"{name}.csv").read_text(encoding="utf-8")


@pytest.fixture
def values():
    """A frame as plain lists, with None for missing, so that dtypes do not hide a difference."""
    return lambda frame: {name: [None if pd.isna(v) else v for v in cells] for name, cells in frame.items()}


@pytest.fixture
def expected(values):
    """A clean sample as pandas reads it."""

    def read(name):
        frame = pd.read_csv(
            SAMPLES / f"{name}.csv", dtype={"windy": str}, keep_default_na=False, na_values=""
        )
        return values(frame)

    return read


@pytest.fixture
def workbook():
    def save(sheets, prepare=lambda book: None):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        prepare(book)
        stream = io.BytesIO()
        book.save(stream)
        return stream.getvalue()

    return save
