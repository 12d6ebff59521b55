"""Downloads from a real server on loopback, by visitors who speak Streamlit's protocol."""

import asyncio
import random
import sys

import pytest

from tests.browser.harness import serve
from tests.server.visitor import fetch, visit

VISITOR_COUNT = 30
COMMANDS = {
    "tree-explorer": [sys.executable, "-c", "from explorer.ui.launch import main; main()"],
    "streamlit run": [sys.executable, "-m", "streamlit", "run", "app.py"],
}


@pytest.fixture(scope="module")
def address():
    with serve(COMMANDS["streamlit run"]) as (address, _):
        yield address


def make_table(visitor_index):
    """2 MB, written as a download is. Two visitors' tables differ in one row, a quarter of the way down."""
    notes = [f"{random.Random(index % 4).getrandbits(4000):01000x}" for index in range(2_000)]
    notes[500] = f"visitor {visitor_index:02}".ljust(1_000, "x")
    lines = [f'"{note}","{"ab"[index % 2]}"\n' for index, note in enumerate(notes)]
    return ('\ufeff"note","class"\n' + "".join(lines)).encode()


async def click_until(address, is_done):
    click_count = 0
    async with visit(address, "entropy", "") as visitor:
        while not is_done.is_set():
            await visitor.run()
            click_count += 1
            await asyncio.sleep(0.2)
    return click_count


def test_thirty_visitors_each_download_their_own_table_while_others_click(address):
    async def download_own_table(index, barrier):
        async with visit(address, "data", "tabs.data_tab=columns") as visitor:
            await visitor.upload("mine.csv", make_table(index))
            url = await visitor.request_download("Download CSV")
            await barrier.wait()  # All thirty files are on the server at once.
            return (await fetch(url)).content == make_table(index)

    async def run_class():
        barrier, is_done = asyncio.Barrier(VISITOR_COUNT), asyncio.Event()
        clickers = asyncio.gather(*(click_until(address, is_done) for _ in range(2)))
        results = await asyncio.gather(
            *(download_own_table(index, barrier) for index in range(VISITOR_COUNT))
        )
        is_done.set()
        return results, await clickers

    results, click_counts = asyncio.run(run_class())
    assert results == [True] * VISITOR_COUNT
    assert min(click_counts) >= 2


def test_download_survives_other_visitors_runs_and_is_served_once(address):
    async def fetch_twice():
        async with visit(address, "data", "") as visitor, visit(address, "data", "") as other:
            url = await visitor.request_download("Download CSV")
            for _ in range(3):
                await other.run()
            return await fetch(url), await fetch(url)

    first, second = asyncio.run(fetch_twice())
    assert (first.status_code, first.text.count("\n"), second.status_code) == (200, 15, 404)
    assert first.headers["Cache-Control"] == "no-store"


def test_download_is_gone_when_its_visitor_is(address):
    async def fetch_after_leaving():
        async with visit(address, "data", "") as visitor:
            url = await visitor.request_download("Download CSV")
        async with visit(address, "entropy", ""):  # By its first reply, the server has seen the other leave.
            return await fetch(url)

    assert asyncio.run(fetch_after_leaving()).status_code == 404


def test_download_under_the_command_with_a_base_path():
    async def download(address):
        async with visit(f"{address}/trees", "data", "") as visitor:
            url = await visitor.request_download("Download CSV")
            return await fetch(address + url.removeprefix(f"{address}/trees/"))

    with serve(COMMANDS["tree-explorer"], baseUrlPath="trees") as (address, _):
        response = asyncio.run(download(address))
    assert (response.url.startswith(f"{address}/trees/downloads/"), response.text.count("\n")) == (True, 15)
