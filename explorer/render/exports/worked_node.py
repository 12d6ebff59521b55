"""One node's arithmetic as HTML for a notebook. It has no scripts, and takes the page's colours."""

from dataclasses import replace

from explorer.core import Candidate, Explanation
from explorer.render.markup import TEMPLATES
from explorer.render.style import Style
from explorer.render.text.arithmetic import candidate_arithmetic, node_arithmetic
from explorer.render.text.candidates import score_noun, score_text, split_name
from explorer.render.text.nodes import where
from explorer.render.text.splits import node_sentence

MAX_CANDIDATES = 20


def worked_node_html(explanation: Explanation) -> str:
    """The tree's own split is open, and its rivals are folded beneath it, from the highest score down."""
    style = replace(Style.of(explanation.tree), measure=explanation.settings.measure)
    chosen = explanation.chosen
    rivals = [candidate for candidate in explanation.ranked if candidate is not chosen]
    candidates = [chosen, *rivals] if chosen else rivals
    # Under another criterion, the scores are not the reason for the tree's split.
    has_own_rules = explanation.settings == explanation.tree.settings
    return TEMPLATES.get_template("worked_node.html").render(
        place=where(explanation.node, style),
        sentence=node_sentence(explanation, style) if has_own_rules else "",
        of_the_node=node_arithmetic(explanation.summary, style),
        splits=[
            (_heading(candidate, style), candidate_arithmetic(candidate, style), candidate is chosen)
            for candidate in candidates[:MAX_CANDIDATES]
        ],
        unlisted=len(candidates[MAX_CANDIDATES:]),
    )


def _heading(candidate: Candidate, style: Style) -> str:
    name = split_name(candidate, style)
    if not candidate.usable:
        return f"{name}: ruled out"
    return f"{name}: {score_noun(candidate.explanation)} {score_text(candidate, style)}"
