"""A slow, plain statement of the rules, on lists of dictionaries. It shares no code with the product."""

import math
from collections import Counter
from itertools import combinations, pairwise


def records(frame):
    return [
        {key: None if value != value else value for key, value in row.items()}
        for row in frame.to_dict("records")
    ]


def impurity(rows, criterion):
    targets = [row["y"] for row in rows]
    if criterion == "variance":
        mean = sum(targets) / len(targets)
        return sum((value - mean) ** 2 for value in targets) / len(targets)
    shares = [count / len(targets) for count in Counter(targets).values()]
    if criterion == "gini":
        return 1 - sum(p * p for p in shares)
    return 1 - max(shares) if criterion == "error" else -sum(p * math.log2(p) for p in shares)


def partitions(rows, attribute, binary):
    """Every way to split on an attribute, lowest threshold first."""
    missing = [row for row in rows if row[attribute] is None]
    known = [row for row in rows if row[attribute] is not None]
    values = sorted({row[attribute] for row in known})
    if known and missing and (binary or not isinstance(values[0], str)):
        yield [known, missing]
    if values and isinstance(values[0], str):
        if not binary:
            yield [[row for row in known if row[attribute] == value] for value in values] + [missing]
            return
        lefts = [set(group) for size in range(1, len(values)) for group in combinations(values, size)]
    else:
        lefts = [{value for value in values if value <= low} for low, _ in pairwise(values)]
    for group in lefts:
        left = [row for row in known if row[attribute] in group]
        right = [row for row in known if row[attribute] not in group]
        yield from [[left, right + missing], [left + missing, right]] if binary else [[left, right, missing]]


def gain(rows, parts, criterion):
    return impurity(rows, criterion) - sum(
        len(part) / len(rows) * impurity(part, criterion) for part in parts
    )


def best_score(rows, attribute, criterion, binary, min_leaf=0):
    """None if the attribute cannot split the rows."""
    options = [[part for part in parts if part] for parts in partitions(rows, attribute, binary)]
    options = [parts for parts in options if len(parts) > 1 and min(map(len, parts)) >= min_leaf]
    if not options:
        return None
    top = max(gain(rows, parts, criterion) for parts in options)
    if criterion != "gain_ratio":
        return top
    parts = next(parts for parts in options if gain(rows, parts, criterion) > top - 1e-10)
    return top / -sum(len(part) / len(rows) * math.log2(len(part) / len(rows)) for part in parts)


def takes(node, index, cell):
    """Whether a cell takes a branch of a node of to_dict()."""
    branch = node["branches"][index]
    if cell is None:
        return branch["op"] == "missing" or node.get("missing_branch") == index
    if branch["op"] in ("<=", ">"):
        return (cell <= node["threshold"]) == (branch["op"] == "<=")
    return branch["op"] == "known" or cell in branch.get("values", [branch.get("value")])


def route(node, rows):
    """Each node of to_dict() that holds rows, with those rows, in order of depth."""
    waiting = [(node, rows)]
    for node, rows in waiting:
        for index, branch in enumerate(node.get("branches", [])):
            if below := [row for row in rows if takes(node, index, row[node["attribute"]])]:
                waiting.append((branch["node"], below))
    return waiting
