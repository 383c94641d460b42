import io
import json

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.touch.samples import examples
from tutee import Exploration, Tutee
from tutee.touch import packing, sequences, series, spectrogram
from tutee.touch.sense import Feeling
from tutee.touch.som import SIDE, Som

PARTS = Feeling().pack(Feeling().read(examples()["rice"][0]))


@given(st.integers(1, 3000), st.integers(1, 40))
def test_binning_keeps_the_mean(length, steps):
    values = np.random.default_rng(length).normal(size=(length, 2)).astype(np.float32)
    assert series.binned(values, steps).mean(axis=0) == pytest.approx(values.mean(axis=0), abs=1e-5)


def test_the_filter_takes_spikes_and_leaves_steps():
    clean = (np.arange(300) > 150)[:, None] * 5.0 + np.random.default_rng(0).normal(0, 0.05, (300, 1))
    spiked = clean + 20 * np.isin(np.arange(300), [0, 40, 41, 200])[:, None]
    assert np.abs(series.without_outliers(spiked) - clean).max() < 0.3


@pytest.mark.parametrize("rate", [8000, 16_000, 44_100, 96_000])
def test_a_tone_has_its_band_and_level_at_any_rate(rate):
    levels = spectrogram.spectrogram(0.1 * np.sin(2 * np.pi * 1000 * np.arange(rate) / rate), rate)
    band = int(levels[50].argmax())
    assert spectrogram.EDGES[band] <= 1000 < spectrogram.EDGES[band + 1]
    assert spectrogram.loudness(levels)[50] == pytest.approx(10 * np.log10(0.1**2 / 2), abs=0.1)
    assert len(levels) == 97


@pytest.mark.parametrize("rate", [100, 500])
def test_vibration_has_its_octave_and_level_at_any_rate(rate):
    levels = series.vibration(np.sin(2 * np.pi * 12 * np.arange(2 * rate) / rate)[:, None], rate)[:, 0]
    assert (levels.argmax(), levels.max()) == (2, pytest.approx(-3, abs=0.2))


@pytest.mark.parametrize("method", ["discriminants", "som-ngrams", "som-alignment+weighted"])
@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(1, 70), st.sampled_from([0, 1, 1e-20, 1e14])), min_size=2, max_size=5), st.data())
def test_odd_recordings_give_sound_verdicts(method, recordings, data):
    rate, random = data.draw(st.sampled_from([None, 0.5, 20, 500, 1e4])), np.random.default_rng(0)
    felt = [
        Exploration({"a": {"b": scale * random.normal(size=(length + 1, 2)), "c": [[1.0], [1.0]]}}, {"b": rate})
        for length, scale in recordings
    ]
    with Tutee(methods={"touch": method}) as robot:
        for number, one in enumerate(felt[1:]):
            robot.touch.teach(str(number % 2), one)
        verdict = robot.touch.recognize(felt[0])
    assert sum(verdict.scores.values()) == pytest.approx(1)
    assert np.isfinite(verdict.strangeness)


def test_what_is_stored():
    assert Feeling().pack(Feeling().unpack(PARTS)) == PARTS
    assert safetensors.numpy.load(PARTS[packing.VALUES])["shake/audio"].shape == (117, 48)  # And no samples.
    assert Image.open(io.BytesIO(Feeling().preview(PARTS)[0])).size == (160, 160)


@pytest.mark.parametrize(
    ("listed", "values"),
    [
        ({"name": "no slash"}, np.ones((2, 2), np.float32)),
        ({"rate": -1}, np.ones((2, 2), np.float32)),
        ({"sound": True}, np.ones((2, 2), np.float16)),
        ({}, np.ones((0, 2), np.float32)),
        ({}, np.ones(2, np.float32)),
        ({}, np.ones((2, 2), np.int64)),
        ({}, np.full((2, 2), np.nan, np.float32)),
    ],
)
def test_wrong_stored_parts_are_refused(listed, values):
    listed = {"name": "a/b", "rate": None, "sound": False} | listed
    parts = {
        packing.LIST: json.dumps([listed]).encode(),
        packing.VALUES: safetensors.numpy.save({listed["name"]: values}),
    }
    with pytest.raises(ValueError, match="malformed"):
        packing.unpack(parts)


@given(st.sampled_from(sorted(PARTS)), st.integers(0, 200), st.integers(0, 255))
def test_damaged_parts_are_read_or_refused(name, place, byte):
    data = bytearray(PARTS[name])
    data[place % len(data)] = byte
    try:
        assert len(packing.unpack(PARTS | {name: bytes(data)}).signals) == 3
    except ValueError as error:
        assert "exploration" in str(error)  # noqa: PT017


def test_the_map_keeps_neighbours_together():
    nodes = Som(np.random.default_rng(0).random((3000, 2)), 0).nodes.reshape(SIDE, SIDE, 2)
    assert max(np.linalg.norm(np.diff(nodes, axis=axis), axis=2).max() for axis in (0, 1)) < 0.3


def test_alignment_lets_three_neighbours_vote_by_likeness():
    taught = [np.array(tokens) for tokens in ([1, 2, 3, 4], [1, 2, 4], [1, 9, 9, 9], [9, 9, 9, 9])]
    chances = sequences.Alignment(taught, np.array([0, 0, 1, 2]), 3).chances([np.array([1, 2, 3, 4])])
    assert chances[0] == pytest.approx([1.75 / 2, 0.25 / 2, 0], abs=0.002)


@pytest.mark.parametrize("kind", [sequences.Alignment, sequences.Ngrams])
def test_order_counts_and_accuracy_is_held_out(kind):
    taught = [np.array(tokens * 4) for tokens in ([1, 2, 3], [2, 3, 1], [3, 2, 1], [2, 1, 3])]
    for labels, accuracy in (([0, 0, 1, 1], 0.9), ([0, 1, 0, 1], 0.1)):
        labels = np.array(labels)
        assert sequences.accuracy(kind(taught, labels, 2), taught, labels) == pytest.approx(accuracy)


def test_weighting_trusts_the_reliable_signal():
    def felt(level, seed):
        random = np.random.default_rng(seed)
        noise = {name: {"x": np.full((20, 1), random.random())} for name in "bc"}
        return Exploration({"a": {"y": level + random.normal(0, 0.01, (20, 1))}, **noise})

    shares = []
    for method in ("som-alignment", "som-alignment+weighted"):
        with Tutee(methods={"touch": method}) as robot:
            for level in range(4):
                robot.touch.teach(str(level), [felt(level, 10 * level + seed) for seed in range(5)])
            opinion = robot.touch.knowledge.model().judge(
                [robot.touch.knowledge.method.describe(Feeling().read(felt(0, 99)))]
            )
            shares.append(np.exp(opinion[0].fused[0]))
    assert shares[1] > shares[0] + 0.1
