"""The Test page: how the tree does on rows that it has not seen."""

from explorer.ui.stage import stage
from explorer.ui.tabbed import Tab, draw_tabs
from explorer.ui.test import predict, pruning, scoring, stability
from explorer.workspace.session import Session

TABS = [
    Tab("score", "Score", scoring.score),
    Tab("pruning", "Overfit and prune", pruning.show),
    Tab("stability", "Stability", stability.show),
    Tab("algorithms", "Compare algorithms", scoring.compare),
    Tab("predict", "Predict", predict.show),
]


def page(session: Session) -> None:
    draw_tabs(session, TABS, "test_tab")


stage(page)
