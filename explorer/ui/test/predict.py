"""Predict one row, or a whole file."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.core import Column, spell
from explorer.core.evaluation.sampling import is_training_row
from explorer.core.scales import LevelScale
from explorer.core.tree.prediction import trace
from explorer.render.style import rows_text
from explorer.render.text.row_path import path_sentences, prediction_sentence, probability_sentence
from explorer.render.text.size_sentences import reduced_error_sentence
from explorer.ui import viewer
from explorer.ui.controls import clearable, control, segments
from explorer.ui.downloads import download_button
from explorer.ui.widgets import grid, literal, say
from explorer.workspace import predicting
from explorer.workspace.session import Session

from .trial import second_file, warn_of_unseen_values

MAX_OPTIONS = 500
MAX_FIELDS_IN_VIEW = 6
PREVIEW_ROWS = 200


def show(session: Session) -> None:
    tree, prediction = session.grown().tree, session.work.table.prediction
    left, right = st.columns([34, 66], gap="medium")
    with left:
        segments(prediction, "source", lambda source: predicting.change(session, source=source))
        if prediction.source == "file":
            _whole_file(session, right)
        else:
            row = _form(session) if prediction.source == "new_row" else _table_row(session)
            with right:
                _answer(session, row)
        if pruning := session.grown().pruned.reduced_error:
            say(reduced_error_sentence(pruning), "small")
        else:
            say(f"This tree was grown on all {rows_text(tree.root.rows)}.", "small")


def _answer(session: Session, row: pd.DataFrame) -> None:
    tree = session.grown().tree
    visits, style = trace(tree, row), session.style(tree)
    is_table_row = session.work.table.prediction.source == "table_row"
    was_trained_on = is_table_row and is_training_row(tree, int(row.index[0]))
    say(prediction_sentence(tree, row, style, was_trained_on), "lead")
    if not tree.regression:
        say(probability_sentence(tree, row, style))
    viewer.finished(session, tree, predicting.PICTURE, lit=[tree.node(visit.node) for visit in visits])
    with st.container(gap="xxsmall"):
        for number, sentence in enumerate(path_sentences(tree, row, visits, style), 1):
            say(f"{number}. {sentence}")


def _table_row(session: Session) -> pd.DataFrame:
    frame = session.table.frame
    number = min(session.work.table.prediction.row, len(frame))
    control(
        st.number_input,
        f"Row, from 1 to {len(frame):,}",
        f"row of {len(frame)}",
        number,
        lambda number: predicting.change(session, row=number),
        min_value=1,
        max_value=len(frame),
    )
    row = frame.iloc[[number - 1]]
    cells = ["" if pd.isna(cell) else spell(cell) for cell in row.astype(object).iloc[0]]
    st.dataframe({"Column": list(frame.columns), "Value": cells}, hide_index=True, alt="The row")
    return row


def _form(session: Session) -> pd.DataFrame:
    cells = predicting.new_row(session)
    say("Only what the tree asks about. Clear a box to make it missing.", "small")
    scrolls = len(cells) > MAX_FIELDS_IN_VIEW
    if scrolls:
        say(f"There are {len(cells)} boxes. Scroll for the rest.", "small")
    with st.container(key="row_form", gap="xsmall", height=440 if scrolls else "content", border=scrolls):
        for column, value in cells.items():
            _field(session, column, value)
    return pd.DataFrame([{column.name: value for column, value in cells.items()}])


def _field(session: Session, column: Column, value: predicting.TypedCell) -> None:
    box: Callable[..., object]
    if isinstance(column.scale, LevelScale):
        box = partial(st.selectbox, options=column.scale.level_names)
    elif column.scale:
        box = st.text_input
    elif column.names is None:
        box = partial(st.number_input, format="%g", step=1.0)
    else:
        options = column.names[:MAX_OPTIONS]
        box = partial(st.selectbox, options=options, accept_new_options=True)
    label, key = literal(column.name, session.columns.names), f"field {column.name} {column.numeric}"
    if column.scale:
        key = f"{key} {column.scale.name}"
    clearable(box, label, key, value, partial(predicting.type_cell, session, column), placeholder="Missing")


def _whole_file(session: Session, beside: DeltaGenerator) -> None:
    tree = session.grown().tree
    table = second_file(session, "predict", "Rows to predict. Without a file, the table's own are used.")
    if table:
        warn_of_unseen_values(session, table)
    table = table or session.table
    preview = predicting.preview(tree, table, PREVIEW_ROWS)
    download_button(
        f"Download {len(table.frame):,} predictions",
        partial(predicting.as_download, tree, table),
        "predictions.csv",
        type="primary",
    )
    with beside:
        grid(preview, 1, hide_index=True, alt="The first predictions")
