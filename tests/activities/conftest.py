import pytest

from examples import draw_breakfast
from tests.cli.conftest import tutee  # noqa: F401


@pytest.fixture(scope="session")
def films(tmp_path_factory):
    """breakfasts/NAME/1.mp4, as scripted; and new.mp4, bread and coffee done naturally. Do not change them."""
    folder = tmp_path_factory.mktemp("films")
    for name in draw_breakfast.BREAKFASTS:
        draw_breakfast.film(folder / "breakfasts" / name / "1.mp4", draw_breakfast.performed(name), rate=10)
    draw_breakfast.film(folder / "new.mp4", draw_breakfast.performed("bread and coffee", 1, natural=True), rate=10)
    return folder


@pytest.fixture
def cook(robot):
    """Has seen the tracks of each breakfast once."""
    for name in draw_breakfast.BREAKFASTS:
        robot.activities.teach(name, draw_breakfast.performed(name).demonstration())
    return robot
