from explorer.workspace import tables
from explorer.workspace.opening import Opening


def open_file(session, title, content):
    tables.finish_opening(session, Opening(title, content))
