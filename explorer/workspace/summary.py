"""The finished tree as an answer: why it is this size, and its leaves in order of interest."""

from dataclasses import replace

from explorer.core import GrowError, Node, Tree
from explorer.core.evaluation.classes import ClassScores, compute_class_scores
from explorer.core.evaluation.outcome import Outcome
from explorer.core.evaluation.rates import count_class_rows, is_imbalanced, rank_leaves
from explorer.data import DataError, Table
from explorer.render.text.score_sentences import format_headline_score
from explorer.render.text.size_sentences import compare_with_full_tree, reduced_error_sentence

from .grown import Grown
from .options import CROSS_VALIDATED_SIZES, LEGACY_SIZES, TrialOptions
from .second_files import find_test_file_problem
from .session import Session
from .trials import Trial, estimate


def find_selected_size(grown: Grown, offered: tuple[str, ...]) -> str | None:
    """Return the offered size that describes the tree, or None if the visitor set how far to prune."""
    if grown.recipe.is_pruned_by_hand:
        return None
    size = LEGACY_SIZES.get(grown.recipe.options.size, grown.recipe.options.size)
    return "cv" if size in CROSS_VALIDATED_SIZES and size not in offered else size


def select_trial(session: Session) -> Trial:
    """Return the trial behind the score on every page. Without a usable test file, the table is split."""
    options, file = session.work.trial, None
    if options.method == "file" and not (file := _find_usable_test_file(session)):
        options = replace(options, method=None)
    return Trial.of(options, session.table, file)


def _find_usable_test_file(session: Session) -> Table | None:
    """The Test page reports why a file is unusable, so the errors are not repeated here."""
    if not (attached := session.work.table.files.get("test")):
        return None
    grown = session.grown()
    try:
        file = session.shelf.second_table(attached, session.table)
        if grown.unpruned.results.of(find_test_file_problem, grown.unpruned, file):
            return None
        estimate(grown, Trial.of(session.work.trial, session.table, file))
    except DataError, GrowError:
        return None
    return file


def get_class_scores(session: Session, outcome: Outcome) -> ClassScores | None:
    if outcome.regression:
        return None
    return session.grown().results.of(compute_class_scores, outcome, get_positive_class(session), keep=4)


def get_positive_class(session: Session) -> str | None:
    """Return None unless there are exactly two classes."""
    tree = session.grown().tree
    return tree.classes[class_of_interest(tree, session.work.trial)] if len(tree.classes) == 2 else None


def describe_size(session: Session) -> str | None:
    """Return the note for a tree whose size was chosen on validation rows."""
    grown = session.grown()
    pruned = grown.pruned
    if pruned.reduced_error:
        return reduced_error_sentence(pruned.reduced_error)
    if not pruned.choice:
        return None
    full = pruned.choice.links.tree
    if pruned.tree.leaves == full.leaves:
        return "No smaller tree does about as well on unseen rows, so this is also the full tree."
    result, imbalanced = estimate(grown, select_trial(session)), is_imbalanced(full)
    (metric, score), (_, full_score) = (
        format_headline_score(outcome, get_class_scores(session, outcome) if imbalanced else None)
        for outcome in (result.outcome, result.full_outcome or result.outcome)
    )
    return compare_with_full_tree(pruned.tree, full, metric, score, full_score)


def class_of_interest(tree: Tree, options: TrialOptions) -> int:
    """Unless another is chosen, the rarest: those who leave, fall ill or default."""
    if options.class_of_interest is not None and options.class_of_interest < len(tree.classes):
        return options.class_of_interest
    counts = count_class_rows(tree.root).tolist()
    return counts.index(min(counts))


def leaves_to_list(tree: Tree, options: TrialOptions) -> list[Node]:
    return rank_leaves(tree, options.ranking, class_of_interest(tree, options), options.rules)
