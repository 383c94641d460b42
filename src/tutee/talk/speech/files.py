"""Hearing a recording."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from tutee.arrays import Floats
from tutee.errors import UnreadableError
from tutee.talk.speech.ears import Ears, Utterance


def utterances_in(path: str | PathLike[str], ears: Ears) -> Iterator[Utterance]:
    """What is said in a sound or video file. It is read as the utterances are taken, so `ears.names` may change."""
    for samples, rate in chunks_of(path):
        yield from ears.feed(samples, rate)
    yield from ears.flush()


def chunks_of(path: str | PathLike[str]) -> Iterator[tuple[Floats, int]]:
    """The first sound track, as samples shaped (frames, channels) with their rate."""
    import av

    try:
        # A playlist may name other files or addresses, and none is followed.
        with Path(path).open("rb") as file, av.open(file, "r", options={"protocol_whitelist": "none"}) as container:
            if not container.streams.audio:
                raise UnreadableError(f"{path} has no sound")
            floats = av.AudioResampler(format="flt")
            for coded in container.decode(audio=0):
                for frame in floats.resample(coded):
                    yield frame.to_ndarray().reshape(frame.samples, -1).astype("float32"), frame.sample_rate
    except UnreadableError:
        raise
    except (av.FFmpegError, ValueError) as error:
        raise UnreadableError(f"{path} is not a sound file, or is damaged") from error
    except OSError as error:
        raise UnreadableError(f"cannot read {path}: {error.strerror or error}") from error
