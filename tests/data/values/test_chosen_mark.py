"""The user's own decimal mark has the last word on numbers that read both ways."""

import numpy as np
import pyarrow as pa
import pytest

from explorer.data.precedent import ColumnPrecedent
from explorer.data.values.columns import read_column
from explorer.data.values.options import ColumnOptions

COMMA_BEFORE = ColumnPrecedent("number", decimal_mark="comma", settled_signs=".,")


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["1,250", "980"], {"chosen_mark": "comma"}, [1.25, 980]),
        (["1.250", "980"], {"chosen_mark": "comma"}, [1250, 980]),
        (["1.250", "2.5"], {"chosen_mark": "comma"}, [1250, 2.5]),
        (["$1,250", "$3"], {"chosen_mark": "comma"}, [1.25, 3]),
        (["1,250", "2,5"], {"chosen_mark": "point"}, [1250, 2.5]),
        (["1.250", "980"], {"chosen_mark": "point", "file_mark": "comma"}, [1.25, 980]),
        (["1,250", "980"], {"chosen_mark": "point", "precedent": COMMA_BEFORE}, [1250, 980]),
    ],
)
def test_a_chosen_mark_beats_every_clue(cells, options, expected):
    column = read_column(pa.chunked_array([cells]), np.array([2, 3]), ColumnOptions("x", **options))
    assert column.values.tolist() == expected
    assert "decimal mark:x" not in [change.key for change in column.log.changes]
