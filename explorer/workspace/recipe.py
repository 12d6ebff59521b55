"""All that a tree depends on, other than its rows. Every page grows its trees from this one record."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from explorer.core import PRESETS, Path, Split, grow
from explorer.core.criteria import REGRESSION_CRITERIA
from explorer.core.pruning.path import PruningPath, Strength
from explorer.data.catalog import SAMPLES

from .columns import Columns
from .options import LEGACY_SIZES, SIZES, SIZES_FROM_UNSEEN_ROWS, Conventions, TreeOptions, changed_options
from .record import OwnSplits, TargetWork, Work
from .results import busy

NO_PRUNING_OPTIONS: dict[str, Any] = {"penalty": None, "confidence": None, "prune": True}


@dataclass(frozen=True)
class Recipe:
    target: str
    attributes: tuple[str, ...]
    count: str | None
    regression: bool  # Decided on the whole table, as part of a continuous target may look like classes.
    algorithm: str
    options: TreeOptions  # Only those that apply to this target and algorithm.
    conventions: Conventions
    splits: OwnSplits

    @classmethod
    def of(cls, work: Work, columns: Columns) -> Recipe:
        table, target = work.table, columns.target(work.table)
        options, criteria = table.options, columns.criteria(table)
        if options.criterion is not None and options.criterion not in criteria:
            options = replace(options, criterion=None)
        recipe = cls(
            target=target,
            attributes=tuple(columns.attributes(table)),
            count=columns.count(table),
            regression=columns.is_regression(table, options.criterion),
            algorithm=work.algorithm,
            options=options,
            conventions=work.conventions,
            splits=table.targets.get(target, TargetWork()).splits,
        )
        defaults = {name: getattr(TreeOptions(), name) for name in recipe.idle_options}
        recipe = replace(recipe, options=replace(options, **defaults))
        # A sample is grown as its book grows it, and a visitor's own pruning is left as it is.
        if options.size == "auto" and (table.source in SAMPLES or recipe.is_pruned_by_hand):
            return recipe.sized("full")
        return recipe

    @property
    def columns(self) -> list[str]:
        return [*self.attributes, *filter(None, [self.count]), self.target]

    @property
    def pessimistic(self) -> bool:
        """Whether it prunes as C4.5 does, rather than by cost."""
        return PRESETS[self.algorithm].confidence is not None and not self.regression

    @property
    def idle_options(self) -> tuple[str, ...]:
        """Those of the other ways of pruning, and of the other task."""
        of_other_task = ("class_weight",) if self.regression else ()
        if self.options.size in SIZES_FROM_UNSEEN_ROWS:
            return (*of_other_task, *NO_PRUNING_OPTIONS)
        return ("penalty",) if self.pessimistic else (*of_other_task, "confidence", "prune")

    def list_size_choices(self) -> dict[str, str]:
        """Return the label of each size to offer. A legacy size is listed only while it is selected."""
        hidden = {*LEGACY_SIZES, *(["cv_error"] if self.regression else [])} - {self.options.size}
        return {size: label for size, label in SIZES.items() if size not in hidden}

    @property
    def strength(self) -> Strength:
        if not self.pessimistic:
            return self.options.penalty or None
        return (self.options.confidence or PRESETS[self.algorithm].confidence) if self.options.prune else None

    @property
    def is_pruned_by_hand(self) -> bool:
        return self.options != replace(self.options, **NO_PRUNING_OPTIONS)

    @property
    def trees_to_prune(self) -> int:
        """About how many other trees it takes to prune one. A small table's folds are grown together."""
        return 1 if self.options.size in SIZES_FROM_UNSEEN_ROWS else 0

    @property
    def own_splits(self) -> dict[Path, Split]:
        """Those on columns that are in use."""
        return {path: split for path, split in self.splits if split.attribute in (None, *self.attributes)}

    def sized(self, size: str) -> Recipe:
        return replace(self, options=replace(self.options, size=size))

    def options_pruned_at(self, options: TreeOptions, strength: Strength) -> TreeOptions:
        options = replace(options, size="full")
        if not self.pessimistic:
            return replace(options, penalty=strength)
        if strength is None:
            return replace(options, prune=False)
        usual = strength == PRESETS[self.algorithm].confidence
        return replace(options, prune=True, confidence=None if usual else strength)

    def unpruned(self) -> Recipe:
        """With only the options that shape growth, and the one that turns pruning off."""
        options = replace(self.options, size=TreeOptions.size, prune=False, confidence=None, penalty=None)
        return replace(self, options=options)

    def pruning_path(self, frame: pd.DataFrame, label: str = "Growing the tree") -> PruningPath:
        settings: dict[str, Any] = changed_options(self.unpruned().options) | changed_options(
            self.conventions
        )
        # The criterion fixes the task, which would otherwise be guessed anew from these rows.
        usual = REGRESSION_CRITERIA[0] if self.regression else PRESETS[self.algorithm].criterion
        settings.setdefault("criterion", usual)
        with busy(label) as report:
            settings |= {"weight": self.count, "splits": self.own_splits, "progress": report}
            return PruningPath(grow(frame[self.columns], self.target, self.algorithm, **settings))
