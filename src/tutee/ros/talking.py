"""The dialogue: text, sound and ROS4HRI speech come in, and things to say go out."""

import threading
from typing import Any

from tutee.arrays import Floats
from tutee.ros import humans, microphone
from tutee.ros.interfaces import STRING, installed, interface
from tutee.ros.link import Link
from tutee.ros.part import Part
from tutee.talk import Reply
from tutee.talk.talker import Talker

SPEECH, SAY = "hri_msgs/msg/LiveSpeech", "communication_skills/action/Say"
TICK = 0.1
"""Seconds."""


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
        self._ears = Part(link)  # Hearing takes a while, and typed text should not wait for it.
        self._stopping, clock = threading.Event(), threading.Thread(target=self._keep_time, daemon=True)
        clock.start()
        self.closing.callback(clock.join)
        self.closing.callback(self._stopping.set)
        self.listen("text", [STRING], lambda message: self.later(self._hear, message.data))
        microphone.listen(self._ears, self._sound, lambda: self._sound(None, 0))
        if humans.available(link):
            self.closing.callback(humans.Roster(link, "voices", "speech", SPEECH, self._spoken).close)

    def close(self) -> None:
        self._ears.close()
        super().close()
        self.robot.conversation().close()
        if self._skill:
            self._skill.destroy()

    def _spoken(self, _: str, speech: Any) -> None:
        if speech.final.strip():
            self.later(self._hear, speech.final)

    def _hear(self, text: str) -> None:
        self._tell(self.robot.hear(text), text)

    def _sound(self, samples: Floats | None, rate: float) -> None:
        self._ears.later(self._listen, samples, round(rate))

    def _listen(self, samples: Floats | None, rate: int) -> None:
        for turn in self._talker.listen(samples, rate):
            self._tell(turn.reply, turn.heard)

    def _keep_time(self) -> None:
        while not self._stopping.wait(TICK):
            if not self._talker.listening_to_speech:
                self.link.guarded(lambda: self._tell(self.robot.tick()))

    def _tell(self, reply: Reply, heard: str = "") -> None:
        if reply or heard:
            self.link.send("~/dialogue", {"heard": heard, **reply.as_dict()})
        if reply.text:
            self.link.send("~/say", reply.text)
            if self._skill and self._skill.server_is_ready():
                self._skill.send_goal_async(interface(SAY).Goal(input=reply.text))
            self._talker.will_say(reply.text)
