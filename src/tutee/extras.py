"""Optional parts of the installation."""

from collections.abc import Iterator
from contextlib import contextmanager

from tutee.errors import MissingExtraError


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Round the imports of an extra, so that a missing one gives the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f'{error.name} is missing: in a clone of tutee, run `pip install ".[{extra}]"`', name=error.name
        ) from None
