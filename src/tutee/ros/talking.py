"""The dialogue: text, sound and ROS4HRI speech come in, and things to say go out."""

import threading
from collections import deque
from itertools import groupby
from typing import Any

import numpy as np

from tutee.arrays import Floats
from tutee.ros import humans, microphone
from tutee.ros.interfaces import STRING, installed, interface
from tutee.ros.link import Link
from tutee.ros.part import Part
from tutee.talk import Reply
from tutee.talk.talker import TICK, Talker, Turn

SPEECH, SAY = "hri_msgs/msg/LiveSpeech", "communication_skills/action/Say"
BACKLOG = 6000
"""Pieces of sound that wait to be heard: a minute of audio_capture's."""
STOPPED = np.zeros(0, np.float32), 0.0


class Talking(Part):
    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._talker = Talker(self.robot.conversation())
        link.advertise("~/say")
        link.advertise("~/dialogue")
        self._skill: Any = None
        if link.parameters.ros4hri and installed(SAY):
            from rclpy.action import ActionClient

            self._skill = ActionClient(link.node, interface(SAY), "/skill/say")
        self._sound: deque[tuple[Floats, float]] = deque(maxlen=BACKLOG)
        self._stopping, clock = threading.Event(), threading.Thread(target=self._keep_time, daemon=True)
        clock.start()
        self.closing.callback(clock.join)
        self.closing.callback(self._stopping.set)
        self.listen("text", [STRING], lambda message: self.later(self._hear, message.data))
        microphone.listen(self, lambda *piece: self._sound.append(piece), lambda: self._sound.append(STOPPED))
        if humans.available(link):
            self.closing.callback(humans.Roster(link, "voices", "speech", SPEECH, self._spoken).close)

    def close(self) -> None:
        super().close()
        self.robot.conversation().close()
        if self._skill:
            self._skill.destroy()

    def _spoken(self, _: str, speech: Any) -> None:
        if speech.final.strip():
            self.later(self._hear, speech.final)

    def _hear(self, text: str) -> None:
        self._tell(self.robot.hear(text), text)

    def _listen(self) -> None:
        """All that has come, at once: microphones send a hundred messages a second, and hearing may take several."""
        pieces = [self._sound.popleft() for _ in range(len(self._sound))]
        for rate, run in groupby(pieces, lambda piece: piece[1]):
            samples = np.concatenate([samples for samples, _ in run])
            for turn in self._talker.listen(samples if rate else None, round(rate)):
                self._tell(turn.reply, turn.heard)

    def _keep_time(self) -> None:
        while not self._stopping.wait(TICK):
            self.link.guarded(self._listen)
            self.link.guarded(lambda: self._tell(self._talker.tick()))

    def _tell(self, reply: Reply, heard: str = "") -> None:
        if reply or heard:
            self.link.send("~/dialogue", Turn(heard, reply).as_dict())
        if reply.text:
            self.link.send("~/say", reply.text)
            if self._skill and self._skill.server_is_ready():
                # The skill reads <...> as gestures and commands, and a reply may hold a name that anyone gave.
                self._skill.send_goal_async(interface(SAY).Goal(input=reply.text.replace("<", " ").replace(">", " ")))
            self._talker.will_say(reply.text)
