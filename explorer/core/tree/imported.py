"""A tree that another library fitted."""

from dataclasses import dataclass, replace
from functools import cached_property

from explorer.core.measures import Array

from .structure import Tree


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ImportedTree(Tree):
    """Where the rows leave a choice open, it keeps that library's choice rather than making ours."""

    given_answers: Array  # Rounding may have settled a tied vote.
    given_missing_branches: Array  # At the nodes that met no missing value too.

    @cached_property
    def answers(self) -> Array:
        return self.given_answers

    @cached_property
    def missing_branches(self) -> Array:
        return self.given_missing_branches

    def with_only(self, kept: Array) -> Tree:
        answers, missing = self.given_answers[kept], self.given_missing_branches[kept]
        return Tree.with_only(replace(self, given_answers=answers, given_missing_branches=missing), kept)
