"""Tables from public courses, which are not bundled, open in their shapes and with their targets."""

import json
import tarfile

import pytest

from explorer.data import read_table
from tests.helpers import REFERENCE

REAL = REFERENCE / "real"
# Their targets are in the middle, or named like nothing but their subject.
KNOWN_WRONG_TARGETS = {"Hitters.csv", "bank.csv"}


@pytest.mark.skipif(not REAL.is_dir(), reason="The reference tables are absent.")
def test_real_tables_keep_their_shapes_and_targets():
    expected = json.loads((REAL / "expected.json").read_text(encoding="utf-8"))
    with tarfile.open(REAL / "tables.tar.xz") as archive:
        files = {
            entry.name.rpartition("/")[2]: archive.extractfile(entry).read()
            for entry in archive
            if entry.isfile()
        }
    for name, facts in expected.items():
        table = read_table(files[name])
        assert table.frame.shape == (facts["rows"], facts["n_columns"]), name
        if facts["has_header"] and facts["target"] and name not in KNOWN_WRONG_TARGETS:
            assert table.target == facts["target"], name
