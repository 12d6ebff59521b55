"""Where each box goes. Graphviz lays the tree out, and a level that comes out too wide is then closed up."""

import threading
from dataclasses import dataclass

import pygraphviz

from .boxes import Box
from .fitting import GAP, MARGIN, RIBBON_HEIGHT, Pane, Plan, label_height, least_height, level_width

POINTS = 72  # To Graphviz's inch.
ROOMY_GAP = 16
MOST_STRETCH = 22  # Added to each ribbon's height where the pane has room.

_GRAPHVIZ = threading.Lock()  # The library keeps global state.


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    places: dict[Box, tuple[float, float]]  # The middle of each box's top edge.


def lay_out(plan: Plan, pane: Pane) -> Layout:
    levels, room = plan.tiers, pane.width - 2 * MARGIN
    middles = _graphviz_middles(plan, levels)
    left = min(middles[box] - box.room / 2 for box in middles)
    natural = max(middles[box] + box.room / 2 for box in middles) - left
    width = max(min(natural, room), *map(level_width, levels))
    stretch = min(max(pane.height - least_height(levels), 0) / max(len(levels) - 1, 1), MOST_STRETCH)

    places, top = {}, float(MARGIN)
    for depth, level in enumerate(levels):
        if depth:
            top += RIBBON_HEIGHT + stretch + label_height(level)
        wanted = [(middles[box] - left) * width / natural for box in level]
        for box, middle in zip(level, _without_overlap(level, wanted, width), strict=True):
            places[box] = MARGIN + middle, top
        top += max(box.height for box in level)
    return Layout(width + 2 * MARGIN, top + MARGIN, places)


def _graphviz_middles(plan: Plan, levels: list[list[Box]]) -> dict[Box, float]:
    numbers = {box: number for number, box in enumerate(box for level in levels for box in level)}
    lines = [f"digraph {{ ordering=out; splines=none; nodesep={ROOMY_GAP / POINTS};"]
    lines.append('node [shape=box, fixedsize=true, label=""];')
    for box, number in numbers.items():
        lines.append(f"{number} [width={box.room / POINTS:.4f}];")
    for box, number in numbers.items():
        lines += [f"{number} -> {numbers[child]};" for child in plan.children(box)]
    with _GRAPHVIZ:
        graph = pygraphviz.AGraph(string="\n".join([*lines, "}"]))
        try:
            printed = graph.draw(format="plain", prog="dot").decode()
        finally:
            graph.close()
    fields = [line.split() for line in printed.splitlines() if line.startswith("node ")]
    middles = {int(name): float(x) * POINTS for _, name, x, *_ in fields}
    return {box: middles[number] for box, number in numbers.items()}


def _without_overlap(level: list[Box], wanted: list[float], width: float) -> list[float]:
    """Push overlapping neighbours apart, equally both ways, and keep them all within the width."""
    offsets, edge = [], 0.0  # Each middle, were the boxes packed against the left edge.
    for box in level:
        offsets.append(edge + box.room / 2)
        edge += box.room + GAP
    # Boxes do not overlap if their shifts from those places never fall. Average each run in which they would.
    runs: list[list[float]] = []
    for middle, offset in zip(wanted, offsets, strict=True):
        runs.append([middle - offset])
        while len(runs) > 1 and _mean(runs[-2]) > _mean(runs[-1]):
            last = runs.pop()
            runs[-1] += last
    spare = width - level_width(level)
    shifts = [min(max(_mean(run), 0), spare) for run in runs for _ in run]
    return [offset + shift for offset, shift in zip(offsets, shifts, strict=True)]


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)
