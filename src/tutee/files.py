"""Reading a TOML file that a person wrote, and saying what is wrong with it."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from tutee.errors import BadInputError

LARGEST = 2**20
"""Bytes."""


class Checked(BaseModel):
    """A misspelt key is an error, not a setting that silently does nothing."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


M = TypeVar("M", bound=BaseModel)


def read_toml(path: Path, model: type[M]) -> M:
    try:
        if path.stat().st_size > LARGEST:
            raise ValueError("it is larger than 1 MB")
        return model.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except ValidationError as error:
        raise BadInputError(f"{path}: {first_fault(error)}") from None
    except UnicodeError:
        raise BadInputError(f"{path}: save it as UTF-8") from None
    except (OSError, ValueError, RecursionError) as error:
        raise BadInputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


class Faulty(Protocol):
    def errors(self) -> Sequence[Any]: ...


def first_fault(error: Faulty) -> str:
    fault = error.errors()[0]
    place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
    said = "there is no such key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
    return f"{place}: {said}" if place else said
