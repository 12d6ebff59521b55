"""The Data page: how the file was read, its rows and its columns."""

from explorer.ui.data import editor, reading, setup
from explorer.ui.stage import stage
from explorer.ui.tabbed import Tab, draw_tabs
from explorer.workspace.session import Session

TABS = [Tab("rows", "Rows", editor.rows), Tab("columns", "Columns", editor.columns)]


def page(session: Session) -> None:
    if session.refused:
        reading.refused_file(session, session.refused)
        return
    setup.toolbar(session)
    reading.how_it_was_read(session)
    draw_tabs(session, TABS, "data_tab")


stage(page, reads_files=True)
