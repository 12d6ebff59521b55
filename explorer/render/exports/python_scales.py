"""The parts of an exported Python module that compare levels, dates, times and durations."""

from collections.abc import Iterator, Mapping

from explorer.core import Column
from explorer.core.scales import DateScale, DurationScale, LevelScale, Scale, TimeScale

_READ_LEVEL = '''

def read_level(row, column):
    """Return the index of the value among the column's levels."""
    value = category(row, column)
    return None if value is None else LEVELS[column].index(value)'''

_READ_DATETIME = '''

def read_datetime(row, column):
    """Accept a date, a datetime or ISO 8601 text. A value with a time zone is converted to UTC."""
    if category(row, column) is None:
        return None
    value = datetime.fromisoformat(str(getattr(row[column], "start_time", row[column])))
    return value.astimezone(timezone.utc).replace(tzinfo=None) if value.tzinfo else value'''

_READ_DATE = """

def read_date(row, column):
    value = read_datetime(row, column)
    return value and value.date()"""

_READ_TIME = '''

def read_time(row, column):
    """Accept a time, or text such as 9:30."""
    value = category(row, column)
    if value is None:
        return None
    hour, rest = value.split(":", 1)
    return time.fromisoformat(f"{hour:0>2}:{rest}").replace(tzinfo=None)'''

_READ_DURATION = '''

def read_duration(row, column):
    """Accept a timedelta."""
    return None if category(row, column) is None else row[column]'''

# The functions that each reader needs.
_SOURCES = {
    "read_level": [_READ_LEVEL],
    "read_datetime": [_READ_DATETIME],
    "read_date": [_READ_DATETIME, _READ_DATE],
    "read_time": [_READ_TIME],
    "read_duration": [_READ_DURATION],
}


def get_reader_name(column: Column) -> str:
    if column.scale:
        return _get_scale_reader_name(column.scale)
    return "number" if column.numeric else "category"


def _get_scale_reader_name(scale: Scale) -> str:
    if isinstance(scale, DateScale) and scale.has_time_of_day:
        return "read_datetime"
    return "read_level" if isinstance(scale, LevelScale) else f"read_{scale.name}"


def format_operand(column: Column, threshold: float) -> str:
    """Return the expression that the reader's result is compared with."""
    match scale := column.scale:
        case LevelScale():
            return f"LEVELS[{column.name!r}].index({scale.format(threshold)!r})"
        case DateScale():
            type_name = "datetime" if scale.has_time_of_day else "date"
            return f"{type_name}.fromisoformat({scale.format(threshold).removesuffix('Z')!r})"
        case TimeScale():
            return f"time.fromisoformat({scale.format(threshold)!r})"
        case DurationScale():
            seconds, microseconds = divmod(scale.round_down(threshold), 1_000_000)
            return f"timedelta(seconds={seconds}, microseconds={microseconds})"
    return repr(threshold)


def generate_declarations(scales: Mapping[str, Scale]) -> Iterator[str]:
    """Yield the imports and the levels for `scales`, which are keyed by column name."""
    levels = {
        name: list(scale.level_names) for name, scale in scales.items() if isinstance(scale, LevelScale)
    }
    if len(levels) < len(scales):
        yield "from datetime import date, datetime, time, timedelta, timezone\n"
    if levels:
        yield f"LEVELS = {levels!r}  # Lowest first.\n"


def generate_readers(scales: Mapping[str, Scale]) -> Iterator[str]:
    names = map(_get_scale_reader_name, scales.values())
    yield from dict.fromkeys(source for name in names for source in _SOURCES[name])
