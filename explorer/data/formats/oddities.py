"""What a sheet shows differently from the values that it stores."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain, islice

from ..wording import ITEMS_SHOWN, amount_of
from .extent import column_letters


@dataclass
class Oddities:
    """Rows and columns are counted from 1."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    uncalculated: int = 0
    first_uncalculated: str = ""

    def add_uncalculated(self, cell_name: str, count: int = 1) -> None:
        self.uncalculated += count
        self.first_uncalculated = self.first_uncalculated or cell_name

    def formula_remarks(self) -> list[str]:
        if not self.uncalculated:
            return []
        where = f", starting at {self.first_uncalculated}" if self.first_uncalculated else ""
        return [
            f"Found no stored value for {amount_of(self.uncalculated, 'formula')}{where}. "
            "Such cells are read as empty. Open the workbook in a spreadsheet program and save it again."
        ]

    def hidden_remarks(self, rows: range, columns: range) -> list[str]:
        """On what is hidden within these rows and columns, which are those that hold values."""
        return [
            *_hidden_remark("hidden row", self.hidden_rows, rows, str),
            *_hidden_remark("hidden column", self.hidden_columns, columns, column_letters),
        ]


def _hidden_remark(noun: str, hidden: list[range], used: range, name: Callable[[int], str]) -> list[str]:
    runs = [range(max(run.start, used.start), min(run.stop, used.stop)) for run in hidden]
    count = sum(map(len, runs))
    if not count:
        return []
    shown = [name(number) for number in islice(chain(*runs), ITEMS_SHOWN)]
    if count > len(shown):
        shown.append("…")
    return [f"Read {amount_of(count, noun)} ({', '.join(shown)}) along with the rest."]
