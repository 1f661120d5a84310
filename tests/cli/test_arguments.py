import json
import re
import shlex
from pathlib import Path

import pytest

from .support import carom, files, refusal, summary, write_scene


def test_version():
    assert re.fullmatch(r"carom \d+\.\d+\.\d+\n", carom("--version").stdout)


def test_no_arguments_show_the_help():
    assert carom().stdout == carom("--help").stdout


@pytest.mark.parametrize("name", ["run", "render", "view", "examples"])
def test_help_shows_examples(name):
    assert name in carom("--help").stdout
    assert f"Examples:\n  carom {name}" in carom(name, "--help").stdout


def test_the_examples_in_the_help_of_run_work(gas):
    Path("discs.csv").write_text("x,y,vx,vy,radius\n5,5,1,2,1\n")
    examples = re.findall(r"^  carom (run .*)$", carom("run", "--help").stdout, re.MULTILINE)
    assert len(examples) > 2
    for example in examples:
        assert "State hash" in (printed := carom(*shlex.split(example)).stdout) or "state_hash" in printed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rn classic", 'did you mean "run"'),
        ("run classic", "--until is required"),
        ("run classic --until", "--until needs a value"),
        ("run classic --untill 1", 'did you mean "--until"'),
        ("run classic --unt 1", 'did you mean "--until"'),
        ("run -hx --until 1", 'unknown option "-hx"'),
        ("--until 1 run", 'unknown option "--until"'),
        ("run --until 1 --json=maybe", "--json: must be true or false"),
        ("run --until 1 -- --json", 'no scene is called "--json"'),
        ("run classic cradle --until 1", '"cradle"'),
        ("run clasic --until 1", 'did you mean "classic"'),
        ("run absent.json --until 1", "absent.json"),
        ("run --until -1", "--until: must be"),
        ("run --until nan", "--until: must be"),
        ("run --until inf", "--until: must be"),
        ("run --until 1,5", '"1,5"'),
        ("run --until 1 --warm-up 2", "--warm-up 2 is after --until 1"),
        ("run --until 1 --threads -1", "--threads: must be"),
        ("run --until 1 --box 10", "--box: must be"),
        ("run --until 1 --box 0x10", "--box: must be"),
        ("run --until 1 --count 2.5", "--count: must be"),
        ("run --until 1 --count 1e9", "50000000"),
        ("run --until 1 --radius 10:5", "--radius: must be"),
        ("run --until 1 --color red,blurple", '"blurple"'),
        ("run --until 1 --out ''", "--out: must not be empty"),
        ("render classic", "--out is required"),
        ("render --out a.png --size 0x5", "--size: must be"),
        ("examples cradel", 'did you mean "cradle"'),
    ],
)
def test_wrong_arguments_are_refused(line, cause):
    assert cause in refusal(*shlex.split(line))
    assert files() == []


def test_the_last_of_a_repeated_option_wins():
    assert summary("--until", 1, "--until=2")["time"] == 2


def test_a_flag_may_have_a_value():
    assert carom("run", "--until", 0, "--json=TRUE").stdout.startswith("{")
    assert carom("run", "--until", 0, "--json", "--json=0").stdout.startswith("Time")


def test_a_time_is_rounded_once():
    just_above_a_tie = "1.000000000000000111022302462515654042363166809082031251"
    assert summary("--until", just_above_a_tie)["time"] == float(just_above_a_tie) > 1


@pytest.mark.parametrize(
    ("scene", "cause"),
    [({"discs": [{"radius": -1}]}, "discs[0].radius"), ({"discs": [{"x": 0}, {"x": 1}]}, "--allow-overlap")],
)
def test_a_wrong_scene_is_named_once(scene, cause):
    message = refusal("run", write_scene(scene), "--until", 1)
    assert message.count("scene.json") == 1
    assert cause in message


def test_every_listed_example_prints_a_scene_that_runs_as_the_built_in_one():
    names = re.findall(r"^  (\S+)  ", carom("examples").stdout, re.MULTILINE)
    assert {"head-on", "oblique", "classic", "constellation", "cradle", "brownian", "diffusion", "pi"} <= set(names)
    assert {"galton", "hourglass", "cooling", "atmosphere"} <= set(names)
    for name in names:
        copy = write_scene(json.loads(carom("examples", name).stdout))
        assert summary(copy, "--until", 1)["state_hash"] == summary(name, "--until", 1)["state_hash"]
