"""What goes wrong. Each message is one line that names the cause, fit to show to a user."""

from collections.abc import Iterable


class TuteeError(Exception):
    """Base of every error that tutee raises on purpose."""


class BadInputError(TuteeError, ValueError):
    """An argument cannot be used. Nothing was changed."""


class UnusableError(BadInputError):
    """One input gives no example. In a batch it is named and skipped, and the others go on."""


class UnreadableError(UnusableError):
    """A file is missing, damaged, too large or of the wrong type."""


class NothingSeenError(UnusableError):
    """The input was read, and what the subject looks for is not in it."""


class NotFoundError(BadInputError, LookupError):
    """No label, teacher, example, subject or method has that name."""

    def __init__(self, what: str, name: object, known: Iterable[str] = ()) -> None:
        self.what, self.name, self.known = what, name, sorted(known)
        shown = ", ".join(self.known[:12]) + (", ..." if len(self.known) > 12 else "")
        super().__init__(f"there is no {what} {name!r}" + (f" (known: {shown})" if shown else ""))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.what, self.name, self.known)


class MemoryFileError(TuteeError):
    """A memory cannot be opened or written. It is as it was before the call."""


class WeightsError(TuteeError):
    """Pretrained weights cannot be fetched or run."""


class ClusterError(TuteeError):
    """A Dask cluster cannot be reached, or cannot do the work."""


class MissingExtraError(TuteeError, ImportError):
    """An optional package or program is not installed. The message gives the command that installs it."""


class SkippedWarning(UserWarning):
    """One input of a batch was unusable and was left out."""
