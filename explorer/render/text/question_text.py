"""Sentences and tables for twenty questions."""

from markupsafe import Markup

from explorer.core.lessons import questions
from explorer.render.markup import html_table
from explorer.render.style import Style, plural


def state_of_play(game: questions.Game, style: Style) -> str:
    if game.over:
        _, most = questions.halving_questions(game.size)
        return (
            f"It is {game.low:,}! You took {plural(len(game.asked), 'question')}. "
            f"Halving never takes more than {most}."
        )
    if not game.asked:
        sentence = (
            "I am thinking of a number from {low:,} to {high:,}: {count:,} candidates, {left} left to find."
        )
    elif game.turns()[-1].bigger:
        sentence = "Yes. It is from {low:,} to {high:,}: {count:,} candidates, {left} left to find."
    else:
        sentence = "No. It is from {low:,} to {high:,}: {count:,} candidates, {left} left to find."
    return sentence.format(low=game.low, high=game.high, count=game.candidates, left=style.amount(game.bits))


def turns_table(game: questions.Game, style: Style) -> Markup:
    header = ["Question", "Answer", "Expected gain", "Numbers left", f"{style.unit.capitalize()} left"]
    rows = [
        [
            f">\N{NO-BREAK SPACE}{turn.k:,}?",
            "yes" if turn.bigger else "no",
            style.figure(turn.expected_gain),
            f"{turn.after.candidates:,}",
            style.figure(turn.after.bits),
        ]
        for turn in game.turns()
    ]
    return html_table(header, rows)


def strategies_table(size: int, step: int) -> Markup:
    strategies = {
        "Halving": questions.halving_questions(size),
        "Creeping": questions.creeping_questions(size, step),
    }
    rows = [[name, f"{mean:,.1f}", f"{most:,}"] for name, (mean, most) in strategies.items()]
    return html_table(["Questions", "On average", "At most"], rows)


def best_cuts_sentence(cells: int, secret: int) -> str:
    own = questions.one_hot_entropies(cells, secret).argmin()
    average = questions.average_one_hot_entropies(cells).argmin()
    return (
        f"For this secret the best cut is beside it, at i = {own}. But you do not know the secret, "
        f"and over all secrets the best cut is the middle, i = {average}."
    )


def cuts_table(cells: int, secret: int, style: Style) -> dict[str, list]:
    return {
        "Cut i": list(range(cells)),
        "This secret": [style.figure(left) for left in questions.one_hot_entropies(cells, secret)],
        "Average over all secrets": [
            style.figure(left) for left in questions.average_one_hot_entropies(cells)
        ],
    }
