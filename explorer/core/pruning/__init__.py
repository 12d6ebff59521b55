"""Cut a grown tree back."""
