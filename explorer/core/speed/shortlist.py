"""Pass over thresholds that cannot be the best."""

from explorer.core.measures import VARIANCE, Array
from explorer.core.search.counts import CountTable
from explorer.core.search.thresholds import between_values
from explorer.core.settings import Settings

from .chunks import in_promising_chunk

LONG_SEGMENT = 1000  # Bounding chunks pays from about this many entries to a segment.


def worth_scoring(table: CountTable, settings: Settings) -> Array:
    """True for each entry after which a cut might win."""
    cut_after = between_values(table)
    if _every_cut_matters(settings):
        return cut_after
    if settings.measure.strictly_concave:
        cut_after[:-1] &= ~_inside_one_class(table, cut_after)
    elif _chunks_can_be_bounded(table, settings) and len(cut_after) > LONG_SEGMENT * len(table.starts):
        cut_after &= in_promising_chunk(table, cut_after)
    return cut_after


def _every_cut_matters(settings: Settings) -> bool:
    return (
        settings.forbids_some_splits  # The better cut might be forbidden.
        or settings.penalises_cuts  # The penalty counts them all.
        or settings.loose_ties  # A worse cut might still tie.
        or settings.missing == "fractional"  # So might one beside a speck of a row.
    )


def _inside_one_class(table: CountTable, cut_after: Array) -> Array:
    """Cuts between two entries of one class, each alone with its value: 1.7x on continuous under ID3.

    As a cut moves through a stretch of one class, its cost under a strictly concave measure is lowest
    at one end of the stretch.
    """
    alone = cut_after & table.cell_begins
    alone[table.missing] = False
    alone[table.starts] = False  # A pure node still needs one cut to show.
    return alone[:-1] & alone[1:] & (table.label[:-1] == table.label[1:])


def _chunks_can_be_bounded(table: CountTable, settings: Settings) -> bool:
    two_branches = settings.binary or not len(table.missing)
    return settings.measure is VARIANCE and two_branches and not table.needs_precision
