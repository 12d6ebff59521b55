"""What a visitor must know about a file to test on or to predict."""

import pandas as pd

from explorer.core import Tree
from explorer.core.evaluation.outcome import with_targets
from explorer.data import Table
from explorer.render.names import short
from explorer.render.style import listed, plural

from .grown import Unpruned

# In a table with more repeated rows than this, new rows match old ones by chance.
MOST_REPEATED_SHARE = 0.1
FEWEST_SEEN_SHARE = 0.5
MAX_UNKNOWN_CLASS_SHARE = 0.5  # Above this, the two files evidently name their classes differently.


def find_test_file_problem(unpruned: Unpruned, file: Table) -> str | None:
    """Return the reason why `file` cannot give a test score, if there is one."""
    if holds_the_training_rows(unpruned, file):
        return "These are the very rows that the tree grew on, so they cannot test it. Use other rows."
    tree = unpruned.path.unpruned
    unknown, labelled_count = _find_unknown_classes(tree, file)
    if len(unknown) <= labelled_count * MAX_UNKNOWN_CLASS_SHARE:
        return None
    return (
        f"The classes do not match, so there is no score. The tree predicts {short(tree.target)} as "
        f"{_list_classes(tree.classes)}, but this file has {_list_classes(unknown.unique().tolist())}. "
        "Use the same class names in both files."
    )


def describe_unknown_classes(unpruned: Unpruned, file: Table) -> str | None:
    unknown, _ = _find_unknown_classes(unpruned.path.unpruned, file)
    if unknown.empty:
        return None
    return (
        f"{plural(len(unknown), 'row has', 'rows have')} a class that the training rows lack: "
        f"{_list_classes(unknown.unique().tolist())}. Such a row always counts as an error."
    )


def _find_unknown_classes(tree: Tree, file: Table) -> tuple[pd.Series, int]:
    """Return the file's labels that are not classes of `tree`, and the number of labelled rows."""
    if tree.regression or tree.target not in file.frame or not file.frame[tree.target].count():
        return pd.Series([]), 0  # Scoring reports a missing target.
    labels = pd.Series(with_targets(tree, file.frame, None)[1])
    return labels[~labels.isin(tree.classes)], len(labels)


def _list_classes(names: list[str]) -> str:
    return listed([f"“{short(name, 20, names)}”" for name in names])


def holds_the_training_rows(unpruned: Unpruned, file: Table) -> bool:
    if len(file.frame) != len(unpruned.table.frame) or not (both := _fingerprints(unpruned, file)):
        return False
    ours, theirs = (rows.sort_values(ignore_index=True) for rows in both)
    return ours.equals(theirs)


def about_seen_rows(unpruned: Unpruned, file: Table) -> str | None:
    if not (both := _fingerprints(unpruned, file)):
        return None
    ours, theirs = both
    seen = int(theirs.isin(ours).sum())
    if ours.duplicated().mean() > MOST_REPEATED_SHARE or seen < FEWEST_SEEN_SHARE * len(theirs):
        return None
    return f"The tree grew on {seen:,} of these {plural(len(theirs), 'row')}, so the score flatters it."


def about_unseen_values(tree: Tree, file: Table) -> str | None:
    """Only in the columns that the tree asks about."""
    has_one, examples = pd.Series(False, index=file.frame.index), []
    for column in map(tree.column, tree.attributes):
        if column.numeric or column.name not in file.frame:
            continue
        cells = file.frame[column.name]
        is_unseen = cells.notna() & ~cells.isin(column.places)
        if is_unseen.any():
            has_one |= is_unseen
            examples.append(f"“{short(str(cells[is_unseen].iloc[0]))}” in {short(column.name)}")
    if not examples:
        return None
    rows = plural(int(has_one.sum()), "row has", "rows have")
    return f"{rows} a value that the tree has never seen, such as {examples[0]}. Check for a typing slip."


def _fingerprints(unpruned: Unpruned, file: Table) -> tuple[pd.Series, pd.Series] | None:
    """A number for each row of the table and of the file, unless the file lacks a column."""
    names = unpruned.recipe.columns
    if not set(names) <= set(file.frame.columns):
        return None

    def of(frame: pd.DataFrame) -> pd.Series:
        # A column with a gap holds floats in one table, and may hold integers in the other.
        rows = frame[names]
        rows = rows.astype(dict.fromkeys(rows.select_dtypes("number").columns, float))
        return pd.util.hash_pandas_object(rows, index=False)

    return of(unpruned.table.frame), of(file.frame)
