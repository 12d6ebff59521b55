"""The server's memory after a visitor with a large table has left, and under repeated uploads."""

import asyncio
import time

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.tables import make_table
from tests.browser.harness import CHROMIUM, QUIET, serve, upload, wait_until_idle
from tests.server.visitor import visit


def leaving():
    visits()
    uploads()
    interrupted_upload()


def visits(count=3):
    """The server waits 5 s for a visitor here, rather than its usual two minutes."""
    with serve(disconnectedSessionTTL=5) as (address, process), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        for seed in range(count):
            page = browser.new_page()
            page.goto(address)
            page.wait_for_selector(".node")
            before = _megabytes(process)
            content = make_table(200_000, kind="mixed", seed=seed).to_csv(index=False).encode()
            upload(page, content)
            page.get_by_text("from 200,000 rows").wait_for(timeout=120_000)
            wait_until_idle(page)
            start = time.perf_counter()
            page.reload()
            page.get_by_text("from 200,000 rows").wait_for(timeout=120_000)
            seconds, during = time.perf_counter() - start, _megabytes(process)
            page.close()
            time.sleep(10)
            print(f"A visitor with {len(content) / 1e6:.0f} MB: a reload takes {seconds:.1f} s. ", end="")
            print(f"The server holds {before} MB before, {during} during and {_megabytes(process)} after.")


def uploads():
    with serve() as (address, process):
        memory = asyncio.run(_memory_after_each_upload(address, process))
    print(f"Server memory after each of 12 uploads of 19 MB: {memory} MB")


async def _memory_after_each_upload(address, process):
    memory = []
    async with visit(address) as visitor:
        for seed in range(12):
            table = make_table(100_000 + seed, kind="mixed", seed=seed)
            await visitor.upload("mine.csv", table.to_csv(index=False).encode())
            assert visitor.sees(f"{100_000 + seed:,} rows")
            memory.append(_megabytes(process))
    return memory


def interrupted_upload(row_count=5_000_000):
    """The visitor disconnects while the server is reading their table."""

    async def upload_and_leave(address, process):
        async with visit(address) as visitor:
            before = _megabytes(process)
            task = asyncio.create_task(visitor.upload("mine.csv", content))
            while _megabytes(process) < before + 4 * len(content) / 1e6:
                await asyncio.sleep(0.05)
            assert task.cancel(), "The upload ended before the visitor could leave."
        return before

    content = make_table(row_count // 50, kind="mixed").iloc[:, -6:].round(3).to_csv(index=False).encode()
    header, _, rows = content.partition(b"\n")
    content = header + b"\n" + rows * 50
    with serve(disconnectedSessionTTL=30) as (address, process):
        before = asyncio.run(upload_and_leave(address, process))
        time.sleep(40)
        print(f"Left a {len(content) / 1e6:.0f} MB upload: {before} MB, then {_megabytes(process)} MB.")


def _megabytes(process):
    """Of the server and any workers."""
    server = psutil.Process(process.pid)
    return round(sum(each.memory_info().rss for each in [server, *server.children()]) / 1e6)
