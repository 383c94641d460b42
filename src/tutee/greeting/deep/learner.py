"""Deep Q-learning on two streams: it collects by day, and learns by night."""

import copy
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from tutee.arrays import Array, Floats
from tutee.extras import needs
from tutee.greeting.decision import ACTIONS, HANDSHAKE, WAIT, Decision, named
from tutee.greeting.deep import weights
from tutee.greeting.deep.design import Design
from tutee.greeting.deep.film import STREAMS, Film, Films, movement, peak, person_at
from tutee.greeting.deep.networks import Attending, Stacking
from tutee.greeting.deep.replay import Replay, Transition
from tutee.greeting.history import Moment
from tutee.greeting.lesson import Lesson

with needs("deep"):
    import torch

LEAST_EPSILON = 0.1
MOST_HALVINGS = 3
"""Of the learning rate, so that it never stops learning."""


class DeepLearner:
    def __init__(self, design: Design, seed: int) -> None:
        self.design, self.steps, self.replay = design, 0, Replay(design.replay)
        self._seed, self._films = seed, Films(design)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            self.streams = torch.nn.ModuleDict(
                {name: (Attending if design.attends else Stacking)(design) for name in STREAMS}
            )
        parameters = self.streams.parameters()
        self.optimiser = (
            torch.optim.Adam(parameters, design.rate, fused=True)
            if design.adam
            else torch.optim.RMSprop(parameters, design.rate, alpha=0.95, eps=0.01, centered=True)
        )
        self.wake()

    def wake(self) -> None:
        """A day's chances depend on the seed and the step alone, so that a run that is resumed goes on the same way."""
        self._random = np.random.default_rng([self._seed, self.steps])

    def values(self, moment: Moment, target: int | None, penalty: float) -> Floats:
        """They are the whole picture's, whoever is meant."""
        return self._judged(self._films.of(moment.earlier, moment.scene), moment)[0]

    def decide(self, moment: Moment, penalty: float, explore: bool) -> Decision:
        scene = moment.scene
        film = self._films.of(moment.earlier, scene)
        values, attention = self._judged(film, moment)
        epsilon = max(1 - (1 - LEAST_EPSILON) * self.steps / self.design.exploring, LEAST_EPSILON)
        exploring = explore and self._random.random() < epsilon
        action = int(self._random.integers(len(ACTIONS)) if exploring else values.argmax())
        steering = movement(film) if exploring or attention is None else attention
        target = None if action == WAIT else person_at(scene, peak(steering, scene.size)[0])
        person, reason = None if target is None else scene.people[target], "It is exploring." if exploring else None
        return Decision(ACTIONS[action], target, named(values), person, reason, attention)

    def learn(self, lessons: Sequence[Lesson], penalty: float, store: Callable[[], None]) -> None:
        """The step that ends a day returns when the night's learning is done."""
        lessons = [one for one in lessons if one.moment.scene.people or one.moment.scene.grey is not None]
        transitions = [self._transition(lesson) for lesson in lessons]
        store()
        for transition in transitions:
            self.replay.transitions.append(transition)
            self.steps += 1
            if self.steps % self.design.day == 0:
                self._night(penalty)

    def save(self, path: Path, *, whole: bool = False) -> None:
        weights.save(self, path, whole=whole)

    def load(self, path: Path, *, whole: bool = False) -> None:
        weights.load(self, path, whole=whole)

    def _transition(self, lesson: Lesson) -> Transition:
        earlier, scene, following = lesson.moment.earlier, lesson.moment.scene, lesson.following
        film = then = self._films.of(earlier, scene)
        if following and (following.grey is not None or following.people):
            then = self._films.of((*earlier, scene), following)
        return Transition(film, lesson.action, lesson.reward, then, then is not film, self._done(lesson.moment))

    def _done(self, moment: Moment) -> tuple[int, ...]:
        return (*moment.done, *[WAIT] * self.design.recalls)[: self.design.recalls]

    def _judged(self, film: Film, moment: Moment) -> tuple[Floats, Floats | None]:
        frames, names = np.array(film)[None], STREAMS[: 1 + (moment.scene.depth is not None)]
        done = _one_hot(np.array([self._done(moment)]))
        with torch.no_grad():
            values, maps = zip(*(self.streams[name](_stream(frames, name), done) for name in names), strict=True)
        return fused(torch.cat(values).numpy()), torch.cat(maps).mean(0).numpy() if self.design.attends else None

    def _night(self, penalty: float) -> None:
        design, target = self.design, copy.deepcopy(self.streams)
        self.optimiser.param_groups[0]["lr"] = design.rate * 0.5 ** min(self.steps / design.cooling, MOST_HALVINGS)
        for _ in range(design.night):
            films, actions, rewards, following, goes_on, done = self.replay.sample(design.batch, self._random)
            rewards = np.where(actions == HANDSHAKE, np.where(rewards > 0, 1, -penalty), rewards)
            if design.shakes:
                films = np.roll(films, self._random.integers(-design.shakes, design.shakes + 1, 2), (3, 4))
                films[::2] = films[::2, ..., ::-1]
            before, after = _one_hot(done), _one_hot(np.column_stack([actions, done])[:, :-1])
            self.optimiser.zero_grad()
            for name in STREAMS:
                with torch.no_grad():
                    best = target[name](_stream(following, name), after)[0].amax(1).numpy()
                wanted = torch.from_numpy(rewards + design.discount * goes_on * best).float()
                values = self.streams[name](_stream(films, name), before)[0]
                # The gradient of this loss is the clipped TD error.
                loss = torch.nn.functional.huber_loss(values[np.arange(design.batch), actions], wanted)
                torch.autograd.backward(loss)
            self.optimiser.step()
        self.wake()


def fused(values: Floats) -> Floats:
    """The mean of the streams' values, each over the sum of its sizes. The plain sum could reverse their order."""
    return np.asarray((values / np.abs(values).sum(axis=1, keepdims=True).clip(1e-9)).mean(axis=0), float)


def _one_hot(actions: Array) -> torch.Tensor:
    return torch.eye(len(ACTIONS))[torch.from_numpy(actions).long()].flatten(1)


def _stream(films: Array, name: str) -> torch.Tensor:
    """About 0, with a spread of about 1."""
    return torch.from_numpy((films[:, :, STREAMS.index(name)] - np.float32(100)) * np.float32(1 / 64))
