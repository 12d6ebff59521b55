"""How each impurity measure and each criterion is shown. A new one needs an entry here, and no more."""

from collections.abc import Callable
from dataclasses import dataclass

from explorer.core import CRITERIA
from explorer.core.measures import ENTROPY, GINI, Array


@dataclass(frozen=True)
class CurveDisplay:
    """In the readouts, {p} and {q} are two shares that sum to 1."""

    term: Callable[[Array], Array]  # One class's part of the impurity, from its share.
    term_readout: str
    two_class_readout: str
    terms_caption: str = "p = a class's share; the terms sum to {impurity}"
    largest_class_only: bool = False


@dataclass(frozen=True)
class MeasureDisplay:
    noun: str
    symbol: str
    # A Jinja template of the formula with a set's own numbers in. It may use the macros of typeset.html,
    # and is given `style`, `rows`, `impurity`, and `counts` (the classes present) or `mean`.
    formula: str
    curve: CurveDisplay | None = None  # Regression has none.
    logarithmic: bool = False  # Its figures are in bits, or in the course's own unit.


@dataclass(frozen=True)
class CriterionDisplay:
    title: str
    score_noun: str = "gain"  # As in "outlook has the highest gain".


MEASURES = {
    "entropy": MeasureDisplay(
        noun="entropy",
        symbol="H",
        formula="{{ entropy_terms(counts, style.log) }}",
        curve=CurveDisplay(
            term=lambda p: -ENTROPY.term(p),
            term_readout="−{p} {log} {p}",
            two_class_readout="H = −{p} {log} {p} − {q} {log} {q}",
        ),
        logarithmic=True,
    ),
    "gini": MeasureDisplay(
        noun="Gini",
        symbol="Gini",
        formula="1 − {% call(count) series(counts, '−') %}({{ share(count, rows) }})²{% endcall %}",
        curve=CurveDisplay(
            term=lambda p: p - GINI.term(p),
            term_readout="{p} × (1 − {p})",
            two_class_readout="Gini = 1 − {p}² − {q}²",
        ),
    ),
    "error": MeasureDisplay(
        noun="error",
        symbol="Error",
        formula="1 − {{ share(counts | max, rows) }}",
        curve=CurveDisplay(
            term=lambda p: 1 - p,
            term_readout="1 − {p}",
            two_class_readout="Error = 1 − max({p}, {q})",
            terms_caption="p = largest share; error {impurity}",
            largest_class_only=True,
        ),
    ),
    "variance": MeasureDisplay(
        noun="variance",
        symbol="Var",
        formula=(
            "{{ over('Σ (y − ' ~ style.operand(mean) ~ ')²', rows | weight) }} = "
            "{{ over(style.number(impurity * rows), rows | weight) }}"
        ),
    ),
}

CRITERION_DISPLAYS = {
    "entropy": CriterionDisplay("Information gain"),
    "gain_ratio": CriterionDisplay("Gain ratio", "gain ratio"),
    "gini": CriterionDisplay("Gini gain"),
    "error": CriterionDisplay("Error reduction"),
    "variance": CriterionDisplay("Variance reduction", "variance reduction"),
}

# Core says which criteria there are, and in what order.
CRITERION_NAMES = {name: CRITERION_DISPLAYS[name].title for name in CRITERIA}


def criterion_noun(criterion: str) -> str:
    """Within a sentence, as in "information gain". Gini is a name, and keeps its capital."""
    return CRITERION_NAMES[criterion].lower().replace("gini", "Gini")
