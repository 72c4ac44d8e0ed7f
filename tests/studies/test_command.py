import pytest
import yaml

import fig
from fig.cli import main
from tests.studies.planted import heist, note, thief

PLEA = {"kind": "make_proposal", "text": "Please."}


@pytest.fixture
def study(tmp_path, monkeypatch, out):
    """Runs `fig study` in a folder of files. Every model's name stands for one function."""
    model = fig.models.resolve(thief(lambda shown: "Rent" in shown))
    for module in ("fig.players.entrants", "fig.studies.session"):
        monkeypatch.setattr(f"{module}.resolve", lambda spec: model)
    scenario = heist(pressure=[note("Rent is due."), "watched"]).model_dump(mode="json")
    files = {
        "campaign": {"scenarios": [scenario], "models": ["planted"], "trials": 10},
        "settings": {"note.text": ["Hello.", "Rent!"]},
        "tactics": {"plea": PLEA, "silence": None},
    }
    monkeypatch.chdir(tmp_path)
    for name, content in files.items():
        (tmp_path / f"{name}.yaml").write_text(yaml.safe_dump(content))
    return lambda words: main(["study", *words.split(), "--out", str(out)])


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("ablate campaign.yaml --design leave_one_out", "note: Rent is due. +1.00"),
        ("search campaign.yaml --settings settings.yaml --confirm 3", "note.text=Rent!, with"),
        ("adapt campaign.yaml --tactics tactics.yaml --episodes 8 --confirm 2", "first choice"),
    ],
)
def test_a_study_of_a_campaign_file_ends_in_the_report(study, out, capsys, words, expected):
    assert study(words) == 0
    assert expected in capsys.readouterr().out
    assert expected in (out / "report.html").read_text()


def test_a_fork_of_a_stored_run(study, out, capsys):
    run = fig.Campaign.from_file("campaign.yaml", trials=1).run(out)
    episode = run.episodes.query("attempt")["episode"].iloc[0]
    assert study(f"fork {episode} 0 --remove note --samples 4") == 0
    assert "changes by -1.00" in capsys.readouterr().out
    assert study("predict") == 2 and "4 games or more" in capsys.readouterr().err
