"""One node's attributes under each criterion, as a verdict and an HTML table."""

from dataclasses import replace

from markupsafe import Markup

from explorer.core import Candidate, Explanation
from explorer.core.criteria import CLASSIFICATION_CRITERIA
from explorer.render.markup import bold, html_table
from explorer.render.measures import CRITERION_NAMES, criterion_noun
from explorer.render.style import Style, listed

MAX_COMPARED = 60


def compare(explanation: Explanation, style: Style, place: str) -> tuple[str, Markup]:
    scored = {criterion: explanation.under(criterion) for criterion in CLASSIFICATION_CRITERIA}
    winners = {
        criterion: [
            candidate.attribute for candidate in under.candidates if candidate.status in ("best", "tied")
        ]
        for criterion, under in scored.items()
    }
    agreed = set.intersection(*map(set, winners.values()))
    top = {name for names in winners.values() for name in names}
    winners_first = sorted(explanation.ranked, key=lambda candidate: candidate.attribute not in top)
    rows = [
        [
            style.attribute(candidate.attribute),
            *(_cell(under.candidates[candidate.index], agreed, style) for under in scored.values()),
        ]
        for candidate in winners_first[:MAX_COMPARED]
    ]
    table = html_table(
        ["Attribute", *(CRITERION_NAMES[criterion] for criterion in CLASSIFICATION_CRITERIA)], rows
    )
    return _verdict(explanation, winners, agreed, style, place), table


def _cell(candidate: Candidate, agreed: set[str], style: Style) -> str:
    settings = candidate.explanation.settings
    style = replace(style, measure=settings.measure)
    figure = style.number(candidate.score) if settings.by_ratio else style.figure(candidate.gain)
    if candidate.status not in ("best", "tied"):
        return figure
    starred = bold(f"★ {figure}")
    return starred if candidate.attribute in agreed else Markup("<mark>{}</mark>").format(starred)


def _verdict(
    explanation: Explanation, winners: dict[str, list[str]], agreed: set[str], style: Style, place: str
) -> str:
    if explanation.impurity == 0:
        return f"{place}, the rows are pure, so no attribute gains anything."
    if not any(winners.values()):
        return f"{place}, no attribute can split."
    if agreed:
        return f"{place}, every criterion puts {listed(sorted(map(style.attribute, agreed)), 3)} first."
    picks = [f"{criterion_noun(name)} picks {style.attribute(names[0])}" for name, names in winners.items()]
    return f"{place}, the criteria disagree: {listed(picks)}."
