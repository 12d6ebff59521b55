"""All the mathematics. To learn from it, read measures, choice and growth, in that order."""

from .candidates import Candidate, Working
from .cells import is_numeric, spell
from .criteria import CRITERIA, criteria_for, is_regression
from .encoding.data import Column, check_columns
from .encoding.rows import Summary
from .errors import GrowError
from .explain import Explanation
from .growth import grow
from .measures import (
    class_probabilities,
    classification_error,
    data_entropy,
    entropy,
    gain_ratio,
    gini,
    information_gain,
    partition_entropy,
)
from .overrides import Split
from .settings import PRESETS, Settings
from .tree.conditions import Condition, Wording
from .tree.kinds import BranchPerValue, KnownOrMissing, Threshold, TwoGroups
from .tree.node import Branch, Node
from .tree.paths import Path
from .tree.splits import Reason
from .tree.structure import Tree

__all__ = [
    "CRITERIA",
    "PRESETS",
    "Branch",
    "BranchPerValue",
    "Candidate",
    "Column",
    "Condition",
    "Explanation",
    "GrowError",
    "KnownOrMissing",
    "Node",
    "Path",
    "Reason",
    "Settings",
    "Split",
    "Summary",
    "Threshold",
    "Tree",
    "TwoGroups",
    "Wording",
    "Working",
    "check_columns",
    "class_probabilities",
    "classification_error",
    "criteria_for",
    "data_entropy",
    "entropy",
    "gain_ratio",
    "gini",
    "grow",
    "information_gain",
    "is_numeric",
    "is_regression",
    "partition_entropy",
    "spell",
]
