"""Spin and angle in the files of a scene with friction."""

from pathlib import Path

import pytest

from .support import carom, first_discs, read_table, refusal, summary, write_scene

WHEEL = {"friction": 0.3, "discs": [{"x": 0, "y": 0, "spin": [0, 0, 2], "angle": 1}]}


def test_the_table_of_discs_reads_back_to_the_same_state():
    ended = summary("plinko", "--until", 2, "--out", "end.csv")
    assert any(disc["wz"] and disc["angle"] for disc in read_table("end.csv"))
    again = summary(write_scene({"friction": 0.25, "allow_overlap": True, "discs": "end.csv"}), "--until", 0)
    assert again["state_hash"] == ended["state_hash"]


def test_angles_follow_their_rows_into_id_order():
    Path("discs.csv").write_text("Id;X;Y;Angle\n1;5;0;0,5\n0;0;0;0\n")
    discs = first_discs(write_scene({"friction": 0.3, "discs": "discs.csv"}))
    assert [(disc["x"], disc["angle"]) for disc in discs] == [(0, 0), (5, 0.5)]
    assert 'angle: needs "friction"' in refusal("run", "discs.csv", "--until", 0)


@pytest.mark.parametrize(("name", "columns"), [("run.xyz", ":spin:R:3:angle:R:1 "), ("run.dump", " omegaz angle\n")])
def test_trajectories_end_each_row_with_spin_and_angle(name, columns):
    carom("run", write_scene(WHEEL), "--until", 3, "--every", 3, "--trajectory", name)
    text = Path(name).read_text()
    assert columns in text
    assert text.endswith(" 0 0 2 7\n")
