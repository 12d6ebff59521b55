"""A chart as Vega draws it, read the way a person does: by its axes, its legend and its labels."""

import json
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import vl_convert


class Mark(NamedTuple):
    kind: str  # rect, symbol, line, rule or text
    role: str
    x: float  # In pixels, as are the next three.
    y: float
    x2: float
    y2: float
    colour: str | None
    text: str | None
    axis: str | None  # The side of the axis that it belongs to.
    style: dict


class Drawing:
    def __init__(self, spec, rows):
        spec = json.loads(json.dumps(spec).replace("windowSize()[0]", "1366"))
        spec |= {"data": {"name": "source", "values": rows}, "width": 600, "height": 400}
        self.everything = list(flatten(vl_convert.vegalite_to_scenegraph(spec)["scenegraph"]))

    @classmethod
    def of(cls, chart):
        marks = chart.marks if isinstance(chart.marks, pa.Table) else pa.Table.from_pandas(chart.marks)
        return cls(chart.spec, marks.to_pylist())

    def marks(self, kind, **style):
        drawn = [mark for mark in self.everything if mark.role == "mark" and mark.kind == kind]
        return [mark for mark in drawn if style.items() <= mark.style.items()]

    def labels(self, direction):
        """The pixel of each label along the "x" or the "y" axis."""
        return {mark.text: getattr(mark, direction) for mark in self._on_axis(direction, "axis-label")}

    def title(self, direction):
        return next(mark.text.strip() for mark in self._on_axis(direction, "axis-title"))

    def _on_axis(self, direction, role):
        sides = ("top", "bottom") if direction == "x" else ("left", "right")
        return [mark for mark in self.everything if mark.role == role and mark.axis in sides]

    def nearest_label(self, direction, pixel):
        labels = self.labels(direction)
        return min(labels, key=lambda label: abs(labels[label] - pixel))

    def value(self, direction, pixel, log=False):
        labels = {text: place for text, place in self.labels(direction).items() if text}
        values = [number(text) for text in labels]
        line = np.polyfit(list(labels.values()), np.log(values) if log else values, 1)
        return float(np.exp(np.polyval(line, pixel)) if log else np.polyval(line, pixel))

    def points(self, marks, log_x=False):
        return [(self.value("x", mark.x, log_x), self.value("y", mark.y)) for mark in marks]

    @property
    def legend(self):
        names = [mark.text for mark in self.everything if mark.role == "legend-label"]
        colours = [mark.colour for mark in self.everything if mark.role == "legend-symbol"]
        return dict(zip(names, colours, strict=True))


def number(text):
    plain = text.replace("−", "-").replace(",", "")
    return float(plain[:-1]) / 100 if plain.endswith("%") else float(plain)


def flatten(group, left=0.0, top=0.0, axis=None):
    for item in group.get("items", []):
        x, y = left + (item.get("x") or 0), top + (item.get("y") or 0)
        if group["marktype"] == "group":
            side = item["orient"] if group["role"] == "axis" else axis
            for child in item.get("items", []):
                yield from flatten(child, x, y, side)
            continue
        x2 = x + item["width"] if "width" in item else left + item.get("x2", x - left)
        y2 = y + item["height"] if "height" in item else top + item.get("y2", y - top)
        colour = item.get("fill") if item.get("fill") not in (None, "transparent") else item.get("stroke")
        yield Mark(group["marktype"], group["role"], x, y, x2, y2, colour, item.get("text"), axis, item)
