import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples.visitors import visitor
from tutee import Person, Scene, Skeleton, Tutee, TuteeError
from tutee.greeting.place import place_of


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Person(box=(300, 100, 80, 300)), "width and height"),
        (lambda: Person(box="1234"), "x1, y1, x2, y2"),
        (lambda: Person(position=(1200, 300)), "millimetres"),
        (lambda: Person(position=(1, 2, 3)), "forward, left"),
        (lambda: Person(skeleton=np.zeros((17, 2))), "Skeleton"),
        (lambda: Person(id=[1]), "id"),
        (lambda: Scene(Person()), "list of Person"),
        (lambda: Scene([Person(id=1), Person(id=1)]), "same id"),
        (lambda: Scene([Person()] * 101), "at most 100"),
        (lambda: Scene([Person(box=(0.2, 0.1, 0.5, 0.9))]), "shares of the picture"),
        (lambda: Scene(size=(0, 480)), "size"),
        (lambda: Scene(time=float("nan")), "time"),
        (lambda: Scene(grey=np.zeros((4, 4, 3))), "height, width"),
    ],
)
def test_a_mistake_is_named(make, cause):
    with pytest.raises(TuteeError, match=cause):
        make()


def test_frames_come_in_the_usual_units_and_are_copied():
    buffer = np.full((4, 4), 1500, np.uint16)
    scenes = Scene(grey=np.ones((4, 4)), depth=buffer), Scene(grey=np.full((4, 4), 255), depth=np.full((4, 4), 1.5))
    buffer[:] = 0
    assert all((scene.grey == 255).all() and (scene.depth == 1.5).all() for scene in scenes)


@pytest.mark.parametrize("forward", [1.0, 2.0, 5.0])
def test_a_plain_camera_judges_the_place_from_size(forward):
    seen = visitor(forward, 0.2 * forward)
    for person in (Person(seen.skeleton, seen.box), Person(seen.skeleton), Person(box=seen.box)):
        assert place_of(person, (640, 480)) == pytest.approx(seen.position, rel=0.3)


numbers = st.one_of(st.floats(-700, 700), st.floats(), st.just(0.0))


@given(
    st.none() | st.lists(st.tuples(numbers, numbers), min_size=17, max_size=17),
    st.none() | st.tuples(numbers, numbers, numbers, numbers) | st.just((0, 0, 640, 480)),
    st.none() | st.tuples(numbers, numbers),
)
def test_whatever_a_tracker_says_gives_finite_values_or_a_clear_error(points, box, position):
    try:
        scene = Scene([Person(points and Skeleton(points, "coco17"), box, position)])
    except TuteeError:
        return
    with Tutee() as robot:
        robot.greeting.learn(scene, "handshake", 1)
        robot.greeting.learn(scene, "wave", 0, scene)
        assert np.isfinite(list(robot.greeting.act(scene).values.values())).all()
