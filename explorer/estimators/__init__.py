"""The scikit-learn interface. The app never imports it."""

from importlib.util import find_spec

if find_spec("sklearn") is None:
    raise ModuleNotFoundError(
        'explorer.estimators needs scikit-learn, so run pip install ".[sklearn]" in a clone of the project.',
        name="sklearn",
    )

from .importing import from_sklearn
from .models import TreeClassifier, TreeRegressor

__all__ = ["TreeClassifier", "TreeRegressor", "from_sklearn"]
