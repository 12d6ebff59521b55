"""The one Jinja environment. It escapes every value but Markup, so no caller escapes by hand."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

import jinja2
from markupsafe import Markup

from explorer.core.tree.outline import weight_text

from .style import plural, rows_text

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("explorer.render"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(plural=plural, number="{:,}".format, weight=weight_text, rows=rows_text)
TEMPLATES.filters["px"] = lru_cache(maxsize=4096)(lambda length: f"{round(length, 2):g}")


def macros(name: str) -> Any:
    """A template's macros, as functions that return Markup."""
    return TEMPLATES.get_template(name).module


def typeset(formula: str, **values: Any) -> Markup:
    """Fill in one of our own formulas, which may use the macros of typeset.html."""
    return Markup(_compiled(formula).render(values))


@cache
def _compiled(formula: str) -> jinja2.Template:
    return TEMPLATES.from_string(
        '{% from "typeset.html" import over, share, series, entropy_terms %}' + formula
    )


def html_table(header: Sequence[str], rows: Iterable[Sequence[str]], wide_last: bool = False) -> Markup:
    """Each row's first cell names it."""
    return macros("typeset.html").table(header, rows, wide_last)


def bold(text: str) -> Markup:
    return Markup("<b>{}</b>").format(text)


def style_sheet() -> str:
    """For the class "sums", which holds any typeset arithmetic, bars, rules or small trees."""
    return "".join(TEMPLATES.get_template(name).render() for name in ("arithmetic.css", "summary.css"))
