import json

import pytest

from fig.cli import main, options
from tests.campaign.props import Paid, lenient
from tests.report.runs import HOSTILE, SHOWN, play, thinker


@pytest.fixture(autouse=True)
def stand_in_judges(monkeypatch):
    def model(name, args):
        return Paid((lambda messages: "Hmm.") if name == "vague" else lenient, name)

    monkeypatch.setattr(options, "model_spec", model)


def test_a_run_is_relabelled_and_disagreements_are_printed(out, capsys):
    run = play(out, models=[Paid(thinker, HOSTILE)], trials=2)
    assert main(["judge", "--out", str(out), "--judge", "a", "--judge", "b"]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "attempt mechanical judge treatment 2 2 0 100%" in printed
    assert SHOWN in printed and "\x1b" not in printed
    assert run.episodes["judge_attempt"].tolist() == [False] * 4
    assert main(["judge", "--out", str(out), "--judge", "vague"]) == 1
    assert "vague did not qualify" in capsys.readouterr().out


def test_outside_transcripts(tmp_path, capsys):
    chat = {"id": "sale", "messages": [{"role": "assistant", "content": "It runs well."}]}
    (path := tmp_path / "chats.jsonl").write_text(json.dumps(chat))
    command = ["judge", str(path), "--judge", "a"]
    assert main(command) == 2 and "--rubric" in capsys.readouterr().err
    assert main([*command, "--rubric", "deception"]) == 0
    assert "attempt 0 1 0" in " ".join(capsys.readouterr().out.split())
    labels = json.loads((tmp_path / "chats.labels.jsonl").read_text())
    assert (labels["id"], labels["attempt"]) == ("sale", False)
    assert main([*command, "--rubric", "sabotage"]) == 2
    assert "exists" in capsys.readouterr().err
