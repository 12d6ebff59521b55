"""Which parts of the record, other than its tables, a link or a project carries and changes."""

from dataclasses import replace

from .exercises import PracticeWork
from .options import Conventions
from .record import Work

# They determine the tree and what is on screen, so they are carried even at their defaults.
SCREEN_PARTS = ("algorithm", "conventions", "guess_first", "panel", "tabs")
# They are carried only if the sender has changed them.
PREFERENCE_PARTS = ("notation", "trial")
# A visitor's own progress, each with the page, the key of its tabs and the tab that shows it.
PROGRESS_PARTS = {
    "lesson": ("Learn", "learn_tab", "lesson"),
    "practice": ("Learn", "learn_tab", "practise"),
    "calculator": ("Entropy", "entropy_tab", "counts"),
    "game": ("Entropy", "entropy_tab", "game"),
    "halving": ("Entropy", "entropy_tab", "game"),
}
PERSONAL_PARTS = (*PROGRESS_PARTS, "pack")
FIRST_TABS = {"learn_tab": "lesson", "entropy_tab": "curve"}
CONVENTIONS_NOTICE = "Course conventions have changed to the sender's, so that you see the same tree."

_DEFAULTS = Work()


def copy_parts(work: Work, source: Work, names: list[str] | tuple[str, ...]) -> Work:
    return replace(work, **{name: getattr(source, name) for name in names})


def reset_parts(work: Work, names: list[str] | tuple[str, ...]) -> Work:
    return copy_parts(work, _DEFAULTS, names)


def drop_hidden_parts(work: Work, page: str) -> Work:
    """`work` without the personal parts that `page` does not show. The pack is never included."""
    open_tabs = FIRST_TABS | dict(work.tabs)
    visible = [
        name
        for name, (part_page, tabs_key, tab) in PROGRESS_PARTS.items()
        if part_page == page and open_tabs[tabs_key] == tab
    ]
    return reset_parts(work, [name for name in PERSONAL_PARTS if name not in visible])


def merge_project_settings(own: Work, received: Work) -> Work:
    """Personal parts are taken only where the receiver has none."""
    names = [*SCREEN_PARTS]
    names += [name for name in PREFERENCE_PARTS if not _is_default(received, name)]
    names += [name for name in PERSONAL_PARTS if _is_default(own, name)]
    return copy_parts(own, received, names)


def merge_practice(own: PracticeWork, received: PracticeWork) -> PracticeWork:
    """A link to the exercise that the receiver is working on does not set them back."""
    return own if own.restarted() == received.restarted() and own.done >= received.done else received


def describe_convention_change(before: Work, after: Work) -> str:
    """Empty unless conventions that the receiver had chosen were replaced."""
    return "" if before.conventions in (Conventions(), after.conventions) else CONVENTIONS_NOTICE


def _is_default(work: Work, name: str) -> bool:
    return getattr(work, name) == getattr(_DEFAULTS, name)
