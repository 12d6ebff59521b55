"""Streamlit elements that show users' text literally."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from explorer.render.charts.base import Chart
from explorer.render.markup import macros
from explorer.render.names import short

from .controls import while_current


def page_path(title: str) -> Path:
    return Path(__file__).parent / title.lower() / "page.py"


@cache
def asset(beside: str, name: str) -> str:
    """The text of a style sheet or script that lies beside a module."""
    return Path(beside).with_name(name).read_text(encoding="utf-8")


def mount_script(name: str, key: str | None = None, **options: Any) -> None:
    """Run explorer/ui/`name`.js in a hidden component. `options` are the component's data and callbacks."""
    component = st.components.v2.component(name, js=asset(__file__, f"{name}.js"))
    key = key or f"{name}_script"
    with st.container(key=f"unseen_{key}"):
        component(key=key, **options)


def say(text: str, kind: str = "plain") -> None:
    """Text that may hold users' words, which Streamlit's own elements would read as Markdown.

    `kind` is one or more of page.css's classes: lead, heading, small, note, good and problem.
    """
    role = None
    if kind == "problem":
        role = "alert"
    elif kind.startswith(("lead", "good")):
        role = "status"
    st.html(macros("page.html").paragraph(text, kind, role))


def sums(arithmetic: Markup) -> None:
    """Typeset arithmetic or a small table, in a box that scrolls if it is too wide."""
    st.html(macros("page.html").sums(arithmetic))


def column_keys(names: Iterable[str]) -> dict[str, str]:
    """A made-up key for each column, since a grid gives a meaning to some names and refuses repeated ones."""
    return {f"c{place}": name for place, name in enumerate(names)}


def grid(rows: pd.DataFrame, pinned: int = 0, **options: Any) -> None:
    """A few rows of a user's table. The first `pinned` columns stay in view."""
    names = column_keys(rows.columns)
    rows = rows.set_axis(list(names), axis=1)
    # A categorical column would send all the table's values along with these rows.
    rows = rows.astype({key: object for key, kind in rows.dtypes.items() if kind == "category"})
    config = {
        key: st.column_config.Column(name, pinned=place < pinned)
        for place, (key, name) in enumerate(names.items())
    }
    st.dataframe(rows, column_config=config, placeholder="", **options)


def literal(text: str, among: Iterable[str] = (), width: int = 30) -> str:
    """Users' text for a widget's label, where only a code span is safe from Markdown."""
    text = short(text, width, among)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def chart(figure: Chart, key: str, picked: Callable[[dict[str, Any]], object] | None = None) -> None:
    """Its height is set in page.css, by `key`. `picked` hears of clicks on its selection called "bar"."""

    def on_select() -> None:
        if selection := st.session_state[f"{key}_marks"].selection.get("bar"):
            picked(selection[0])  # type: ignore[misc]

    with st.container(key=f"chart_{key}", height=300, border=False):
        st.vega_lite_chart(
            figure.marks,
            figure.spec,
            width="stretch",
            height="stretch",
            key=f"{key}_marks",
            on_select=while_current(f"{key}_marks", on_select) if picked else "ignore",
            alt=figure.description,
        )
