from tests.poses.test_recording import table, text


def test_labelled_and_unlabelled_recordings(tutee, tmp_path):
    (tmp_path / "all/wave").mkdir(parents=True)
    (tmp_path / "all/labelled.csv").write_text(text(table()), "utf-8")
    (tmp_path / "all/wave/plain.csv").write_text(text([row[:-1] for row in table()[:2]]))
    (tmp_path / "all/cut.csv").write_text("nose_x,nose_y\n1")
    result = tutee("teach", "poses", tmp_path / "all", "--json")
    assert result.lines[0]["taught"] == {"café": 2, "b": 1, "wave": 1}
    assert "cut.csv: line 2 has 1 values" in result.err
    assert tutee("teach", "poses", tmp_path / "all/labelled.csv", "--name", "B", "--json").lines[0]["taught"] == {
        "b": 1
    }
    assert "no recorded label 'c'" in tutee("teach", "poses", tmp_path / "all/labelled.csv", "--name", "c").err
    assert "--name" in tutee("teach", "poses", tmp_path / "all/wave/plain.csv").err


def test_real_recordings_of_other_people(tutee, data):
    folder = data / "poses/poses2012"
    tutee("teach", "poses", *(folder / f"exp01-user0{user}.arff" for user in (1, 2, 3)))
    lines = tutee("recognize", "poses", folder / "exp01-user04.arff", "--json").lines
    assert [line["input"].endswith(f"({line['best']})") for line in lines] == [True] * 3
    assert "torso" in tutee("limbs").out
    assert tutee("limbs", "torso", "--rank", "5").out == "Noted an answer about the torso.\n"
