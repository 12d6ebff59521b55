"""Open what arrives with work already done on it: a project, a link that holds a table, a course file."""

from dataclasses import replace

from explorer.data import DataError
from explorer.data.catalog import SAMPLES
from explorer.render.names import short

from . import course, tables, versions
from .files import read_table
from .opening import Opening
from .packing import can_open, export_table
from .project import Project, is_project
from .record import TableWork, Work
from .results import busy
from .session import Session
from .settings_merge import PERSONAL_PARTS, describe_convention_change, merge_project_settings, reset_parts
from .shelf import digest, new_work


def receive(session: Session, title: str, content: bytes) -> Opening | None:
    """An upload. A new table has yet to be read, and is returned."""
    if is_project(content):
        try:
            open_project(session, Project.from_bytes(content))
        except DataError as error:
            session.problem = f"{short(title, 60)} was not used. {error}"
        return None
    name = digest(content)
    for key in (session.work.current, *session.work.tables):
        if session.work.tables[key].source == name and not can_open(session, key):
            session.shelf.add_file(content)
            tables.pick(session, key)
            return None
    return Opening(title, content)


def open_project(session: Session, project: Project, is_from_link: bool = False) -> None:
    """Add its tables to the visitor's, and show its screen. Raises DataError, having changed nothing."""
    before = session.work
    tables.check_room(session, len(project.work.tables.keys() - before.tables.keys()))
    session.dismiss_problem()
    session.shelf.files.update(project.files)
    displaced_keys = []
    # The open table is last, so that no equal version absorbs it.
    for key in sorted(project.work.tables, key=project.work.current.__eq__):
        table = project.work.tables[key]
        # A project may be the only other copy of its tables, so no later version replaces them.
        received_version = versions.compute_version_id(table) if is_from_link else None
        displaced_keys.append(
            versions.add_version(session, key, replace(table, received_version=received_version))
        )
        session.work = replace(session.work, current=key)
        versions.merge_equal_versions(session, key)
    session.work = merge_project_settings(session.work, project.work)
    tables.reopen(session)
    report_changes(session, before, displaced_keys)


def pick(session: Session, key: str) -> None:
    """An entry of the Data set menu."""
    name = course.name_in(key)
    if name is None:
        if key in SAMPLES or key in session.work.tables:
            tables.pick(session, key)
        return
    try:
        before, content, own = session.work, course.content(name), session.work.tables.get(key)
        if own and own.course_file == digest(content) and can_open(session, key):
            tables.pick(session, key)
        else:
            displaced_key = open_course_file(session, name, content)
            mark_received(session)
            report_changes(session, before, [displaced_key])
    except DataError as error:
        session.problem = f"{short(name, 60)} was not used. {error}"


def open_course_file(session: Session, name: str, content: bytes) -> str | None:
    """Show it as the teacher left it. Returns the key of the version that it displaces. Raises DataError."""
    key = course.KEY_PREFIX + name
    if is_project(content):
        project = Project.from_bytes(content)
        table = replace(_export_open_table(session, project), title=name, course_file=digest(content))
        for other_key, other in project.work.tables.items():
            if other_key not in (*session.work.tables, project.work.current, key):
                versions.add_version(session, other_key, other)
        displaced_key = versions.add_version(session, key, table)
        # An earlier release saved the teacher's progress and pack seed in the project.
        session.work = merge_project_settings(session.work, reset_parts(project.work, PERSONAL_PARTS))
    else:
        with busy("Reading the table"):
            parsed = read_table(content)
        source = session.shelf.add_file(content)
        table = replace(new_work(name, source, parsed), course_file=source)
        displaced_key = versions.add_version(session, key, table)
        session.shelf.put(key, parsed)
    session.work = replace(session.work, current=key)
    session.dismiss_problem()
    tables.reopen(session)
    return displaced_key


def mark_received(session: Session) -> None:
    """Record the open table's settings as the sender's, then merge it with any equal version."""
    version_id = versions.compute_version_id(session.work.table)
    session.work = session.work.with_table(received_version=version_id)
    versions.merge_equal_versions(session, session.work.current)


def report_changes(session: Session, before: Work, displaced_keys: list[str | None]) -> None:
    """Tell the receiver where their displaced versions are, and whether their conventions were replaced."""
    titles = versions.get_titles(session.work)
    notices = [
        f"Your earlier work is saved as “{short(titles[key], 60)}”, under Data set."
        for key in displaced_keys
        if key in titles
    ]
    notices = [session.problem, *notices, describe_convention_change(before, session.work)]
    session.problem = " ".join(filter(None, notices))


def _export_open_table(session: Session, project: Project) -> TableWork:
    """The teacher's edits become part of the table, and are not the visitor's to undo."""
    teacher = Session(project.work)
    teacher.shelf.files.update(project.files)
    table = export_table(teacher, project.work.current)
    session.shelf.files.update(teacher.shelf.files)
    return table
