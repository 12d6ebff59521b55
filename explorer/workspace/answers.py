"""A tree's answers for some rows, as columns to show or download beside those rows."""

from functools import partial

import pandas as pd

from explorer.core import Tree
from explorer.core.tree.prediction import highest_probability
from explorer.data import Table, csv_bytes
from explorer.data.kinds import TEXT_KINDS, values_kind

from . import workers

MAX_PROBABILITY_COLUMNS = 20
LONG_FILE = 100_000  # Cells, which take about 50 ms to write.


def probability_name(class_name: str) -> str:
    return f"probability of {class_name}"


def answers(tree: Tree, frame: pd.DataFrame, classes: list[str]) -> pd.DataFrame:
    """`classes` are the whole table's, as a tree grown on part of it may lack some."""
    columns = pd.DataFrame({f"predicted {tree.target}": tree.predict(frame)}, index=frame.index)
    if tree.regression:
        return columns
    if len(classes) > MAX_PROBABILITY_COLUMNS:
        return columns.assign(**{probability_name("the prediction"): highest_probability(tree, frame)})
    shares = tree.predict_proba(frame).set_axis(tree.classes, axis=1).reindex(columns=classes, fill_value=0.0)
    return pd.concat([columns, shares.rename(columns=probability_name)], axis=1)


def beside_their_rows(added: pd.DataFrame, table: Table) -> pd.DataFrame:
    """The file's own cells, not our reading of them, and then the added columns. The index names the rows."""
    cells = table.written()
    for name, values in table.frame.items():
        # The actual class is spelled as the predicted one, so that a spreadsheet can compare the two.
        if f"predicted {name}" in added and values_kind(values) in TEXT_KINDS:
            cells[name] = values.astype("str").fillna(cells[name])
    cells = cells.iloc[added.index].reset_index(drop=True)
    for name, column in added.items():
        while name in cells.columns:
            name = f"{name} (new)"
        cells.insert(len(cells.columns), name, column.to_numpy())
    return cells


def as_a_file(added: pd.DataFrame, table: Table) -> bytes:
    """With the separator and decimal mark of the table's own file, so that it opens as that did."""
    cells, read_as = beside_their_rows(added, table), table.read_as
    job = partial(csv_bytes, cells, read_as.separator, read_as.decimal_mark)
    return workers.run(job, cells.size > LONG_FILE)
