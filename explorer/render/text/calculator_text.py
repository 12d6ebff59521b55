"""The calculator's working, for a node or a split and by any measure."""

from markupsafe import Markup

from explorer.core.lessons.typed_counts import TypedCounts
from explorer.core.measures import ENTROPY
from explorer.render.markup import typeset
from explorer.render.style import Style

from . import arithmetic

RATIO = (
    "<p>Split information = {{ entropy_terms(sizes, style.log) }} = "
    "<b>{{ style.figure(information) }}</b></p>"
    "<p>Gain ratio = {{ over(style.figure(gain), style.figure(information)) }} = "
    "<b>{{ style.number(ratio) }}</b></p>"
)


def node_working(typed: TypedCounts, style: Style) -> Markup:
    summary = typed.total(style.measure)
    formula = arithmetic.node_arithmetic(summary, style, "these")
    return arithmetic.terms_table(summary, style) + formula if style.measure is ENTROPY else formula


def split_working(typed: TypedCounts, style: Style, by_ratio: bool) -> Markup:
    split = typed.as_split(style.measure)
    working = arithmetic.node_arithmetic(split.before, style, "before")
    working += arithmetic.split_arithmetic(split, style, "Branch")
    if by_ratio:
        working += typeset(
            RATIO,
            style=style,
            sizes=split.branches.weight,
            gain=split.fall,
            information=typed.split_information,
            ratio=typed.gain_ratio,
        )
    return working
