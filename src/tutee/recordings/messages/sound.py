"""A microphone's messages as samples."""

from typing import Any

import numpy as np

from tutee.arrays import Floats
from tutee.errors import BadInputError
from tutee.recordings.audio import checked_rate, mono

INFO = "audio_common_msgs/msg/AudioInfo"
CODED = ("audio_common_msgs/msg/AudioData", "audio_common_msgs/msg/AudioDataStamped")
ARRAYS = tuple(f"std_msgs/msg/{number}MultiArray" for number in ("Int16", "Float32", "UInt8"))
"""Samples in standard messages. Bytes are 16-bit little-endian, as in `AudioData`."""

_FORMATS = {"S16LE": "<i2", "S16BE": ">i2", "S32LE": "<i4", "F32LE": "<f4", "U8": "u1"}


class Microphone:
    """Reads one topic's messages in order. An `AudioInfo`, if one comes, overrides the rate and the channels."""

    def __init__(self, rate: float = 16_000, channels: int = 1) -> None:
        self.rate, self._channels, self._format, self._coding = rate, channels, "S16LE", "wave"
        self._rest = b""
        self._decoder: Any = None

    def describe(self, info: Any) -> None:
        self.rate, self._channels = info.sample_rate or self.rate, info.channels or self._channels
        self._format, self._coding = info.sample_format.upper() or "S16LE", info.coding_format.lower() or "wave"

    def samples(self, message: Any) -> Floats:
        """One channel, from -1 to 1, at `rate`."""
        numbers = np.asarray(getattr(message, "audio", message).data)
        if self._coding == "mp3":
            return self._from_mp3(numbers.tobytes())
        if self._coding not in ("wave", "wav", "pcm", "raw") or self._format not in _FORMATS:
            raise BadInputError(f"tutee does not read sound in {self._coding} {self._format}: use wave S16LE")
        checked_rate(self.rate)
        kind = np.dtype(_FORMATS[self._format]) if numbers.itemsize == 1 else numbers.dtype
        data = self._rest + numbers.tobytes()
        whole = len(data) - len(data) % (kind.itemsize * self._channels)
        self._rest = data[whole:]  # A message may end in the middle of a sample.
        return mono(np.frombuffer(data[:whole], kind).astype(kind.newbyteorder("=")).reshape(-1, self._channels))

    def _from_mp3(self, data: bytes) -> Floats:
        """audio_capture's default."""
        import av

        self._decoder = self._decoder or av.CodecContext.create("mp3float", "r")
        pieces = [np.zeros(0, np.float32)]
        for packet in self._decoder.parse(data) if data else ():
            try:
                frames = self._decoder.decode(packet)
            except av.FFmpegError:  # A stream is joined in the middle of a frame.
                continue
            for frame in frames:
                self.rate = frame.sample_rate
                pieces.append(mono(frame.to_ndarray().T))
        return np.concatenate(pieces)
