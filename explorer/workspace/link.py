"""Opening a link: first its table, and then its parameters."""

import base64
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import partial

from explorer.data import DataError
from explorer.data.catalog import SAMPLES
from explorer.render.names import short
from explorer.render.style import listed

from . import course, link_fields, receiving, tables, versions
from .legacy_size import restore_legacy_size
from .link_parameters import READERS, TABLE_READERS, set_field
from .project import DAMAGED, Project
from .record import FIRST_SAMPLE, OWN_PREFIX, Work
from .session import Session
from .settings_merge import SCREEN_PARTS, merge_practice, reset_parts
from .shelf import sample_work

# The value of `table` when the table itself follows the #.
IN_THE_LINK = "link"
# Which table a link opens, and whether with the edits that this browser keeps.
TABLE_PARAMETERS = ("sample", "course", "table", "edited")


def needs_the_browser(parameters: Mapping[str, str]) -> bool:
    return "table" in parameters or "edited" in parameters


def restore(session: Session, parameters: Mapping[str, str], fragment: str = "") -> None:
    """Show the sender's screen, changing only what the link carries. Report parameters that do not apply."""
    known = [*TABLE_PARAMETERS, *READERS]
    unnamed = [name for name in parameters if name not in known]
    fields = [name for name in unnamed if link_fields.record_with(name) is not None]
    # Mail and social sites add parameters of their own, so an unknown one counts only as a near miss.
    ignored = [name for name in unnamed if name not in fields and get_close_matches(name, known, 1, 0.75)]
    if parameters.get("table") == IN_THE_LINK:
        return _open_table_in(session, fragment)
    if fields or len(unnamed) < len(parameters):
        ignored += _apply(session, parameters, fields)
    if ignored:
        names = listed([short(name, 20) for name in ignored])
        notice = f"Part of this link is out of date or damaged, and was ignored: {names}."
        session.problem = f"{notice} {session.problem}".strip()


def _open_table_in(session: Session, fragment: str) -> None:
    try:
        project = Project.from_bytes(base64.urlsafe_b64decode(fragment + "=="))
        receiving.open_project(session, project, is_from_link=True)
    except ValueError as error:
        is_newer = isinstance(error, DataError) and str(error) != DAMAGED
        reason = str(error) if is_newer else "The link was cut short on its way. Ask for it again."
        session.problem = f"The table in this link was not opened. {reason}"


def _apply(session: Session, parameters: Mapping[str, str], fields: list[str]) -> list[str]:
    """Returns the parameters that were ignored."""
    before, displaced_key, ignored = session.work, None, list[str]()
    sets_table = any(map(_is_table_parameter, parameters))  # Without a table's name, it means FIRST_SAMPLE.
    is_public_table = sets_table and "table" not in parameters
    if is_public_table or "algorithm" in parameters:
        session.work = reset_parts(session.work, SCREEN_PARTS)
    if "table" in parameters:
        _open_own_table(session, parameters["table"])
    elif is_public_table:
        displaced_key, ignored = _open_public_table(session, parameters)
    else:
        tables.reopen(session)
    ignored += _read_parameters(session, parameters, fields)
    restore_legacy_size(session, parameters)
    session.work = replace(session.work, practice=merge_practice(before.practice, session.work.practice))
    if is_public_table:
        receiving.mark_received(session)
    receiving.report_changes(session, before, [displaced_key])
    return ignored


def _is_table_parameter(name: str) -> bool:
    return name in (*TABLE_PARAMETERS, *TABLE_READERS) or link_fields.record_with(name) not in (None, Work)


def _read_parameters(session: Session, parameters: Mapping[str, str], fields: list[str]) -> list[str]:
    """Returns the parameters that were ignored."""
    # A link lists only those fields of a part that are not at their defaults.
    parts = [name.partition(".")[0] for name in fields if link_fields.record_with(name) is Work]
    session.work = reset_parts(session.work, parts)
    problem, ignored = session.problem, []
    readers = READERS | {name: partial(set_field, name) for name in fields}
    for name, read in readers.items():
        if name in parameters and (session.is_ready or not _is_table_parameter(name)):
            try:
                read(session, parameters[name])
            except ValueError:
                ignored.append(name)
    session.problem = problem
    return ignored


def select_table(session: Session, parameters: Mapping[str, str]) -> None:
    """Show the visitor's own version of the table that an earlier URL of this tab names, if any."""
    if "course" in parameters:
        key = course.KEY_PREFIX + parameters["course"]
    else:
        key = _find_own_key(session, parameters.get("table", "")) or parameters.get("sample", "")
    if key != session.work.current and (key in session.work.tables or key in SAMPLES):
        tables.pick(session, key)


def _find_own_key(session: Session, name: str) -> str | None:
    """`name` is the `table` parameter. If it names a version that has since changed, this finds its table."""
    keys_by_name = {key.removeprefix(OWN_PREFIX): key for key in session.work.tables}
    for key, table in session.work.tables.items():
        keys_by_name[versions.make_version_key(key, versions.compute_version_id(table))] = key
    return keys_by_name.get(name) or keys_by_name.get(versions.get_base_key(name).removeprefix(OWN_PREFIX))


def _open_own_table(session: Session, name: str) -> None:
    key = _find_own_key(session, name)
    tables.pick(session, key or FIRST_SAMPLE)
    if key is None:
        session.problem = (
            "This address names a table that is not saved in this browser. "
            "To hand a table on, use Share and put the table in the link, or send a project."
        )


def _open_public_table(session: Session, parameters: Mapping[str, str]) -> tuple[str | None, list[str]]:
    """Returns the new key of the visitor's own version, if it was displaced, and any ignored parameter."""
    name, sample = parameters.get("course"), parameters.get("sample", FIRST_SAMPLE)
    displaced_key, ignored = None, [] if sample in SAMPLES else ["sample"]
    if name is not None:
        try:
            displaced_key = receiving.open_course_file(session, name, course.content(name))
        except DataError:
            name, ignored = None, ["course"]
    if name is None:
        key = sample if sample in SAMPLES else FIRST_SAMPLE
        displaced_key = versions.add_version(session, key, sample_work(key))
        tables.pick(session, key)
    if "algorithm" in parameters:  # A full link lists every setting, so it overrides a course project's.
        session.work = reset_parts(session.work, SCREEN_PARTS)
    displaced = session.work.tables.get(displaced_key or "")
    if "edited" in parameters and displaced and displaced.source == session.work.table.source:
        tables.revise(session, displaced.choices)
    elif "edited" in parameters:
        session.problem = (
            "This address names edits that are not saved in this browser, so they are not shown."
        )
    return displaced_key, ignored
