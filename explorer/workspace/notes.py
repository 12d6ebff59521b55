"""What a visitor must know about the table before trusting the tree."""

from typing import NamedTuple

from explorer.core.tree.facts import splits_made_by_hand
from explorer.data import Table, giveaway_columns
from explorer.data.wording import row_name
from explorer.render.names import short
from explorer.render.style import listed, plural

from .recipe import Recipe
from .record import FIRST_SAMPLE, LessonWork
from .session import Session

MAX_FACTS = 2
MAX_OTHER_TARGETS = 3


class ColumnNote(NamedTuple):
    """A note with one button, which puts some columns in the tree or takes them out."""

    text: str
    action: str
    columns: list[str]
    use: bool


class TargetNote(NamedTuple):
    """That the target is only a guess, with the other likely ones."""

    text: str
    others: list[str]


def about_the_target(session: Session) -> TargetNote | None:
    work, target = session.work.table, session.target
    # If the table is now read without the chosen target, another has been guessed.
    if not work.target_is_a_guess and target == work.target:
        return None
    others = [name for name in session.columns.likely_targets if name != target][:MAX_OTHER_TARGETS]
    if session.work.guess_first:
        others = []  # Their buttons would be taken for answers to the question.
    text = f"The target, {short(target, 24, session.columns.names)}, is a guess."
    return TargetNote(f"{text} Keep it, or pick another." if others else text, others)


def offers_the_lesson(session: Session) -> bool:
    """On the screen that a newcomer sees first, until the lesson is begun."""
    work = session.work
    return work.current == FIRST_SAMPLE and work.lesson == LessonWork() and not work.guess_first


def about_the_columns(session: Session) -> list[ColumnNote]:
    grown, reasons, notes = session.grown(), session.columns.identifiers, []
    recipe = grown.recipe

    def named(names: list[str]) -> str:
        shown = listed([short(name, 24, session.columns.names) for name in names], 3)
        return f"Each of {shown}" if len(names) > 1 else shown

    identifiers = [name for name in reasons if name not in (recipe.target, recipe.count)]
    if left_out := [name for name in identifiers if name not in recipe.attributes]:
        explained = listed([f"{named([name])} ({reasons[name]})" for name in left_out], 3)
        notes.append(ColumnNote(f"Left out: {explained}.", "Put back", left_out, True))
    if session.work.guess_first:
        return notes  # The rest would name the winner.
    found = [name for name in identifiers if name not in grown.table.declared_unused]
    if put_back := [name for name in found if name in recipe.attributes]:
        text = (
            f"{named(put_back)} can tell the rows apart, so gain loves it. It says nothing about a new row."
        )
        notes.append(ColumnNote(text, "Leave out", put_back, False))
    giveaways = grown.unpruned.results.of(_giveaways, grown.table, grown.unpruned.recipe)
    if giveaways := [name for name in giveaways if name not in found]:
        text = (
            f"{named(giveaways)} gives {short(recipe.target)} away by itself. "
            "Would you know it for a new row?"
        )
        notes.append(ColumnNote(text, "Leave it out", giveaways, False))
    return notes


def about_own_splits(session: Session) -> str | None:
    grown = session.grown()
    idle = len(grown.recipe.splits) - splits_made_by_hand(grown.tree)
    if not idle:
        return None
    return f"Not applied, as this tree has no place for it: {plural(idle, 'split')} made by hand."


def about_the_rows(session: Session) -> str:
    grown = session.grown()
    facts = grown.unpruned.results.of(_facts, grown.table, grown.unpruned.recipe)
    if len(facts) <= MAX_FACTS:
        return " ".join(facts)
    return " ".join([*facts[:MAX_FACTS], f"And {plural(len(facts) - MAX_FACTS, 'more note')}."])


def _giveaways(table: Table, recipe: Recipe) -> list[str]:
    return giveaway_columns(table.frame[[*recipe.attributes, recipe.target]], recipe.target)


def _facts(table: Table, recipe: Recipe) -> list[str]:
    no_target = table.frame[recipe.target].isna().to_numpy()
    lacking, facts = {recipe.target: no_target}, []
    if recipe.count:
        facts.append(f"Each line stands for as many rows as its {short(recipe.count)} says.")
        lacking[recipe.count] = table.frame[recipe.count].isna().to_numpy() & ~no_target
    for name, marked in lacking.items():
        if rows := int(marked.sum()):
            first = row_name(table.row_ids[marked.argmax()])
            which = first if rows == 1 else f"the first is {first}"
            facts.append(f"Left out {plural(rows, 'row')} with no {short(name)} ({which}).")
    return facts + [short(note, 110) for note in table.notes]
