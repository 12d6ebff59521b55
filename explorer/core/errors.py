"""The one error that growing and predicting raise."""


class GrowError(ValueError):
    """No tree can be grown from this table with these settings. The message says why."""
