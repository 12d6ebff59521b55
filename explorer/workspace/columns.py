"""What a table's columns can be used for."""

from functools import cache, cached_property

import pandas as pd

from explorer.core import criteria_for, is_numeric, is_regression
from explorer.data import Table, identifier_columns, likely_targets
from explorer.data.kinds import values_kind

from .record import TableWork, TargetWork


class Columns:
    """Remembers what it finds, as every click asks and an answer can take a pass over a column."""

    def __init__(self, table: Table) -> None:
        frame = table.frame
        self.table, self.names = table, list(frame.columns)
        self._is_regression = cache(
            lambda name, criterion, chosen: is_regression(frame[str(name)], criterion, chosen)
        )
        self._criteria_for = cache(lambda name, chosen: criteria_for(frame[str(name)], chosen))
        self.can_count = cache(lambda name: _can_count(frame[str(name)]))

    @cached_property
    def identifiers(self) -> dict[str, str]:
        """The columns that the tree does without unless they are put back, each with the reason."""
        return identifier_columns(self.table.frame) | self.table.declared_unused

    @property
    def usual_target(self) -> str:
        return self.table.target

    @cached_property
    def likely_targets(self) -> list[str]:
        return likely_targets(self.table.frame, self.table.declared_unused)

    @cached_property
    def overview(self) -> pd.DataFrame:
        return pd.DataFrame(
            [name, values_kind(cells), cells.nunique(), cells.isna().sum()]
            for name, cells in self.table.frame.items()
        ).set_axis(["Column", "Kind", "Distinct", "Missing"], axis=1)

    def target(self, work: TableWork) -> str:
        """The chosen one, unless the table is now read without it."""
        return work.target if work.target in self.names else self.usual_target

    def possible_counts(self, work: TableWork) -> list[str]:
        target = self.target(work)
        return [name for name in self.names if name != target and self.can_count(name)]

    def count(self, work: TableWork) -> str | None:
        usable = work.count in self.names and work.count != self.target(work) and self.can_count(work.count)
        return work.count if usable else None

    def attributes(self, work: TableWork) -> list[str]:
        """The columns that the tree may ask about. With nothing else, a counter is used as a number."""
        taken = (self.target(work), self.count(work))
        offered = [name for name in self.names if name not in taken]
        kept = [name for name in offered if work.used.get(name, name not in self.identifiers)]
        return kept or [name for name in offered if work.used.get(name, is_numeric(self.table.frame[name]))]

    def criteria(self, work: TableWork) -> list[str]:
        """Those that suit the target."""
        return self._criteria_for(self.target(work), self._chosen_task(work))

    def is_regression(self, work: TableWork, criterion: str | None) -> bool:
        return self._is_regression(self.target(work), criterion, self._chosen_task(work))

    def suits_either_task(self, work: TableWork) -> bool:
        return is_numeric(self.table.frame[self.target(work)])

    def _chosen_task(self, work: TableWork) -> bool | None:
        return work.targets.get(self.target(work), TargetWork()).regression


def _can_count(cells: pd.Series) -> bool:
    return is_numeric(cells) and not (cells < 0).any()
