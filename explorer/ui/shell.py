"""What surrounds every page."""

import streamlit as st

from explorer.render.markup import style_sheet
from explorer.render.text.glossary import GLOSSARY

from . import leaving, sidebar, storage
from .state import current_session, current_visit, showing_progress
from .tuning import tune_once
from .widgets import asset, mount_script, page_path, say

PAGES = ("Grow", "Learn", "Entropy", "Test", "Data")


def run() -> None:
    tune_once()
    st.set_page_config("Decision Tree Explorer", layout="wide", initial_sidebar_state=280)
    st.html(f"<style>{asset(__file__, 'page.css')}{asset(__file__, 'shell.css')}{style_sheet()}</style>")
    pages = [
        st.Page(page_path(name), title=name, url_path=name.lower(), default=name == "Grow") for name in PAGES
    ]
    page = st.navigation(pages, position="top")

    session = current_session()
    session.page = page.title
    leaving.watch()  # Before any slow work, during which the visitor may leave.
    with showing_progress("sidebar"):
        visit = current_visit()
        storage.handle_pending_message(session)
        storage.mount_channel()
        mount_script("activity")
        mount_script("clipboard")
        mount_script("glossary", data=[term._asdict() for term in GLOSSARY])
        if visit.is_waiting:
            say("Opening your work…", "lead")
            return
        with st.sidebar:
            sidebar.show(session, page.title)
    page.run()
