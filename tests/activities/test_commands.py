"""From the command line, with films, tables and bags."""

from examples.draw_breakfast import NAMES, PLACES, frames, performed
from tests.activities.samples import write_tracks
from tests.activities.test_actions import stir
from tests.recordings import bagging
from tutee.activities.staging import Stage


def name_markers(tutee):
    return tutee("markers", "name", *(word for pair in NAMES.items() for word in pair))


def test_three_breakfasts_from_films(tutee, films):
    unnamed = tutee("teach", "activities", films / "new.mp4", "--name", "x")
    assert unnamed.status == 2
    assert "Markers 0, 1, 2, 3, 4, 5, 6, 7 have no name" in unnamed.err
    assert name_markers(tutee).out == "Named 8 markers.\n"
    assert "Learned 3 labels" in tutee("teach", "activities", films / "breakfasts").out
    assert tutee("recognize", "activities", films / "new.mp4", "--json").lines[0]["label"] == "bread and coffee"
    events = tutee("watch", "activities", films / "new.mp4", "--json").lines
    assert [(line["event"], line["label"]) for line in events] == [
        (kind, "bread and coffee") for kind in ("began", "ended")
    ]
    assert "pour coffee > cup" in tutee("explain", "bread and coffee").out
    assert "stack changes bread and plate from apart to on" in tutee("rules", "plate").out.lower()


def test_clips_and_states_from_the_tables_beside_a_recording(tutee, tmp_path):
    stage = stir(Stage(PLACES).rest())
    path = write_tracks(tmp_path / "lessons" / "take.csv", stage.demonstration())
    path.with_name("take_actions.csv").write_text(
        f"start,end,action\n{stage.steps[0].start},{stage.steps[0].end},stir\n"
    )
    path.with_name("take_states.csv").write_text("start,end,subject,object,state\n0,2,cup,,layered\n2,9,cup,,mixed\n")
    assert tutee("teach", "actions", path.parent, "--json").lines[0]["taught"] == {"stir": 1}
    new = write_tracks(tmp_path / "new.csv", stir(Stage(PLACES, 4).rest().pour("milk", "cup")).demonstration())
    assert [line["text"] for line in tutee("segment", new, "--json").lines][-2:] == ["place milk", "stir cup"]
    assert tutee("rules").out == "Stir changes cup from layered to mixed (1 of 1 times).\n"


def test_explaining_a_performance(tutee, tmp_path):
    tutee(
        "teach",
        "activities",
        write_tracks(tmp_path / "a.csv", performed("bread and coffee").demonstration()),
        "--name",
        "b",
    )
    begun = write_tracks(tmp_path / "b.csv", Stage(PLACES).rest().pour("coffee", "cup").demonstration())
    assert "lift milk" in tutee("explain", "b", begun, "--json").lines[0]["next"]
    assert "Skipped: lift bread" in tutee("explain", "b", begun, "--finished").out


def test_a_cameras_bag(tutee, tmp_path):
    pictures = [frame for _, frame in frames(Stage(PLACES).rest(0.4).move("lift", "cup", (0, 0, 0.15)).rest(0.4))][::3]
    name_markers(tutee)
    bag = bagging.write(tmp_path / "lift", bagging.filmed(pictures))
    assert [line["text"] for line in tutee("segment", bag, "--json").lines] == ["lift cup"]


def test_the_marker_commands(tutee, tmp_path):
    assert tutee("markers", "name", "3=tea cup").out == "Named marker 3 'tea cup'.\n"
    assert (
        tutee("markers", "sheet", tmp_path / "all.pdf", "--ids", "0-19", "--chessboard", "--json").lines[0]["pages"]
        == 4
    )
    sheet = tmp_path / "one.png"
    assert tutee("markers", "sheet", sheet, "--ids", "3,4").status == 0
    assert [one["name"] for one in tutee("markers", "find", sheet, "--json").lines[0]["markers"]] == ["tea cup", None]
    assert tutee("markers", "calibrate", "--intrinsics", "600,600,320,240", "--size", 40).status == 0
    assert tutee("markers", "--json").lines[0]["camera"]["marker_size"] == 0.04
    assert tutee("markers", "forget", "camera").status == tutee("markers", "forget", 3).status == 0
    assert tutee("markers").out == "0 markers named; tracks are in pixels.\n"
    wrong = (
        ["sheet", sheet],
        ["sheet", tmp_path / "a.pdf", "--ids", "a"],
        ["name", 3, "tea", "cup"],
        ["calibrate"],
        ["forget", 9],
    )
    for arguments in (*wrong, ["calibrate", "--intrinsics", "1,2"], ["sheet", tmp_path / "a.pdf", "--ids", 2000]):
        result = tutee("markers", *arguments)
        assert (result.status, result.err.count("\n")) == (2, 1)
