"""Follows a column from one layout to another, when undoing a change renames it.

An edit names its column as the user saw it. Whatever is undone, a name stands for one place in the grid,
so a name that the table no longer has is looked up in the file's other layouts.
"""

from collections import deque
from dataclasses import dataclass, field, replace

from ..cells import Grid
from ..changes import LayoutChange
from ..limits import DataError
from ..precedent import Precedent
from .body import Body, find_body
from .class_counts import with_a_row_for_each_class

# The changes that decide what the columns are called.
NAMING_KEYS = frozenset(
    [
        LayoutChange.TITLE,
        LayoutChange.HEADER,
        LayoutChange.NO_HEADER,
        LayoutChange.LONG_HEADER,
        LayoutChange.SURVEY,
        LayoutChange.OTHER_TABLES,
    ]
)


@dataclass
class _LayoutNames:
    """The place of each name in one layout, and the keys of that layout's changes."""

    places: dict[str, int] = field(default_factory=dict)
    keys: set[str] = field(default_factory=set)


@dataclass
class Layouts:
    """The ways to find a table in one grid, by the set of changes that are undone."""

    grid: Grid
    precedent: Precedent
    _tried: dict[frozenset[str], _LayoutNames] = field(default_factory=dict)

    def body(self, undone: frozenset[str]) -> Body:
        body = self._find_body(undone)
        # A second file must keep the first table's names.
        if undone and not self.precedent.columns:
            body = _without_borrowed_names(body, self._names(frozenset()).places)
        self._tried[undone] = _LayoutNames(body.places, {change.key for change in body.log.changes})
        return body

    def _find_body(self, undone: frozenset[str]) -> Body:
        found = find_body(self.grid, undone, self.precedent)
        body = with_a_row_for_each_class(found, self.grid)
        made = body.columns.keys() - found.columns.keys()
        if not made & self.precedent.columns.keys():
            return body
        # A second file does not lack the columns that are about to be made for it.
        expected = {name: column for name, column in self.precedent.columns.items() if name not in made}
        found = find_body(self.grid, undone, replace(self.precedent, columns=expected))
        return with_a_row_for_each_class(found, self.grid)

    def place_of(self, name: str, undone: frozenset[str]) -> int | None:
        """Where the column with this name is, in the nearest layout that has one."""
        waiting = deque([undone, frozenset[str]()])
        seen = set(waiting)
        while waiting:
            current = waiting.popleft()
            layout = self._names(current)
            if name in layout.places:
                return layout.places[name]
            neighbours = [current ^ {key} for key in sorted(NAMING_KEYS & (layout.keys | current))]
            waiting.extend(other for other in neighbours if other not in seen)
            seen.update(neighbours)
        return None

    def _names(self, undone: frozenset[str]) -> _LayoutNames:
        if undone not in self._tried:
            try:
                self.body(undone)
            except DataError:
                self._tried[undone] = _LayoutNames()
        return self._tried[undone]


def _without_borrowed_names(body: Body, usual_places: dict[str, int]) -> Body:
    """A title such as "Play", made a header, must not take the name of the column "Play" further right."""

    def is_taken(name: str, place: int) -> bool:
        return usual_places.get(name, place) != place or body.places.get(name, place) != place

    places = {}
    for name, place in body.places.items():
        unique, number = name, 1
        while is_taken(unique, place):
            number += 1
            unique = f"{name} ({number})"
        places[unique] = place
    return replace(body, places=places, columns=dict(zip(places, body.columns.values(), strict=True)))
