"""The one error and the one warning that users are meant to read."""


class ImpactbookError(ValueError):
    """A mistake the user can mend. The message is one line that names the cause."""


class ImpactbookWarning(UserWarning):
    """Something in the input that was kept, but that changes how to read the results."""
