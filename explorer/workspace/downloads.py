"""The files that a visitor can take away. Each is built only when it is asked for."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from explorer.core import GrowError, Tree
from explorer.core.evaluation.sampling import lines_of
from explorer.core.tree.nested import check_listing
from explorer.render.exports import dot, listings, python_code, slides, solution, stepping_page
from explorer.render.style import ALGORITHMS

from . import workers
from .pictures import secrets_of, view_on
from .scene import Scene
from .session import Session

FEW_STEPS = 10  # Any file of a tree with no more than this takes about as long as a click.


class Download(NamedTuple):
    label: str
    file_name: str
    build: Callable[[], str | bytes]


class Offer(NamedTuple):
    files: list[Download]
    refusal: str | None  # Why the listings of the whole tree are not among them.
    notes: list[str]


def offer(session: Session) -> Offer:
    grown = session.grown()
    tree, style = grown.tree, session.style(grown.tree)
    frame, algorithm = grown.table.frame[grown.recipe.columns], ALGORITHMS[grown.recipe.algorithm]
    if grown.pruned.reduced_error:
        frame = lines_of(tree, frame, grown.recipe.count)  # The solution's sums are over these alone.
    files = [
        Download(
            "Every step, for slides (ZIP)",
            "steps.zip",
            partial(slides.to_slides, tree, style),
        ),
        Download(
            "A page that steps (HTML)",
            "tree.html",
            partial(stepping_page.to_html, tree, style),
        ),
        Download(
            "Worked solution, to print",
            "solution.html",
            partial(solution.to_solution, tree, frame, style, algorithm),
        ),
        Download("Graphviz (DOT)", "tree.dot", partial(dot.to_dot, tree, style)),
    ]
    notes = []
    if tree.step_count > slides.MAX_STEPS:
        notes.append(
            f"The slides and the page hold the first {slides.MAX_STEPS} steps, and the finished tree."
        )
    if tree.step_count > solution.MAX_SPLITS or len(frame) > solution.MAX_ROWS:
        notes.append(f"The solution is bounded. {solution.BOUND}")
    if tree.nodes > dot.MAX_DOT_NODES:
        notes.append(f"DOT holds the top {dot.MAX_DOT_NODES:,} nodes. Rules, Python and JSON hold them all.")
    try:
        check_listing(tree)
    except GrowError as error:
        return Offer(files, str(error), notes)
    files += [
        Download("If-then rules", "rules.txt", partial(listings.to_rules, tree, style)),
        Download("Python function", "tree.py", partial(python_code.to_python, tree)),
        Download("JSON", "tree.json", partial(listings.to_json, tree)),
    ]
    return Offer(files, None, notes)


def slide_on_screen(session: Session) -> str:
    """The present step as SVG. Under Guess first it keeps back what the screen does."""
    scene = Scene.of(session)
    secrets = secrets_of(scene.stepper)
    painter = slides.slide_painter(scene.tree, scene.style, secrets.is_waiting if secrets else None)
    view, _ = view_on(painter, scene.stepper)
    return slides.slide(painter, view, scene.stepper.is_waiting, scene.sentence(), scene.node)


def build_file(tree: Tree, download: Download) -> str | bytes:
    """Raises GrowError."""
    return workers.run(download.build, tree.step_count > FEW_STEPS)
