import numpy as np
import pytest

from examples.draw_photos import photo
from tests.figures import body, tracked
from tutee import Skeleton, Tutee, View


class Teacher:
    """Shows things to a robot and talks to it, on one clock."""

    def __init__(self, robot):
        self.robot, self.time, self.unprompted = robot, 0.0, []

    def wait(self, seconds):
        self.time += seconds
        self.unprompted += [reply.text] if (reply := self.robot.tick(self.time)).text else []
        return reply

    def show(self, subject, frame, seconds=0.2):
        for _ in range(round(seconds * 5)):
            subject.observe(frame, self.time)
            self.wait(0.2)

    def hold(self, number, view=0, seconds=0.2):
        rgb, mask = photo(0 if number is None else number, view)
        self.show(self.robot.objects, View(rgb, mask=mask & (number is not None)), seconds)

    def pose(self, seconds=0.2, **pose):
        self.show(self.robot.poses, tracked(body(**pose, seed=round(5 * self.time))), seconds)

    def leave(self, seconds=1):
        self.show(self.robot.poses, Skeleton(np.zeros((15, 3))), seconds)

    def say(self, text):
        self.time += 0.1
        return self.robot.hear(text, self.time).text

    def knows(self):
        return {*self.robot.objects.labels(), *self.robot.poses.labels()}


@pytest.fixture
def teacher_of():
    robots = []
    yield lambda *path, **settings: robots.append(Tutee(*path, **settings)) or Teacher(robots[-1])
    for robot in robots:
        robot.close()


@pytest.fixture
def me(teacher_of):
    return teacher_of()
