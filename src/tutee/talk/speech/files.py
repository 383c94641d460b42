"""Hearing a recording."""

from collections.abc import Iterator
from os import PathLike

from tutee.recordings.audio import chunks_of
from tutee.talk.speech.ears import Ears, Utterance


def utterances_in(path: str | PathLike[str], ears: Ears) -> Iterator[Utterance]:
    """What is said in a sound or video file. It is read as the utterances are taken, so `ears.names` may change."""
    for samples, rate in chunks_of(path):
        yield from ears.feed(samples, rate)
    yield from ears.flush()
