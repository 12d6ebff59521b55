"""The column to predict, until the user chooses one.

Each column earns points from its name, its place and its shape. The most points win, and the later
column wins a tie.
"""

import re
from collections.abc import Collection

import pandas as pd

from ..kinds import TEMPORAL_KINDS, TEXT_KINDS, values_kind
from . import outcomes
from .clues import MOST_NUMBER_CLASSES, SAMPLE_ROWS, name_words, spread_of_rows
from .counts import count_column
from .identifiers import has_telling_name, identifier_columns

# A shorter table is a textbook's: its target comes last, and may have a different value in every row.
FEWEST_ROWS_OF_A_DATA_SET = 30
MOST_EVENT_VALUES = 3
# This many neighbours with the same values, or numbered names, are a run of like attributes.
SHORTEST_RUN = 3
FEWEST_MEASUREMENTS = 2
TARGETS_OFFERED = 4

# Points for a name.
NAMED_AS_ANSWER = 10
NAMED_AS_EVENT = 10
NAMED_AS_AMOUNT = 8
NAMED_AS_SORT = 3
NAMED_AS_BACKGROUND = -6
# Points for a place. At either end, the shape of the column counts too.
LAST = 6
LAST_IN_A_TEXTBOOK = 12
FIRST = 3
TWO_CLASSES_OF_ITS_OWN = 5
TWO_CLASSES = 3
ONLY_CLASSES = 7
IN_A_RUN = -2
# Points that only put the runners-up in order.
HOLDS_CLASSES = 1


def default_target(frame: pd.DataFrame, left_out: Collection[str] = ()) -> str:
    """The likeliest target.

    >>> default_target(pd.DataFrame({"sky": ["sun", "fog"], "play": ["yes", "no"], "count": [9, 5]}))
    'play'
    """
    return likely_targets(frame, left_out)[0]


def likely_targets(frame: pd.DataFrame, left_out: Collection[str] = ()) -> list[str]:
    """The few columns most likely to be the target, best first. There is always at least one."""
    names = _candidates(frame, left_out)
    if not names:
        return [str(frame.columns[-1])]
    sample = spread_of_rows(frame)[names]
    points = _points(sample)
    ranked = sorted(names, key=lambda name: points[name])[::-1]
    return [str(name) for name in ranked[:TARGETS_OFFERED]]


def _candidates(frame: pd.DataFrame, left_out: Collection[str]) -> list[str]:
    """The columns that hold values, and are neither a count nor an identifier."""
    count = count_column(frame)
    filled = [name for name in frame.columns if frame[name].notna().any()]
    usable = [name for name in filled if name != count and name not in left_out]
    if not usable:
        return []
    identifiers = identifier_columns(frame)
    if len(frame) < FEWEST_ROWS_OF_A_DATA_SET and not has_telling_name(name_words(usable[-1])):
        identifiers.pop(str(usable[-1]), None)
    describing = [name for name in usable if str(name) not in identifiers] or usable
    return [name for name in describing if _can_be_predicted(frame[name])] or describing


def _can_be_predicted(column: pd.Series) -> bool:
    """A date would have a class for each value. A constant is the target only if its name says so."""
    if values_kind(column) in TEMPORAL_KINDS:
        return False
    words = name_words(column.name)
    if outcomes.ANSWER.fullmatch(words) or outcomes.EVENT.fullmatch(words):
        return True
    return column.iloc[:SAMPLE_ROWS].nunique() > 1 or column.nunique() > 1


def _points(sample: pd.DataFrame) -> dict[str, int]:
    names = list(sample.columns)
    with_classes = [name for name in names if holds_classes(sample[name])]
    points = {name: _points_for_name(name, sample) for name in names}
    for name in with_classes:
        points[name] += HOLDS_CLASSES

    first, last = names[0], names[-1]
    points[first] += FIRST + _points_for_shape(sample, names[:SHORTEST_RUN], with_classes)
    points[last] += LAST_IN_A_TEXTBOOK if len(sample) < FEWEST_ROWS_OF_A_DATA_SET else LAST
    points[last] += _points_for_shape(sample, names[::-1][:SHORTEST_RUN], with_classes)
    return points


def _points_for_name(name: str, sample: pd.DataFrame) -> int:
    words, column = name_words(name), sample[name]
    is_coordinate = words == "y" and "x" in map(name_words, sample.columns)
    if outcomes.ANSWER.fullmatch(words) and not is_coordinate:
        return NAMED_AS_ANSWER
    if (
        outcomes.EVENT.search(words)
        and column.nunique() <= MOST_EVENT_VALUES
        and not _is_risk_factor(name, sample)
    ):
        return NAMED_AS_EVENT
    if outcomes.AMOUNT.fullmatch(words) and values_kind(column) == "number":
        return NAMED_AS_AMOUNT
    if outcomes.SORT.fullmatch(words) and holds_classes(column):
        return NAMED_AS_SORT
    return NAMED_AS_BACKGROUND if outcomes.BACKGROUND.fullmatch(words) else 0


def _is_risk_factor(name: str, sample: pd.DataFrame) -> bool:
    """Whether an event is only part of an inner column's name, and the last column is a flag just like it."""
    if outcomes.EVENT.fullmatch(name_words(name)) or name in (sample.columns[0], sample.columns[-1]):
        return False
    return _values(sample[name]) == _values(sample.iloc[:, -1])


def _points_for_shape(sample: pd.DataFrame, end: list[str], with_classes: list[str]) -> int:
    """`end` names the first or last column, and then its nearest neighbours."""
    name = end[0]
    points = IN_A_RUN if is_run(sample[end]) else 0
    with_text = [other for other in with_classes if values_kind(sample[other]) in TEXT_KINDS]
    stands_alone = [name] in (with_classes, with_text)
    if stands_alone and sample.shape[1] > FEWEST_MEASUREMENTS:
        return points + ONLY_CLASSES
    values = _values(sample[name])
    if len(values) != 2:
        return points
    # Yes and no say less where other columns have them too.
    is_shared = any(_values(sample[other]) == values for other in with_classes if other != name)
    return points + (TWO_CLASSES if is_shared else TWO_CLASSES_OF_ITS_OWN)


def _values(column: pd.Series) -> frozenset[object]:
    return frozenset(column.dropna().unique())


def holds_classes(column: pd.Series) -> bool:
    """Text, or a few whole numbers that recur.

    >>> holds_classes(pd.Series([1, 2, 1, 2])), holds_classes(pd.Series([10, 25, 31, 47]))
    (True, False)
    """
    distinct = pd.Series(column.dropna().unique())
    if len(distinct) < 2:
        return False
    if values_kind(column) != "number":
        return values_kind(column) in TEXT_KINDS
    return len(distinct) <= min(MOST_NUMBER_CLASSES, len(column) / 2) and bool(
        (distinct == distinct.round()).all()
    )


def is_run(columns: pd.DataFrame) -> bool:
    """Such as pixel 1, pixel 2 and pixel 3, or the answers to a list of yes-or-no questions.

    >>> is_run(pd.DataFrame({"q1": [1], "q2": [5], "q3": [2]})), is_run(pd.DataFrame({"a": [1], "b": [1]}))
    (True, False)
    """
    if columns.shape[1] < SHORTEST_RUN:
        return False
    stems = {re.sub(r"\d+$", "", str(name)) for name in columns}
    value_sets = {_values(column) for _, column in columns.items()}
    # The reader's own names for a file without a header say nothing.
    return (len(stems) == 1 and stems != {"column "}) or len(value_sets) == 1
