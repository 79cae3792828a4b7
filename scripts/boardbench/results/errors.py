"""The one error that is the user's to mend."""


class InputError(Exception):
    """Bad arguments or input. The message is one line that names the cause."""
