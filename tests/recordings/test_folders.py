import pytest

from tutee import TuteeError
from tutee.objects.subject import Sight
from tutee.recordings.lessons import lessons_in


def tree(root, *files):
    for file in files:
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        (root / file).touch()
    return root


def read(*folders):
    lessons, loose = lessons_in(Sight(), folders)
    return {(s.name, s.kind): [file.name for file in s.inputs] for s in lessons}, [file.name for file, _ in loose]


def test_names_kinds_litter_and_loose_files(tmp_path):
    litter = [".DS_Store", "mug/Thumbs.db", "mug/._a.jpg", "__MACOSX/mug/a.jpg", "drinks/desktop.ini", ".git/a.jpg"]
    tree(tmp_path, "mug/A.JPG", "drinks/cola/b.jpg", "drinks/notes.txt", "loose.jpg", *litter)
    (tmp_path / "empty").mkdir()
    (tmp_path / "mug/loop").symlink_to(tmp_path)
    assert read(tmp_path) == ({("mug", None): ["A.JPG"], ("cola", "drinks"): ["b.jpg"]}, ["loose.jpg", "notes.txt"])


def test_several_plain_folders_are_names(tmp_path):
    tree(tmp_path, "mug/a.jpg", "cup/b.jpg")
    assert read(tmp_path / "mug", tmp_path / "cup")[0] == {("mug", None): ["a.jpg"], ("cup", None): ["b.jpg"]}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (["mug.jpg", "cup.jpg"], "no sub-folders"),
        (["mug/notes.txt"], "nothing to learn"),
        (["mug/a.jpg", "mug/more/b.jpg"], "a name or a kind"),
        (["mug/front/a.jpg", "cup/Front/b.jpg"], "would both be"),
    ],
)
def test_an_ambiguous_layout_is_explained(tmp_path, files, cause):
    with pytest.raises(TuteeError, match=cause):
        read(tree(tmp_path, *files))
