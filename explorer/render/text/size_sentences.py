"""Why a tree is the size that it is."""

from explorer.core import Tree
from explorer.core.pruning.best_size import SizeChoice
from explorer.core.pruning.reduced_error import ReducedError
from explorer.render.style import leaves_text, rows_text

LEARNING_CURVE = (
    "Each tree is grown and pruned as yours is, and tested on the same rows. "
    "If the error on those is still falling at the right, more rows would help."
)


def lowest_error_sentence(place: str) -> str:
    return f"The error on unseen rows is lowest {place}, though a size picked that way is flattered."


def compare_with_full_tree(tree: Tree, full: Tree, metric: str, score: str, full_score: str) -> str:
    """Both scores are on the same test rows."""
    size = "one leaf, as no split clearly helps" if tree.leaves == 1 else leaves_text(tree.leaves)
    return (
        f"Pruned to {size}: its test {metric} is {score}, "
        f"against {full_score} with all {leaves_text(full.leaves)}."
    )


def choice_sentence(choice: SizeChoice) -> str:
    if not choice.trees:
        return "There is no split to prune."
    method = "one hold-out" if choice.trees == 1 else f"{choice.trees}-fold cross-validation"
    if choice.metric == "brier":
        return f"Its size is the smallest within half a standard error of the best Brier score, by {method}."
    return f"Its size is the smallest within one standard error of the lowest error, by {method}."


def reduced_error_sentence(pruning: ReducedError) -> str:
    grown, pruned = pruning.grown, pruning.pruned
    return (
        f"Grown to {leaves_text(grown.leaves)} on {rows_text(grown.root.rows)}. Reduced-error pruning on the "
        f"other {rows_text(pruning.pruning_rows)} left {leaves_text(pruned.leaves)}."
    )
