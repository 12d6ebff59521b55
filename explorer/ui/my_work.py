"""The sidebar's Share and My work."""

from collections.abc import Callable

import streamlit as st

from explorer.data.catalog import SAMPLES
from explorer.workspace import deletion, room, sharing, storage, versions
from explorer.workspace.project import SUFFIX, Project
from explorer.workspace.session import Session

from .downloads import download_button
from .state import current_session, current_visit
from .storage import discard_table_state
from .widgets import literal, say

MAX_ROWS_WITHOUT_SCROLLING = 4
LOCATION_NOTE = (
    "Your tables, edits, splits and settings are saved in this browser. "
    "The server holds a copy in memory while you are here, and never writes it to disk."
)


def show(session: Session) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        if session.is_ready:
            with st.popover("Share", key="share", on_change="rerun", width="stretch") as box:
                if box.open:
                    _show_share(session)
        with st.popover("My work", key="my_work", on_change="rerun", width="stretch") as box:
            if box.open:
                _show_my_work(session)
            else:
                st.session_state.pop("is confirming deletion", None)


def _show_share(session: Session) -> None:
    with st.container(width=420, gap="xsmall", key="share_box"):
        # Each table is ticked by itself, and afresh on each visit.
        key = f"with table {session.work.current}"
        with_table = sharing.can_carry_the_table(session) and st.checkbox(
            "Put the table in the link", key=key
        )
        offer = sharing.offer(session, st.context.url or "", with_table)
        if offer.refusal:
            say(offer.refusal, "problem")
        say(" ".join(offer.sentences))
        st.code(offer.link, language=None)


def _show_my_work(session: Session) -> None:
    with st.container(width=420, gap="xsmall", key="my_work_box"):
        if st.session_state.get("is confirming deletion"):
            _confirm_deleting_everything()
            return
        if error := current_visit().error:
            say(storage.STORAGE_ERRORS[error], "problem")
        else:
            say(LOCATION_NOTE, "small")
        selected_keys = _list_tables(session)
        _offer_project(session, selected_keys)
        st.divider()
        st.button("Delete everything…", on_click=_set_confirming, args=(True,), type="tertiary")


def _list_tables(session: Session) -> list[str]:
    """One row for each table, with its versions together. Returns the keys that are ticked."""
    work, titles = session.work, versions.get_titles(session.work)
    base_keys = dict.fromkeys(map(versions.get_base_key, reversed(list(work.tables))))
    groups = [_get_listed_keys(session, base_key) for base_key in base_keys]
    row_count, saved_files, selected_keys = sum(map(len, groups)), room.kept_files(session), []
    height = 200 if row_count > MAX_ROWS_WITHOUT_SCROLLING else None
    with st.container(gap="xxsmall", height=height or "content", border=False, key="saved_tables"):
        for keys in groups:
            for key in keys:
                label, source = literal(titles[key], titles.values(), 34), work.tables[key].source
                if source not in SAMPLES and source not in saved_files:
                    label += " (your work is saved, but not the file)"
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    is_open = key == work.current
                    if st.checkbox(label, is_open, key=f"save {key} {work.current}", width="stretch"):
                        selected_keys.append(key)
                    _show_delete_button(session, key, keys)
    return selected_keys[::-1]


def _get_listed_keys(session: Session, base_key: str) -> list[str]:
    """The table's own key first. An unchanged sample is listed only if it is open or has other versions."""
    keys = sorted(versions.get_version_keys(session.work, base_key), key=base_key.__ne__)
    return keys if base_key == session.work.current or _has_saved_work(session, keys) else []


def _has_saved_work(session: Session, keys: list[str]) -> bool:
    return any(key not in SAMPLES or versions.has_user_changes(session.work.tables[key]) for key in keys)


def _show_delete_button(session: Session, key: str, version_keys: list[str]) -> None:
    if key != version_keys[0]:
        label, delete = "Delete", deletion.delete_version
    elif len(version_keys) > 1:
        label, delete = "Delete all versions", deletion.delete_table
    elif _has_saved_work(session, version_keys):
        label, delete = "Delete my changes" if key in SAMPLES else "Delete", deletion.delete_table
    else:
        return
    st.button(label, key=f"delete {key}", on_click=_delete, args=(delete, key))


def _offer_project(session: Session, keys: list[str]) -> None:
    say("A project is one file with the ticked tables and your settings. Upload it to open it.", "small")
    with_originals = any(session.work.tables[key].source not in SAMPLES for key in keys) and st.checkbox(
        "Include the original files, with their other sheets and any cells that you deleted or changed"
    )
    with_progress = st.checkbox("Include my progress on Learn and Entropy")

    def build_project() -> bytes:
        return Project.from_selection(session, keys, with_originals, with_progress).to_bytes()

    download_button("Save a project", build_project, f"my-work{SUFFIX}", type="primary", disabled=not keys)


def _confirm_deleting_everything() -> None:
    say("Delete all your tables, edits, splits, settings and progress from this browser?", "heading")
    say("This applies to every tab, and cannot be undone. Projects that you have saved are not affected.")
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        st.button("Cancel", on_click=_set_confirming, args=(False,), type="primary")
        st.button("Delete everything", on_click=_delete_everything)


def _set_confirming(is_confirming: bool) -> None:
    st.session_state["is confirming deletion"] = is_confirming


def _delete(delete: Callable[[Session, str], None], key: str) -> None:
    if key in current_session().work.tables:  # A second click may follow the first.
        delete(current_session(), key)
        discard_table_state()


def _delete_everything() -> None:
    deletion.delete_everything(current_session())
    discard_table_state()
    _set_confirming(False)
