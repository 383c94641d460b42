"""Downloads from the makers of a model, each checked against a pinned hash."""

from pathlib import Path

from tutee.errors import WeightsError
from tutee.pretrained.weights import sha256

OFFLINE_HINT = "On a machine with a network, run `tutee fetch FOLDER`, bring FOLDER here and set TUTEE_MODELS to it"


def from_hub(repository: str, revision: str, file: str, expected: str) -> Path:
    """One file of a Hugging Face repository, with a progress bar on a terminal."""
    from huggingface_hub import hf_hub_download

    for afresh in (False, True):  # The hub's own cache may hold a damaged copy.
        try:
            path = Path(hf_hub_download(repository, file, revision=revision, token=False, force_download=afresh))
        except Exception as error:  # The client raises its transport's errors as well as its own.
            raise WeightsError(f"cannot download {repository} ({type(error).__name__}). {OFFLINE_HINT}") from error
        if sha256(path) == expected:
            return path
    raise WeightsError(f"the download of {repository} is not the file that its makers published; it was not used")
