"""Turn a DataFrame into integer codes, once, so that growing only ever counts."""

import warnings
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.core import c45
from explorer.core.cells import as_categories, as_floats, is_numeric, merges_as_floats, spell
from explorer.core.criteria import is_regression
from explorer.core.errors import GrowError
from explorer.core.measures import Array
from explorer.core.scales import Scale, infer_scale
from explorer.core.speed.jobs import map_jobs
from explorer.core.speed.ranking import rank

MAX_CLASSES = 1000
TRUTH_SPELLINGS = {"true": ("true", "True", "TRUE", "1"), "false": ("false", "False", "FALSE", "0")}


@dataclass(frozen=True, eq=False)
class Column:
    """Code 0 is missing. Code i is the i-th smallest number, or the i-th category to appear."""

    key: Hashable
    numbers: Array  # By code, NaN first. A category's number is its place in `names`.
    names: list[str] | None = None
    scale: Scale | None = None  # Of ordered levels, dates or times, which are stored and split as numbers.

    @property
    def name(self) -> str:
        return str(self.key)

    @property
    def numeric(self) -> bool:
        return self.names is None

    def read(self, cells: pd.Series) -> Array:
        """New cells as this column's numbers. A category never seen in training is -1."""
        if self.scale is not None:
            try:
                return self.scale.encode(cells)
            except (ValueError, TypeError) as error:
                expected = self.scale.describe_values()
                raise GrowError(f"Column {self.name} must hold {expected}. {error}") from None
        if self.names is None:
            try:
                return as_floats(cells)
            except (ValueError, TypeError) as error:
                raise GrowError(f"Column {self.name} must hold numbers. {error}") from None
        codes, values = pd.factorize(cells)
        places = [self.places.get(spell(value), -1) for value in values]
        return np.array([*places, np.nan])[codes]  # pandas codes a missing cell as -1, the last.

    def read_value(self, value: object) -> float:
        """Return the number of one value, such as a level or a date. Raises GrowError."""
        return float(self.read(pd.Series([value]))[0])

    @cached_property
    def places(self) -> dict[str, int]:
        """By spelling. True and false have several, as pandas turns such text into booleans."""
        exact = {name: place for place, name in enumerate(self.names or [])}
        if not all(name.lower() in TRUTH_SPELLINGS for name in exact):
            return exact
        others = {other: place for name, place in exact.items() for other in TRUTH_SPELLINGS[name.lower()]}
        return others | exact


@dataclass(frozen=True, eq=False)
class Data:
    """The training rows: those with a target and a weight above 0."""

    columns: list[Column]
    codes: Array  # (column, row)
    target_name: str
    target: Array  # Class numbers, or the values to regress on.
    classes: Array | None  # As they stand in the frame, in order of first appearance.
    weight: Array | None
    positions: Array  # Of these rows in the frame.

    @cached_property
    def class_names(self) -> list[str]:
        return [] if self.classes is None else [spell(value) for value in self.classes]

    @cached_property
    def numeric(self) -> Array:
        return np.array([column.numeric for column in self.columns], dtype=bool)

    @cached_property
    def sizes(self) -> Array:
        """The number of codes in each column."""
        return np.array([len(column.numbers) for column in self.columns], dtype=np.intp)

    @cached_property
    def kinds(self) -> tuple[Array, Array]:
        """The numeric columns and the others, each from fewest values to most."""
        order = self.sizes.argsort(kind="stable")
        return order[self.numeric[order]], order[~self.numeric[order]]

    @cached_property
    def magnitudes(self) -> Array:
        return np.array([np.abs(column.numbers[1:]).max(initial=0) for column in self.columns])

    @cached_property
    def close_gaps(self) -> Array:
        """For each column, the gap within which C4.5 merges two values; or NaN if no two are so close."""
        gaps = c45.least_gap(self.magnitudes)
        for index, column in enumerate(self.columns):
            if not (column.numbers[:-1] + gaps[index] >= column.numbers[1:]).any():
                gaps[index] = np.nan
        return gaps

    @cached_property
    def total_weight(self) -> float:
        return float(len(self.target) if self.weight is None else self.weight.sum())

    @cached_property
    def whole_counts(self) -> bool:
        return self.weight is None or bool((self.weight == np.floor(self.weight)).all())

    @cached_property
    def _numbers(self) -> tuple[Array, Array]:
        """All the columns' numbers end to end, and where each column's begin."""
        joined = np.concatenate([column.numbers for column in self.columns] or [np.empty(0)])
        return joined, self.sizes.cumsum() - self.sizes

    @cached_property
    def has_missing(self) -> Array:
        return self.codes.min(axis=1) == 0

    def codes_at(self, columns: Array, rows: Array) -> Array:
        """(column, row)"""
        codes = np.empty((len(columns), len(rows)), dtype=self.codes.dtype)
        for its_codes, column in zip(codes, columns, strict=True):
            self.codes[column].take(rows, out=its_codes, mode="clip")
        return codes

    def decode(self, column: Array, code: Array) -> Array:
        """The number that each code stands for in its column."""
        numbers, offsets = self._numbers
        return numbers.take(offsets.take(column) + code)

    def cells(self, column: Array, row: Array) -> Array:
        """The number at each (column, row)."""
        return self.decode(column, self.codes.take(column * len(self.target) + row))

    def subset(self, weight: Array) -> Data:
        """The rows to which this gives a weight above 0, without encoding them again.

        Classes and categories keep their numbers, so trees grown on different subsets can share test rows.
        A numeric column forgets the values that are left out, as no threshold may rest on those.
        """
        kept = weight.nonzero()[0]
        columns, codes = list(self.columns), self.codes.take(kept, axis=1)
        for index in self.numeric.nonzero()[0]:
            present = np.zeros(self.sizes[index], dtype=bool)
            present[0] = present[codes[index]] = True
            codes[index] = (present.cumsum() - 1).take(codes[index])
            columns[index] = replace(columns[index], numbers=columns[index].numbers[present])
        weights = None if (weight[kept] == 1).all() else weight[kept].astype(float)
        target, positions = self.target[kept], self.positions[kept]
        return Data(columns, codes, self.target_name, target, self.classes, weights, positions)

    def column_index(self, name: Hashable) -> int:
        names = [column.name for column in self.columns]
        if str(name) not in names:
            raise GrowError(f"There is no attribute called {name}.")
        return names.index(str(name))


def encode(frame: pd.DataFrame, target: Hashable, weight: Hashable | None, criterion: str | None) -> Data:
    """Code a table. With no `criterion`, the target's values decide the task."""
    check_columns(frame, target, weight)
    keep = frame[target].notna().to_numpy()
    weights = None
    if weight is not None:
        weights = _weights(frame[weight])
        keep = keep & (weights > 0)
        weights = weights[keep]
    if not keep.any():
        if weight is None:
            raise GrowError(f"No row has a value for {target}, so there is nothing to learn from.")
        raise GrowError(
            f"No row has a value for {target} and a count above 0, so there is nothing to learn from."
        )
    if not keep.all():
        frame = frame[keep]

    attributes = [cells for key, cells in frame.items() if key != target and key != weight]
    numeric = [_stays_numeric(cells) for cells in attributes]
    codes = np.empty((len(attributes), len(frame)), dtype=np.uint32)

    def code_column(index: int) -> Column:
        cells = attributes[index]
        if numeric[index]:
            return Column(cells.name, rank(as_floats(cells), codes[index]))
        if scale := infer_scale(cells):
            return Column(cells.name, rank(scale.encode(cells), codes[index]), scale=scale)
        places, _, names = as_categories(cells)
        codes[index] = places + 1
        return Column(cells.name, np.append(np.nan, np.arange(len(names))), names)

    columns = map_jobs(code_column, range(len(attributes)), codes.size)
    most = max((len(column.numbers) for column in columns), default=0)
    narrow = codes.astype(np.min_scalar_type(most), copy=False)  # So that more of them stay in the cache.
    regression = is_regression(frame[target], criterion)
    labels, classes = (_values(frame[target]), None) if regression else _classes(frame[target])
    return Data(columns, narrow, str(target), labels, classes, weights, keep.nonzero()[0])


def check_frame(frame: pd.DataFrame) -> list[str]:
    """The frame's column names."""
    if not isinstance(frame, pd.DataFrame):
        raise GrowError(f"The table must be a pandas DataFrame, not a {type(frame).__name__}.")
    names = [str(key) for key in frame.columns]
    if len(set(names)) < len(names):
        raise GrowError(f"Two columns are called {max(names, key=names.count)}. Rename one.")
    return names


def check_columns(frame: pd.DataFrame, target: Hashable, weight: Hashable | None) -> None:
    names = check_frame(frame)
    keys = {"target": target} if weight is None else {"target": target, "weight": weight}
    for role, key in keys.items():
        if not pd.api.types.is_hashable(key):
            raise GrowError(
                f"{role} must be the name of a column, but it is of type {type(key).__name__}. Put the "
                f'values in the table and name them, as in frame.assign(name=values) with {role}="name".'
            )
        if key not in frame.columns:
            raise GrowError(
                f"There is no column called {key}. The columns are {', '.join(names[:20]) or 'none'}."
            )
    if target == weight:
        raise GrowError(f"{target} cannot be both the target and the count column.")


def _stays_numeric(cells: pd.Series) -> bool:
    if merges_as_floats(cells):
        warnings.warn(
            f"Column {cells.name} holds integers too long to tell apart as numbers, so each is a category. "
            "To split it at thresholds, subtract its smallest value or convert it to floats.",
            stacklevel=2,
        )
        return False
    return is_numeric(cells)


def _weights(cells: pd.Series) -> Array:
    """A blank count is 0."""
    if is_numeric(cells):
        weights = np.nan_to_num(as_floats(cells))
        if ((weights >= 0) & (weights <= 1e15)).all():
            return weights
    raise GrowError(f"The count column {cells.name} must hold only numbers from 0 to 10^15.")


def _values(target: pd.Series) -> Array:
    if not is_numeric(target):
        raise GrowError(f"Variance needs a numeric target, and {target.name} is not one.")
    if merges_as_floats(target):
        raise GrowError(
            f"{target.name} holds integers too long to tell apart as numbers. Subtract its smallest value."
        )
    values = as_floats(target)
    if np.abs(values).max() > 1e100:
        raise GrowError(f"{target.name} holds a number that is infinite or too large to square.")
    return values


def _classes(target: pd.Series) -> tuple[Array, Array]:
    labels, classes, _ = as_categories(target)
    if len(classes) > MAX_CLASSES:
        raise GrowError(
            f"{target.name} has {len(classes):,} different values, and a tree takes at most "
            f"{MAX_CLASSES:,} classes. Pick another target."
        )
    return labels.astype(np.uint8 if len(classes) < 256 else np.uint16), classes
