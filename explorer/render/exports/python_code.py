"""A tree as a standalone Python module. Users' text enters it only through repr()."""

from collections.abc import Iterator

from explorer.core import Condition, KnownOrMissing, Node, Threshold, Tree
from explorer.core.bounds import joined
from explorer.core.tree.facts import class_shares, divides_any_missing_rows, has_both_sides, voting_rule
from explorer.core.tree.nested import check_listing

from .python_scales import format_operand, generate_declarations, generate_readers, get_reader_name

_HEADER = '''"""A decision tree. Call predict(row) with a dict from column name to value.

A value that is absent, None, NaN or "" is missing. Classes are returned as text.
Values are not cleaned: give numbers as 1234.5, and categories spelled as they are below.
"""
'''

_READERS = """

def number(row, column):
    value = row.get(column)
    if str(value) in ("", "<NA>") or value is None or value != value:
        return None
    return int(value) if str(value).removeprefix("-").isdecimal() else float(value)


def category(row, column):
    value = row.get(column)
    if str(value) in ("", "<NA>") or value is None or value != value:
        return None
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)"""

_MIX_MEANS = '''

def mix(*parts):
    """A row with a missing value goes down every branch, in proportion to the training rows."""
    return sum(rows * answer for rows, answer in parts) / sum(rows for rows, _ in parts)'''

_MIX_SHARES = '''

def mix(*parts):
    """A row with a missing value goes down every branch, in proportion to the training rows."""
    total = sum(rows for rows, _ in parts)
    return {name: sum(rows * shares.get(name, 0) for rows, shares in parts) / total for name in CLASSES}'''


def to_python(tree: Tree) -> str:
    """One function for each question, so that no tree is too deep to indent."""
    check_listing(tree, empty=False)
    return joined(f"{line}\n" for line in _Module(tree).lines())


class _Module:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.divides = divides_any_missing_rows(tree)
        self.by_shares = self.divides and not tree.regression

    def lines(self) -> Iterator[str]:
        tree = self.tree
        scales = {column.name: column.scale for column in map(tree.column, tree.attributes) if column.scale}
        yield _HEADER
        yield from generate_declarations(scales)
        if tree.depth > 200:
            yield f"import sys\n\nsys.setrecursionlimit(max(sys.getrecursionlimit(), {tree.depth + 500}))\n"
        if self.by_shares:
            classes, tolerance = voting_rule(tree)
            yield f"CLASSES = {classes!r}\n"
            yield f"\ndef predict(row):\n    shares = {self.result(tree.root)}"
            yield (
                "    return next(name for name in shares if shares[name] "
                f">= max(shares.values()) - {tolerance})"
            )
        else:
            yield f"\ndef predict(row):\n    return {self.result(tree.root)}"
        for step in range(tree.step_count):
            yield self.question(tree.node_of_step(step))
        yield _READERS
        yield from generate_readers(scales)
        if self.divides:
            yield _MIX_SHARES if self.by_shares else _MIX_MEANS

    def question(self, node: Node) -> str:
        split = node.split
        assert split is not None
        lines = [
            f"\n\ndef node_{node.index}(row):",
            f"    value = {get_reader_name(split.column)}(row, {split.column.name!r})",
            f"    if value is None:\n        return {self.if_missing(node)}",
        ]
        tests, exhaustive = _tests(node)
        lines += [f"    if {test}:\n        return {self.result(child)}" for test, child in tests]
        if not exhaustive:
            lines.append(f"    return {self.answer(node)}  # No training row here had this value.")
        return "\n".join(lines)

    def if_missing(self, node: Node) -> str:
        if node.divides_missing_rows:
            parts = (f"({child.rows!r}, {self.result(child)})" for child in node.children)
            return f"mix({', '.join(parts)})"
        child = node.child_for_missing
        return self.result(child) if child else self.answer(node)

    def result(self, node: Node) -> str:
        return self.answer(node) if node.is_leaf else f"node_{node.index}(row)"

    def answer(self, node: Node) -> str:
        if not self.by_shares:
            return repr(node.answer)
        answer, shares = str(node.answer), class_shares(node)
        return repr({answer: shares[answer]} | shares)  # The answer first, to win a tie.


def _tests(node: Node) -> tuple[list[tuple[str, Node]], bool]:
    """The test on a known value that leads to each child, and whether every value passes one."""
    match node.split:
        case Threshold(column=column, value=threshold) if has_both_sides(node):
            left, right = node.children[:2]
            operand = format_operand(column, threshold)
            return [(f"value <= {operand}", left), (f"value > {operand}", right)], True
    tests = [(_test(condition), child) for condition, child in node.branches(empty=False)]
    return [(test, child) for test, child in tests if test and child], isinstance(node.split, KnownOrMissing)


def _test(test: Condition) -> str | None:
    if test.op in ("<=", ">") and test.threshold is not None:
        return f"value {test.op} {format_operand(test.column, test.threshold)}"
    if test.values:
        column = test.column
        values = test.values
        if len(column.places) > len(column.names or []):  # True and false have several spellings.
            wanted = {column.places[value] for value in values}
            values = tuple(name for name, place in column.places.items() if place in wanted)
        return f"value == {values[0]!r}" if len(values) == 1 else f"value in {values!r}"
    return "value is not None" if test.op == "known" else None
