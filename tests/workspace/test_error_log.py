import logging
import os
from functools import partial

import pyarrow as pa
import pytest

from explorer import data
from explorer.workspace import workers
from tests.ui.driver import App

PRIVATE_TABLE = b"diagnosis,y\nmeasles,a\nmumps,b\n"


@pytest.mark.parametrize(
    ("error_type", "expected_message"),
    [
        (MemoryError, "ran out of memory"),
        (pa.ArrowMemoryError, "ran out of memory"),
        (KeyError, "reader failed"),
    ],
)
def test_reader_failure_is_explained_and_logged_without_data(
    monkeypatch, caplog, error_type, expected_message
):
    def fail_to_read(content, *_, **__):
        raise error_type(content.decode())

    app = App()
    monkeypatch.setattr(data, "read_table", fail_to_read)
    assert expected_message in app.upload(PRIVATE_TABLE, "clinic.csv").text
    [record] = [record for record in caplog.records if record.name == "explorer"]
    assert (record.levelno, error_type.__name__ in record.message) == (logging.ERROR, True)
    assert "fail_to_read" in caplog.text
    assert not any(word in caplog.text for word in ("measles", "diagnosis", "clinic"))


def test_damaged_workbook_is_logged_as_a_warning(caplog):
    assert "damaged" in App().upload(b"PK\x03\x04" + bytes(200), "clinic.xlsx").text
    assert [record.levelno for record in caplog.records if record.name == "explorer"] == [logging.WARNING]


def test_running_out_of_memory_while_growing_is_explained(monkeypatch):
    def fail_to_grow(*_, **__):
        raise MemoryError

    monkeypatch.setattr("explorer.workspace.recipe.grow", fail_to_grow)
    assert "ran out of memory" in App().text


def test_worker_crash_is_logged(monkeypatch, caplog):
    monkeypatch.setattr(workers, "visitors", {"first", "second"})
    with pytest.raises(workers.WorkerStopped):
        workers.run(partial(os._exit, 1))
    assert "A worker process ended during a job" in caplog.text
