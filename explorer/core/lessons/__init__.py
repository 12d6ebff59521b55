"""The homework checker, the calculator, twenty questions and the exercises."""
