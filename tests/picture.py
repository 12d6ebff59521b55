"""A tree's SVG, read back as the shapes and words that a person sees."""

import re
import xml.etree.ElementTree as ET
from dataclasses import dataclass


@dataclass
class DrawnNode:
    parent: str
    label: str
    title: str
    caption: str
    about: str
    face: ET.Element
    stripes: list[tuple[str, float, float]]  # Each one's colour, and its width at the top and at the bottom.

    @property
    def words(self):
        return self.label, self.title, self.caption

    def marks(self, body):
        return [mark for group in with_class(self.face, body) for mark in group]


def with_class(root, name):
    return [element for element in root.iter() if name in element.get("class", "").split()]


def words_in(element):
    return " ".join(text.text for text in element.iterfind(".//{*}text"))


def stripe_of(path):
    """Down one side, across the bottom, and up the other side."""
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", path.get("d"))]
    top_left, bottom_left, bottom_right, top_right = numbers[0], numbers[6], numbers[9], numbers[-2]
    return path.get("fill"), top_right - top_left, bottom_right - bottom_left


def read_picture(svg, waiting=()):
    """Each node by its id. Those below a waiting node are not on show."""
    root, waiting, nodes = ET.fromstring(svg.strip()), set(map(str, waiting)), {}
    edges = {edge.get("id")[1:]: edge for edge in with_class(root, "edge")}
    for node in with_class(root, "node"):
        index, parent = node.get("id")[1:], node.get("data-parent")
        if parent and (parent in waiting or parent not in nodes):
            continue
        faces = with_class(node, "after") + with_class(node, "before")
        face = faces[-1] if index in waiting else faces[0]
        nodes[index] = DrawnNode(
            parent,
            " ".join(map(words_in, with_class(node, "label"))),
            " ".join(text.text for text in with_class(face, "title")),
            " ".join(text.text for text in with_class(face, "caption")),
            f"{node.get('data-about')} {face.get('data-says')}",
            face,
            [stripe_of(path) for path in with_class(edges[index], "stripe")] if parent else [],
        )
    return nodes
