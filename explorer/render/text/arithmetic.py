"""A node's and a split's arithmetic, typeset as HTML, for the page and for the printed solution."""

import numpy as np
from markupsafe import Markup

from explorer.core import Candidate, Summary, Working
from explorer.core.measures import ENTROPY
from explorer.core.tree.outline import weight_text
from explorer.render.markup import bold, html_table, macros, typeset
from explorer.render.names import short
from explorer.render.style import Style

from .candidates import status_sentence

MAX_CLASS_COLUMNS = 8
MAX_BRANCHES = 30

_LINES = macros("arithmetic.html")


def node_arithmetic(summary: Summary, style: Style, name: str = "node") -> Markup:
    return _LINES.impurity(name, _worked_impurity(summary, 0, style), style)


def terms_table(summary: Summary, style: Style) -> Markup:
    """Each class's probability and its term of the entropy."""
    counts, shares = summary.sums[:, 0], summary.means[:, 0]
    terms = -ENTROPY.term(shares)
    rows: list[list[str]] = [
        [
            _class_with_swatch(label, style),
            weight_text(counts[label]),
            style.number(share),
            style.figure(terms[label]),
        ]
        for label, share in enumerate(shares[:MAX_BRANCHES])
    ]
    if len(shares) > MAX_BRANCHES:
        rows.append([f"… {len(shares) - MAX_BRANCHES:,} more", "", "", ""])
    rows.append(
        ["Total", weight_text(summary.weight[0]), style.number(1), bold(style.figure(summary.impurity[0]))]
    )
    return html_table(["Class", "Count", "p", f"−p {style.log} p"], rows)


def split_arithmetic(working: Working, style: Style, name: str, outcome: str = "Gain") -> Markup:
    """The count table, each branch's impurity, their weighted sum and the fall."""
    figures = working.before.impurity[0], working.remainder, working.fall
    before, after, fall = (round(figure * style.per_bit, style.decimals) for figure in figures)
    return _LINES.split(
        working,
        table=_count_table(working, style, name),
        unlisted=max(len(working.branches.weight) - MAX_BRANCHES, 0),
        outcome=outcome,
        adds_up=abs(before - after - fall) < 0.5 * 10**-style.decimals,
        style=style,
    )


def candidate_arithmetic(candidate: Candidate, style: Style) -> Markup:
    status = Markup("<p>{}</p>").format(status_sentence(candidate, style))
    working = candidate.working
    if working is None:
        return status
    parts, sizes = [], working.branches.weight
    if working.missing_weight:
        parts.append(_LINES.set_aside(style.attribute(candidate.attribute), working.missing_weight))
        parts.append(node_arithmetic(working.before, style, "known"))
        sizes = np.append(sizes, working.missing_weight)
    if working.missing_weight or candidate.penalty:
        parts.append(split_arithmetic(working, style, candidate.attribute, "Fall"))
        parts.append(_LINES.adjusted_gain(candidate, working, style))
    else:
        parts.append(split_arithmetic(working, style, candidate.attribute))
    if candidate.explanation.settings.by_ratio and candidate.usable:
        parts.append(_LINES.gain_ratio(candidate, sizes, style))
    return Markup().join([*parts, status])


def _count_table(working: Working, style: Style, name: str) -> Markup:
    totals, branches = working.before.sums[:, 0], working.branches
    largest = (-totals).argsort(kind="stable")[:MAX_CLASS_COLUMNS].tolist()
    labels = sorted(label for label in largest if style.classes and totals[label])
    names = [
        working.label(place, style.wording()) for place in range(min(len(branches.weight), MAX_BRANCHES))
    ]
    rows = [
        [
            short(branch, among=names),
            *map(weight_text, branches.sums_at(place)[labels]),
            weight_text(branches.weight[place]),
            _worked_impurity(branches, place, style),
        ]
        for place, branch in enumerate(names)
    ]
    classes = [_class_with_swatch(label, style) for label in labels]
    return html_table(
        [style.attribute(name), *classes, "Rows", style.titled(style.symbol)], rows, wide_last=True
    )


def _worked_impurity(summary: Summary, place: int, style: Style) -> Markup:
    """The formula with one set's numbers in, and its result."""
    rows, impurity, sums = summary.weight[place], summary.impurity[place], summary.sums_at(place)
    formula = typeset(
        style.display.formula,
        style=style,
        rows=rows,
        impurity=impurity,
        counts=sums[sums != 0],
        mean=sums[0] / rows,
    )
    return Markup("{} = <b>{}</b>").format(formula, style.figure(impurity))


def _class_with_swatch(label: int, style: Style) -> Markup:
    return macros("typeset.html").class_name(style.class_name(style.classes[label], 24), style.colour(label))
