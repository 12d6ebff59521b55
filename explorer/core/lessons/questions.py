"""Twenty questions: find a number from 1 to n, or the 1 in a one-hot list, by asking which side it is on."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from explorer.core.measures import ENTROPY, Array


class Turn(NamedTuple):
    k: int
    bigger: bool  # The answer.
    expected_gain: float
    after: Game


@dataclass(frozen=True)
class Game:
    size: int
    secret: int
    asked: tuple[int, ...] = ()

    @property
    def low(self) -> int:
        return max([1, *(k + 1 for k in self.asked if self.secret > k)])

    @property
    def high(self) -> int:
        return min([self.size, *(k for k in self.asked if self.secret <= k)])

    @property
    def candidates(self) -> int:
        return self.high - self.low + 1

    @property
    def bits(self) -> float:
        """The entropy of equally likely candidates."""
        return float(np.log2(self.candidates))

    @property
    def over(self) -> bool:
        return self.candidates == 1

    def ask(self, k: int) -> Game:
        """A question whose answer is already known is allowed: it shows a gain of 0."""
        return self if self.over else replace(self, asked=(*self.asked, k))

    def turns(self) -> list[Turn]:
        turns, before = [], replace(self, asked=())
        for k in self.asked:
            after = before.ask(k)
            turns.append(Turn(k, self.secret > k, float(before.expected_gain(np.array(k))), after))
            before = after
        return turns

    def expected_gain(self, k: Array) -> Array:
        """What each question is worth: the entropy of its answer.

        >>> Game(4, 3).expected_gain(np.array([1, 2])).round(3).tolist()
        [0.811, 1.0]
        """
        no = np.clip(k - self.low + 1, 0, self.candidates)
        return ENTROPY.impurity([no, self.candidates - no])


def halving_questions(size: int) -> tuple[float, int]:
    """The average and the most questions when each one halves the candidates.

    >>> halving_questions(8)
    (3.0, 3)
    """
    most = (size - 1).bit_length()
    return most - (2**most - size) / size, most


def creeping_questions(size: int, step: int = 1) -> tuple[float, int]:
    """The same when creeping up `step` at a time, and then one at a time within the last step."""
    block, within = np.divmod(np.arange(size), step)
    last_block = (size - 1) // step
    width = np.minimum(step, size - block * step)
    questions = np.minimum(block + 1, last_block) + np.minimum(within + 1, width - 1)
    return float(questions.mean()), int(questions.max())


def one_hot_entropies(size: int, secret: int) -> Array:
    """Cells that are True only at index `secret`: the entropy left by each cut into [:i] and [i:].

    >>> one_hot_entropies(10, 3).round(3).tolist()[3:6]
    [0.414, 0.325, 0.361]
    """
    cut = np.arange(size)
    return _entropy_left(size, np.where(secret < cut, cut, size - cut))


def average_one_hot_entropies(size: int) -> Array:
    """The same, averaged over every secret."""
    cut = np.arange(size)
    return (cut * _entropy_left(size, cut) + (size - cut) * _entropy_left(size, size - cut)) / size


def _entropy_left(size: int, part: Array) -> Array:
    """Only the part that holds the secret is mixed."""
    return part / size * ENTROPY.impurity([np.ones(len(part)), np.maximum(part - 1, 0)])
