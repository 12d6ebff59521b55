"""A class of 30 on one server on loopback, by itself and while others give the server long jobs."""

import asyncio
import io
import itertools
import random
import statistics
import time

from tests.benchmarks.tables import make_table
from tests.benchmarks.timing import row
from tests.browser.harness import serve
from tests.server.visitor import visit

VISITORS, CLICKS, PAUSE = 30, 8, 2
DOWNLOADERS = 3


async def clicking(address, pause, seed, class_is_in):
    """Steps through the Titanic sample, and returns each wait in milliseconds."""
    offset, waits = pause * random.Random(seed).random(), []
    await asyncio.sleep(offset)
    async with visit(address) as visitor:
        await class_is_in.wait()
        due = time.perf_counter() + offset
        for click in range(CLICKS):
            await asyncio.sleep(due + click * pause - time.perf_counter())
            start = time.perf_counter()
            await visitor.step()
            waits.append((time.perf_counter() - start) * 1000)
    return waits


async def downloading(visitor):
    await visitor.open_downloads()
    for label in itertools.cycle(["SVG", "slides", "page that steps", "Worked solution"]):
        yield
        await visitor.download(label)


def uploading(workbook):
    async def uploads(visitor):
        while True:
            yield
            await visitor.upload("large.xlsx", workbook)
            assert visitor.sees("100,000 rows")

    return uploads


def cross_validating(table):
    async def cross_validations(visitor):
        await visitor.upload("large.csv", table)
        visitor.page = "test"
        await visitor.run()
        [methods] = visitor.elements("button_group")[-1:]
        yield
        await visitor.run(id=methods.id, string_array_value={"data": ["Cross-validation"]})
        for seed in itertools.count(2):
            assert visitor.sees("one of 10 trees")
            yield
            [box] = [box for box in visitor.elements("number_input") if box.label == "Shuffle number"]
            await visitor.run(id=box.id, double_value=seed)

    return cross_validations


async def working(address, jobs, class_is_in, class_is_done):
    """Does one job after another for as long as the class clicks, and returns each one's seconds.

    `jobs` yields once it is ready, and again after each job.
    """
    async with visit(address) as visitor:
        next_job, times = jobs(visitor), []
        await anext(next_job)
        await class_is_in.wait()
        while not times or not class_is_done.is_set():
            start = time.perf_counter()
            await anext(next_job)
            times.append(time.perf_counter() - start)
    return times


async def lesson(address, visitors, pause, others=()):
    """The class's waits, and the times of the others' jobs."""
    is_in, is_done = asyncio.Barrier(visitors + len(others)), asyncio.Event()
    async with asyncio.TaskGroup() as group:
        busy = [group.create_task(working(address, jobs, is_in, is_done)) for jobs in others]
        waits = await asyncio.gather(*(clicking(address, pause, seed, is_in) for seed in range(visitors)))
        is_done.set()
    return list(itertools.chain(*waits)), [task.result() for task in busy]


def loads(table, workbook):
    each = {
        "Downloads": [downloading] * DOWNLOADERS,
        "A workbook of 100,000 rows": [uploading(workbook)],
        "Cross-validating 100,000 rows": [cross_validating(table)],
    }
    return {"Nothing": [], **each, "All three": list(itertools.chain(*each.values()))}


def measure(address, named_loads):
    asyncio.run(lesson(address, 1, 0))
    alone = statistics.median(wait for _ in range(2) for wait in asyncio.run(lesson(address, 1, 0.3))[0])
    print(f"One visitor's median wait is {alone:.0f} ms.")
    row("30 visitors, beside", "Median, ms", "p95, ms", "p95 over one visitor's median", "Others' jobs, s")
    for name, others in named_loads.items():
        waits, times = asyncio.run(lesson(address, VISITORS, PAUSE, others))
        median, p95 = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
        means = ", ".join(f"{statistics.mean(each):.1f}" for each in times)
        row(name, f"{median:,.0f}", f"{p95:,.0f}", p95 / alone, means)


def server():
    frame = make_table(kind="mixed")
    frame.to_excel(workbook := io.BytesIO(), index=False)
    with serve() as (address, _):
        measure(address, loads(frame.to_csv(index=False).encode(), workbook.getvalue()))
