"""The data set, target and algorithm, with all other settings folded beneath."""

from functools import partial

import streamlit as st

from explorer.data.catalog import SAMPLES
from explorer.render.measures import CRITERION_NAMES
from explorer.render.names import short
from explorer.render.style import plural
from explorer.workspace import course, receiving, storage, tables, versions
from explorer.workspace.options import USUAL, TreeOptions, changed_settings_text, declarations
from explorer.workspace.session import Session
from explorer.workspace.shelf import sample_options

from . import my_work
from .controls import control, file_box, menu, option, segments
from .state import current_visit
from .widgets import say


def show(session: Session, page: str) -> None:
    """Only what applies to this page."""
    _take_new_file(session)
    my_work.show(session)
    if page == "Entropy":
        for name in ("base", "decimals"):
            option(session.work.notation, name, lambda notation: session.change(notation=notation))
    elif page != "Learn":  # Each of its tabs draws what it needs.
        table_and_target(session)
        if session.is_ready:
            _tree_choices(session)
        conventions(session)


def _take_new_file(session: Session) -> None:
    """Not in its callback, where the progress of reading could not be shown."""
    state = st.session_state
    if "new_file" in state:
        state.new_table = receiving.receive(session, *state.new_file)
        del state.new_file
    if state.get("new_table"):
        tables.finish_opening(session, state.new_table)
        del state.new_table
    storage.report_storage_error(session, current_visit())


def table_and_target(session: Session) -> None:
    _data_set(session)
    _ways_in()
    with st.container(key="refused"):
        if session.refused:
            say("That table could not be read. Close this panel to see why.", "note")
    if not session.is_ready:
        return
    control(
        st.selectbox,
        "Target: the column to predict",
        "target",
        session.target,
        session.choose_target,
        options=session.columns.names,
    )
    _task(session)


def _tree_choices(session: Session) -> None:
    segments(session.work, "algorithm", lambda key: session.change(algorithm=key), width="stretch")
    with st.expander("Settings", key="settings", on_change="rerun") as box:
        if box.open:
            _settings(session)
    with st.container(key="changed"):
        if not box.open and (changed := changed_settings_text(session.recipe().options)):
            say(changed, "small")


def conventions(session: Session) -> None:
    with st.expander("Course conventions", key="conventions", on_change="rerun") as box:
        if box.open:
            _conventions(session)


def _task(session: Session) -> None:
    with st.container(key="task"):
        if session.columns.suits_either_task(session.work.table):
            menu(
                "Predict the target as",
                "task",
                {False: "Classes", True: "Regression"},
                session.recipe().regression,
                session.choose_task,
                partial(st.segmented_control, required=True),
                width="stretch",
                label_visibility="collapsed",
            )


def _data_set(session: Session) -> None:
    listed = {course.KEY_PREFIX + name: name for name in course.files()}
    all_titles = versions.get_titles(session.work)
    own = {key: all_titles[key] for key in tables.own_tables(session) if key not in listed}
    own |= {key: f"Course: {name}" for key, name in listed.items()}
    titles = {key: short(title, among=own.values()) for key, title in own.items()}
    titles |= {key: sample.title for key, sample in SAMPLES.items()}
    menu("Data set", "dataset", titles, session.work.current, partial(receiving.pick, session))
    with st.container(key="lesson"):
        sample = SAMPLES.get(session.work.table.source)
        if sample and not session.work.guess_first:  # A lesson may name the winner.
            say(sample.lesson)
        elif session.is_ready:
            say(f"{plural(len(session.table.frame), 'row')}, {plural(len(session.columns.names), 'column')}")
        say(sample.credit if sample else storage.describe_location(session, current_visit()), "small")


def _ways_in() -> None:
    def received(title: str, content: bytes) -> None:
        st.session_state.new_file = title, content

    def pasted() -> None:
        received("Pasted table", st.session_state.pasted.encode(errors="replace"))
        st.session_state.pasting = False

    file_box("Or use your own table or project", "upload", received)
    with st.popover("Paste a table", width="stretch", key="pasting", on_change="rerun") as box:
        if box.open:
            with st.form("paste", border=False):
                st.text_area(
                    "From a spreadsheet, a PDF or Markdown", key="pasted", height=200, persist_state="session"
                )
                st.form_submit_button("Use this table", type="primary", on_click=pasted)


def _settings(session: Session) -> None:
    def changed(options: TreeOptions) -> None:
        session.change_table(options=options)

    work, recipe = session.work.table, session.recipe()
    options, usual = work.options, sample_options(work.source)
    criteria = {None: USUAL} | {name: CRITERION_NAMES[name] for name in session.columns.criteria(work)}
    option(options, "criterion", changed, choices=criteria)
    for name in declarations(options):
        if name == "size":
            option(options, name, changed, choices=recipe.list_size_choices())
        elif name not in ("criterion", *recipe.idle_options):
            option(options, name, changed)
    st.button("Reset settings", on_click=changed, args=(usual,), disabled=options == usual)


def _conventions(session: Session) -> None:
    work = session.work
    for name in declarations(work.notation):
        option(work.notation, name, lambda notation: session.change(notation=notation))
    for name in declarations(work.conventions):
        option(work.conventions, name, lambda conventions: session.change(conventions=conventions))
