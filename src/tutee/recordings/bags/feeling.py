"""A bag's joint states and sound, as the signals of one movement."""

import os

import numpy as np

from tutee.arrays import Floats
from tutee.errors import BadInputError, UnreadableError
from tutee.recordings.bags.bag import Bag
from tutee.recordings.messages import joints, sound

LONGEST = 600.0
"""Seconds. One movement on one object is far shorter."""
USUAL_RATES = (8_000, 11_025, 16_000, 22_050, 32_000, 44_100, 48_000, 96_000)


def signals(given: str | os.PathLike[str]) -> tuple[dict[str, Floats], dict[str, float]]:
    """`torque`, `position` and `audio`, those that it has, shaped (time, channel); and the rate of each."""
    bag = Bag.of(given)
    arrays = [one for one in bag.of_type(*sound.ARRAYS) if "audio" in one.name or bag.chosen([one])]
    sounds = [*bag.of_type(*sound.CODED), *arrays]
    names = {topic.name for topic in sounds}  # audio_capture publishes everything twice.
    audio = bag.chosen(sounds) or [topic for topic in sounds if f"{topic.name}_stamped" not in names]
    arm = bag.pick(bag.of_type(joints.TYPE), "joint states", needed=not audio)
    heard = bag.pick(audio, "sound", needed=False)
    bag.require(arm, heard)
    log, microphone, pieces = joints.JointLog(), sound.Microphone(), []
    infos = bag.firsts(bag.of_type(sound.INFO)) if heard else {}
    if heard and infos:
        microphone.describe(infos[max(infos, key=heard.kinship)])
    for topic in filter(None, (arm, heard)):
        if (bag.topics[topic].end - bag.topics[topic].start) / 1e9 > LONGEST:
            raise bag.refusal(f"it is longer than {LONGEST / 60:.0f} minutes: record one bag for each movement")
    try:
        for topic, time, message in bag.messages(lambda topic, _: topic in (arm, heard)):
            if topic == arm:
                log.add(message, time)
            else:
                pieces.append((time, microphone.samples(message)))
    except UnreadableError:
        raise
    except BadInputError as error:
        raise bag.refusal(error) from error
    found, rates = log.signals()
    if sum(len(samples) for _, samples in pieces):
        found["audio"] = np.concatenate([samples for _, samples in pieces])[:, None]
        rates["audio"] = float(microphone.rate if infos else _rate(pieces) or microphone.rate)
    if not found:
        raise bag.refusal("its joint states and its sound are empty")
    return found, rates


def _rate(pieces: list[tuple[float, Floats]]) -> int | None:
    """Without an `AudioInfo`, the usual rate that is nearest to the pace at which the samples came."""
    if (seconds := pieces[-1][0] - pieces[0][0]) <= 0:
        return None
    pace = sum(len(samples) for _, samples in pieces[1:]) / seconds
    return min(USUAL_RATES, key=lambda rate: abs(rate - pace))
