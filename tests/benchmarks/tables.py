"""Seeded synthetic tables: a few informative columns, one interaction, and noise."""

import numpy as np
import pandas as pd

FORMS = {
    "continuous": lambda values: values,
    "rounded": lambda values: values.round(1),
    "counts": lambda values: np.floor(np.exp(values)),
    "0 or 1": lambda values: (values > 0.8).astype(float),
}
NOISE = {"strong": 1, "weak": 8, "skewed": 1}  # The informative columns' sum has a deviation of 1 to 4.
RARE = 0.05  # With a skewed signal, the share of rows outside the commonest class.


def make_table(rows=100_000, columns=20, kind="continuous", classes=2, missing=0.0, seed=0, signal="strong"):
    """`classes=0` gives a regression target."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(max(columns, 8), rows))
    score = random.normal(size=6) @ x[:6] + x[6] * x[7] + NOISE[signal] * random.normal(size=rows)
    table = {}
    for index, values in enumerate(x[:columns]):
        form = ("continuous", "rounded", "categorical")[index % 3] if kind == "mixed" else kind
        levels = 3 + index % 6
        if form == "categorical":
            names = np.array([f"v{n}" for n in random.permutation(levels)], dtype=object)
            cells = pd.Series(names[pd.qcut(values, levels, labels=False)], dtype="str")
        else:
            cells = pd.Series(FORMS[form](values))
        table[f"x{index}"] = cells.mask(random.random(rows) < missing) if missing else cells
    return pd.DataFrame(table | {"y": _target(score, classes, skewed=signal == "skewed")})


def _target(score, classes, skewed):
    """Skewed amounts have a long tail, as prices do. Skewed classes are all rare but one."""
    if not classes:
        return np.exp(score / score.std()) if skewed else score
    quantiles = [0, *np.linspace(1 - RARE, 1, classes)] if skewed else classes
    labels = np.array([f"c{n}" for n in range(classes)], dtype=object)
    return pd.Series(labels[pd.qcut(score, quantiles, labels=False)], dtype="str")


def churn_table(rows=7000, seed=0):
    """Wide and noisy, like a telephone company's: a few columns matter, and about a quarter leave."""
    random = np.random.default_rng(seed)
    contract = random.choice(["Month-to-month", "One year", "Two year"], rows, p=[0.55, 0.21, 0.24])
    internet = random.choice(["Fiber optic", "DSL", "No"], rows, p=[0.44, 0.34, 0.22])
    payment = random.choice(["Electronic check", "Mailed check", "Bank transfer", "Credit card"], rows)
    tenure = random.integers(0, 73, rows)
    monthly = 20 + 35 * (internet == "DSL") + 70 * (internet == "Fiber optic") + random.normal(0, 6, rows)
    table = {"customer": [f"C{number:06d}" for number in random.permutation(rows)], "tenure": tenure}
    table |= {"contract": contract, "internet": internet, "payment": payment}
    extras = "senior partner dependents phone lines security backup protection support tv movies paperless"
    table |= {name: random.choice(["Yes", "No"], rows) for name in extras.split()}
    table["monthly charges"] = monthly.round(2)
    table["total charges"] = np.where(tenure > 0, (monthly * tenure).round(2), np.nan)
    odds = -1.9 + 1.8 * (contract == "Month-to-month") + 1.1 * (internet == "Fiber optic") - 0.04 * tenure
    odds += 0.5 * (payment == "Electronic check") + 0.5 * (table["support"] == "No")
    table["churn"] = np.where(random.random(rows) < 1 / (1 + np.exp(-odds)), "Yes", "No")
    return pd.DataFrame(table)
