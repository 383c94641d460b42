import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.objects.depth.scenes import Box, Cylinder, render


def counts(tutee, *more):
    return {
        label["name"]: label["examples"]
        for label in tutee("show", "objects", "--json", *more).lines[0]["subjects"]["objects"]
    }


def test_teach_a_folder_and_recognise(tutee, demo):
    assert tutee("teach", "objects", demo / "photos").out.endswith("Learned 3 labels from 12 examples.\n")
    known, unknown = tutee("recognize", "objects", demo / "new.jpg", demo / "unknown.jpg", "--json").lines
    assert (known["label"], known["best"], unknown["label"]) == ("cola", "cola", None)
    assert known["strangeness"] < 1 < unknown["strangeness"]
    assert "I don't know" in tutee("recognize", "Objects", demo / "unknown.jpg").out
    assert "drinks" in tutee("show").out
    assert tutee("undo").out == "Undid: taught 3 labels from 12 examples.\n"
    assert counts(tutee) == {}


def test_looking_after_a_memory(tutee, demo, tmp_path):
    tutee("teach", "objects", demo / "photos", "--teacher", "Ann")
    tutee("teach", "objects", demo / "new.jpg", "--name", "[red]COLA[/] :smile:", "--teacher", "Bo")
    assert "[red]COLA[/] :smile:" in tutee("show").out
    tutee("annotate", "objects", "juice", "--alias", "oj")
    tutee("rename", "objects", "oj", "tea")
    first = tutee("show", "objects", "cola", "--json").lines[0][0]["id"]
    tutee("forget", "objects", "--example", first)
    tutee("forget", "--teacher", "bo")
    assert counts(tutee) == {"cola": 3, "tea": 8}
    assert tutee("purge", "--json").lines == [{"erased": 2}]
    tutee("export", tmp_path / "out.zip")
    tutee("forget", "objects", "tea")
    assert tutee("import", tmp_path / "out.zip").out == "Imported 8 new examples.\n"


def test_unreadable_files_are_named_and_the_others_go_on(tutee, demo, tmp_path):
    photos = shutil.copytree(demo / "photos", tmp_path / "photos")
    for name in ("tea/cut\x1b[2J.jpg" if os.name != "nt" else "tea/cut.jpg", "tea/.DS_Store", "tea/Thumbs.db"):
        (photos / name).write_text("no picture")
    for command in ("teach", "recognize"):
        result = tutee(command, "objects", photos)
        assert (result.status, len(result.err.splitlines())) == (0, 1)
        assert "cut" in result.err
        assert "\x1b" not in result.err
    assert sum(counts(tutee).values()) == 12
    result = tutee("recognize", "objects", "gone.jpg", demo / "new.jpg", "--json")
    assert (result.status, [line["label"] for line in result.lines]) == (2, ["cola"])


def test_depth_and_masks_beside_pictures_and_find(tutee, tmp_path):
    def save(stem, things, *, masked):
        frame = render(things)
        (tmp_path / stem).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(frame.rgb).save(tmp_path / f"{stem}_rgb.jpg")
        Image.fromarray(np.rint(frame.depth * 1000).astype(np.uint16)).save(tmp_path / f"{stem}_depth.png")
        if masked:
            Image.fromarray(frame.masks[0]).save(tmp_path / f"{stem}_MASK.PNG")

    box, can = Box((-0.12, 0, 0), colour=(200, 30, 30)), Cylinder((0.12, 0, 0), colour=(30, 30, 200))
    save("photos/box/a", [box, can], masked=True)
    save("photos/can/a", [can], masked=False)
    save("scene", [box, can], masked=False)
    assert tutee("teach", "objects", tmp_path / "photos", "--json").lines[0]["taught"] == {"box": 1, "can": 1}
    arguments = ("find", tmp_path / "scene_rgb.jpg", "--intrinsics", "528,528,319.5,239.5")
    (line,) = tutee(*arguments, "--json", "--annotated", tmp_path / "marked.png").lines
    places = {found["label"]: found["region"]["position"][0] for found in line["objects"]}
    assert places == pytest.approx({"box": -0.12, "can": 0.12}, abs=0.02)
    with Image.open(tmp_path / "marked.png") as marked:
        assert marked.getpixel(tuple(line["objects"][0]["region"]["box"][2:])) == (0, 122, 77)
    assert "position (m)" in tutee(*arguments).out
    assert "the picture itself" in tutee(*arguments, "-o", tmp_path / "scene_rgb.jpg").err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("bogus", "No such command"),
        ("teach", "Missing argument"),
        ("teach smells photos", "no subject 'smells'"),
        ("teach objects nowhere", "nowhere does not exist"),
        ("teach objects new.jpg", "--name"),
        ("teach objects gone.jpg --name x", "gone.jpg"),
        ("teach objects photos --method magic", "known: committee"),
        ("teach objects photos --mask new.jpg", "go with one picture"),
        ("recognize objects new.jpg --intrinsics 1,2", "intrinsics are four numbers"),
        ("recognize objects new.jpg --memory new.jpg", "new.jpg is not a tutee memory"),
        ("forget objects", "say one of"),
        ("forget objects mug", "no label 'mug'"),
        ("forget objects mug --teacher Ann", "say one of"),
        ("purge", "there is no memory"),
        ("import new.jpg", "cannot import new.jpg"),
        ("show objects mug", "no label 'mug'"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(tutee, demo, monkeypatch, command, cause):
    monkeypatch.chdir(demo)
    status, out, err = tutee(*command.split())
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_asking_creates_no_memory(tutee, demo, tmp_path):
    result = tutee("recognize", "objects", demo / "new.jpg", "--json", "--memory", tmp_path / "typo")
    assert (result.lines[0]["reason"], list(tmp_path.iterdir())) == ("nothing-taught", [])
    assert "no memory at" in result.err


@pytest.mark.parametrize("command", ["--help", "show"])
def test_help_and_show_load_nothing_heavy(tutee, demo, command):
    tutee("teach", "objects", demo / "new.jpg", "--name", "cola")
    code = "import sys; from tutee.cli import main; main(); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", code, command], capture_output=True, text=True, check=True).stderr
    assert not {"onnxruntime", "sklearn", "cv2", "numpy", "scipy"} & set(loaded.split())


def test_the_shell_completes_labels(tutee, demo, monkeypatch):
    tutee("teach", "objects", demo / "new.jpg", "--name", "cola")
    variables = {"_TUTEE_COMPLETE": "complete_bash", "COMP_WORDS": "tutee forget objects c", "COMP_CWORD": "3"}
    result = subprocess.run([sys.executable, "-m", "tutee"], env=os.environ | variables, capture_output=True, text=True)
    assert result.stdout.split() == ["cola"]
