import io
import multiprocessing
import os
import subprocess
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import pandas as pd
import pytest

from explorer.core import GrowError, grow
from explorer.data import Choices, DataError, read_table
from explorer.workspace import (
    answers,
    curves,
    downloads,
    files,
    packs,
    predicting,
    stability,
    tables,
    training,
    trials,
    workers,
)
from explorer.workspace.results import progress_shown_by
from explorer.workspace.session import Session
from tests.helpers import ROOT, sample
from tests.workspace import jobs
from tests.workspace.uploads import open_file


@pytest.fixture(autouse=True)
def two_visitors(monkeypatch):
    monkeypatch.setattr(workers, "visitors", {"one", "another"})


@pytest.fixture
def sent(monkeypatch):
    """The names of the jobs that workers are given. Every job counts as long."""
    names, do = [], workers._Worker.do
    monkeypatch.setattr(
        workers._Worker, "do", lambda self, job: names.append(job.func.__name__) or do(self, job)
    )
    monkeypatch.setattr(training, "LONG_JOB", 0)
    monkeypatch.setattr(files, "LARGE_WORKBOOK", 0)
    monkeypatch.setattr(downloads, "FEW_STEPS", 0)
    return names


def heard_by(hear):
    @contextmanager
    def indicator(label):
        yield partial(hear, label)

    return progress_shown_by(indicator)


def processes():
    return {process.pid: process for process in multiprocessing.active_children()}


def eventually(is_so):
    for _ in range(3000):
        if is_so():
            return True
        time.sleep(0.01)
    return False


def workbook(**sheets):
    with pd.ExcelWriter(file := io.BytesIO()) as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return file.getvalue()


def test_only_a_long_job_beside_another_visitor_leaves_the_process():
    assert workers.run(os.getpid) != os.getpid()
    assert workers.run(os.getpid, is_long=False) == os.getpid()
    workers.visitors.remove("another")
    assert workers.run(os.getpid) == os.getpid()


def test_a_small_table_and_the_public_api_start_no_worker(monkeypatch):
    monkeypatch.setattr(workers._Worker, "do", lambda *_: pytest.fail("A worker was given a job."))
    session = Session()
    assert trials.estimate(session.grown(), trials.usual_trial(session.table)).outcome.rows == 14
    monkeypatch.setattr(files, "LARGE_WORKBOOK", 0)
    monkeypatch.setattr(training, "LONG_JOB", 0)
    assert grow(read_table(workbook(tennis=sample("tennis"))).frame, "play").leaves == 5


@pytest.mark.skipif(not hasattr(os, "nice"), reason="Windows has no niceness.")
def test_a_worker_has_the_lowest_priority():
    assert workers.run(partial(os.nice, 0)) >= 19


def test_progress_is_heard_under_its_labels():
    heard = []
    with heard_by(lambda label, done: heard.append((label, done))):
        workers.run(jobs.in_two_parts)
    assert heard[-4:] == [("First", 0), ("First", 0.5), ("Second", 0), ("Second", 1)]


def test_an_error_keeps_its_kind_and_message():
    with pytest.raises(GrowError, match=r"^There is no column called golf\. The columns are outlook"):
        workers.run(partial(grow, sample("tennis"), "golf"))


def test_a_death_is_told_plainly_and_the_next_job_works():
    with pytest.raises(GrowError, match="The server could not finish this") as caught:
        workers.run(partial(os._exit, 1))
    assert isinstance(caught.value, DataError)
    assert workers.run(partial(abs, -2)) == 2


def test_a_worker_that_died_while_idle_is_passed_over():
    pid = workers.run(os.getpid)
    processes()[pid].kill()
    assert eventually(lambda: pid not in processes())
    assert workers.run(os.getpid) != pid


def test_a_long_job_does_not_queue_a_short_one(tmp_path):
    has_begun = threading.Event()

    def long_job():
        with heard_by(lambda label, done: done and has_begun.set()):
            return workers.run(partial(jobs.until, tmp_path / "go"))

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(long_job)
        assert has_begun.wait(60)
        workers.run((tmp_path / "go").touch)
        assert waiting.result() == "released"


def test_a_job_stops_when_its_visitor_moves_on(tmp_path):
    def move_on(label, pid):
        if pid:
            raise InterruptedError(pid)  # As Streamlit stops a run at its next drawing.

    with pytest.raises(InterruptedError) as caught, heard_by(move_on):
        workers.run(partial(jobs.until, tmp_path / "never"))
    assert eventually(lambda: caught.value.args[0] not in processes())
    assert workers.run(partial(abs, -2)) == 2


def test_a_worker_keeps_nothing_of_a_table():
    pid = workers.run(os.getpid)
    assert "salary" in workers.run(partial(jobs.leave_in_a_cycle, pd.DataFrame({"salary": [1]})))
    assert workers.run(jobs.columns_in_memory) == []
    assert workers.run(os.getpid) == pid


def test_an_idle_worker_ends(monkeypatch):
    monkeypatch.setattr(workers, "IDLE_SECONDS", 0)
    pid = workers.run(os.getpid)
    assert eventually(lambda: pid not in processes())


SERVER = """
import functools, sys, time, types
from explorer.workspace import workers
sys.modules["__main__"] = script = types.ModuleType("__main__")  # As Streamlit does.
script.__file__ = "app.py"
workers.visitors |= {"one", "another"}
print(workers.run(functools.partial(eval, "'streamlit' in __import__('sys').modules")), flush=True)
time.sleep(600)
"""


def test_a_worker_does_not_run_the_page_and_ends_with_a_killed_server():
    with subprocess.Popen([sys.executable, "-c", SERVER], cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout.readline().strip() == b"False"
        finally:
            server.kill()
        # The worker shares the server's output, so that ends only once both have.
        assert server.communicate(timeout=60)[0] == b""


def test_a_worker_reads_each_sheet_of_a_workbook(sent):
    session = Session()
    open_file(session, "book.xlsx", workbook(first=sample("iris"), second=sample("tennis")))
    assert session.table.frame.shape == (150, 5)
    tables.open_sheet(session, "second")
    assert session.table.frame.shape == (14, 5)
    assert len(files.read_like(workbook(more=sample("tennis")[:3]), session.table, Choices()).frame) == 3
    open_file(session, "broken.xlsx", workbook(first=sample("iris"))[:-200])
    assert session.problem.startswith("broken.xlsx was not used.")
    assert "damaged" in session.problem
    assert sent == ["read_grid"] * 4


def everything_about(algorithm, size):
    session = Session()
    tables.pick(session, "penguins")
    session.change(algorithm=algorithm)
    session.choose_size(size)
    grown, trial = session.grown(), trials.Trial("folds", 3, 0)
    results = [repr(grown.tree), trials.estimate(grown, trial).predictions.to_dict()]
    results.append(trials.estimate(grown, trials.Trial("file", 0, 0, session.table)).outcome.error)
    results += [curve(grown, trial).points for curve in (curves.by_leaves, curves.by_depth, curves.by_rows)]
    results += [stability.tops(grown, 3, 0, session.style(grown.tree)).roots]
    results += [
        stability.errors_of_the_vote(grown, trial, 3),
        grown.pruned.decisions(session.style(grown.tree)),
    ]
    for download in downloads.offer(session).files:
        content = downloads.build_file(grown.tree, download)
        is_zip = download.file_name.endswith(".zip")  # It holds the time.
        results.append(zipfile.ZipFile(io.BytesIO(content)).read("tree.svg") if is_zip else content)
    return results


@pytest.mark.parametrize(("algorithm", "size"), [("cart", "best"), ("c45", "full"), ("id3", "reduced_error")])
def test_workers_give_what_the_server_would(sent, algorithm, size):
    from_workers = everything_about(algorithm, size)
    assert {"pruning_path", "_estimate", "_by_rows", "_errors_of_the_vote", "to_slides"} <= set(sent)
    workers.visitors.clear()
    assert from_workers == everything_about(algorithm, size)


def test_a_worker_makes_a_pack_of_exercises(sent):
    session = Session()
    session.change_part("pack", students=1)
    assert "sheet-01.html" in zipfile.ZipFile(io.BytesIO(packs.make(session).content)).namelist()
    assert sent == ["_exercises"]


def test_a_worker_writes_many_predictions(sent, monkeypatch):
    monkeypatch.setattr(answers, "LONG_FILE", 0)
    table = read_table(b"x;y\n1,5;no\n2,5;yes\n")
    rows = predicting.as_download(grow(table.frame, "y"), table).decode().replace('"', "").splitlines()
    assert (rows[1:], sent) == (["1,5;no;no;1;0", "2,5;yes;yes;0;1"], ["csv_bytes"])
