"""A whole tree's size, and how well it fits its training rows."""

import numpy as np
from markupsafe import Markup

from explorer.core import Tree
from explorer.core.evaluation.outcome import training_error
from explorer.render.markup import html_table
from explorer.render.style import leaves_text


def size_text(tree: Tree) -> str:
    return f"{leaves_text(tree.leaves)}, depth {tree.depth}"


def error_text(error: float, regression: bool) -> str:
    if regression:
        return np.format_float_positional(error, 4, fractional=False, trim="-")
    return f"{error:.1%}"


def fit_text(tree: Tree) -> str:
    leaves, error = leaves_text(tree.leaves), training_error(tree)
    if tree.regression:
        return f"{leaves} and {error_text(error, regression=True)} training RMSE"
    return f"{leaves} and {round(100 * error, 1):g}% training error"


def beside_greedy_table(own: Tree, greedy: Tree) -> Markup:
    header = ["", "Leaves", "Depth", "Training error (RMSE)" if own.regression else "Training rows wrong"]
    rows = [
        [name, f"{tree.leaves:,}", str(tree.depth), error_text(training_error(tree), tree.regression)]
        for name, tree in (("Your tree", own), ("The greedy tree", greedy))
    ]
    return html_table(header, rows)
