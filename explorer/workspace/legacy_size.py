"""The automatic size of version 1.2, for that version's links to course files.

A project stores the size that was decided on, but such a link named none. Later links say `size=auto`.
"""

from collections.abc import Mapping
from dataclasses import replace

from explorer.core import GrowError

from .project import SUFFIX
from .session import Session

MIN_PRUNED_LINES = 200
MAX_FULL_TREE_EXCESS = 1.5  # Standard errors above the lowest loss.


def restore_legacy_size(session: Session, parameters: Mapping[str, str]) -> None:
    """If version 1.2 wrote the link, select the size that it would have chosen."""
    is_legacy_link = {"course", "algorithm", "step"} <= parameters.keys() and "size" not in parameters
    if not (is_legacy_link and session.is_ready) or len(session.table.frame) < MIN_PRUNED_LINES:
        return
    recipe = session.recipe()
    is_project = parameters["course"].endswith(SUFFIX)
    has_stored_size = is_project and session.automatic_size(session.work.current) in ("full", "best")
    if recipe.options.size != "auto" or has_stored_size:
        return
    try:
        choice = session.grown().unpruned.pruned(recipe.sized("best")).choice
    except GrowError:
        return  # The page reports it when it grows the tree.
    assert choice is not None
    limit = choice.mean_loss.min() + MAX_FULL_TREE_EXCESS * choice.standard_error[0]
    size = "full" if choice.mean_loss[0] <= limit * (1 + 1e-12) else "best"
    session.change_table(options=replace(session.work.table.options, size=size))
