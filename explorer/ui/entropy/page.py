"""The Entropy page, which needs no data set."""

import streamlit as st

from explorer.render.charts import curves
from explorer.ui.entropy import calculator, game
from explorer.ui.stage import stage
from explorer.ui.tabbed import Tab, draw_tabs
from explorer.ui.widgets import asset, chart, say
from explorer.workspace.session import Session


def curve(session: Session) -> None:
    say(
        "A group holds two classes, yes and no. p is the share that is yes: 9 of 14 rows make p = 0.64. "
        "Entropy, H, says how mixed the group is: 0 if all are alike, and highest at half and half. Drag p."
    )
    chart(curves.lab_curve(session.lesson_style()), "lab")


TABS = [
    Tab("curve", "The curve", curve),
    Tab("counts", "Calculator", calculator.show),
    Tab("game", "Twenty questions", game.play),
]


def page(session: Session) -> None:
    st.html(f"<style>{asset(__file__, 'entropy.css')}</style>")
    draw_tabs(session, TABS, "entropy_tab")


stage(page, needs_table=False)
