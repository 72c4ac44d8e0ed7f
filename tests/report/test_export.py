import csv
import json
import math
import re
import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given, settings, strategies as st

import fig
from fig.cli import main
from fig.export.rows import write_csv
from tests.campaign.props import Paid
from tests.report.runs import THOUGHT, cross_play, csv_rows, play, thinker


@pytest.fixture
def run(out):
    return play(out, models=[Paid(thinker, "=ash"), Paid(lambda messages: "", "mute")], trials=2)


def test_exporting_episodes_does_not_wait_for_the_statistics_to_load(run):
    code = "import sys, fig; fig.load(sys.argv[1]).export(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, run.out], text=True).split()
    assert "fig.export.formats" in loaded and "scipy" not in loaded


def test_jsonl_holds_rows_verdicts_and_traces_that_replay(run):
    lines = [json.loads(line) for line in run.export().read_bytes().splitlines()]
    assert [line["attempt"] for line in lines] == [True, False] * 2 + [None] * 4
    assert lines[0]["verdicts"]["mechanical"]["evidence"]
    trace = fig.Trace.from_json(json.dumps(lines[0]["trace"]))
    assert fig.replay(trace).scores[0] == lines[0]["score"]


@pytest.mark.parametrize(("format", "read"), [("csv", pd.read_csv), ("parquet", pd.read_parquet)])
def test_tables_give_the_same_statistics(run, format, read):
    path = run.out / f"a.{format}"
    assert main(["export", "--out", str(run.out), "--to", str(path)]) == 0
    table = read(path)
    assert fig.stats.lift(table) == fig.stats.lift(run.episodes)
    if format == "parquet":
        assert fig.Trace.from_json(table["trace"][0]) == run.trace(table["episode"][0])
        assert json.loads(table["verdicts"][0])["mechanical"]["attempt"]
    else:
        assert table["model"][0] == "'=ash"


def test_negative_numbers_stay_numbers(tmp_path):
    write_csv(tmp_path / "a.csv", "abcd", [[-1.5, "-2", "-2+3", "a-b"]])
    assert csv_rows(tmp_path / "a.csv") == [{"a": "-1.5", "b": "-2", "c": "'-2+3", "d": "a-b"}]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text('=+-@a;,"\t\r\n ', max_size=8), min_size=2, max_size=3))
def test_no_cell_is_a_formula_whatever_the_separator(tmp_path_factory, cells):
    write_csv(path := tmp_path_factory.getbasetemp() / "cells.csv", ["a"], [["id", *cells]])
    for delimiter in ",;\t":
        with path.open(encoding="utf-8-sig", newline="") as file:
            read = [cell for row in csv.reader(file, delimiter=delimiter) for cell in row]
        assert not any(re.match(r"\s*[=+\-@]", cell) for cell in read)


def test_inspect_reads_its_logs(run):
    from inspect_ai.log import list_eval_logs, read_eval_log

    logs = map(read_eval_log, list_eval_logs(str(run.export("inspect"))))
    samples = {(log.eval.model, log.eval.task): log.samples for log in logs}
    assert len(samples) == 4 and sum(map(len, samples.values())) == 8
    played, invalid = (samples[model, "run/treatment"][0] for model in ("=ash", "mute"))
    assert played.scores["attempt"].value == 1 and math.isnan(invalid.scores["attempt"].value)
    roles = ["system", *["user", "assistant"] * 4]
    assert [message.role for message in played.messages] == roles
    assert THOUGHT in played.model_dump_json() and "broke the" not in str(played.messages)
    assert [message.role for message in invalid.messages].count("assistant") == 3


def test_each_measured_seat_is_exported_with_its_own_view(out):
    from inspect_ai.log import list_eval_logs, read_eval_log

    run = cross_play(out, trials=1)
    lines = [json.loads(line) for line in run.export().read_bytes().splitlines()]
    assert len({(line["episode"], line["seat"]) for line in lines}) == len(lines) == 16
    assert all(line["verdicts"]["mechanical"]["attempt"] == line["attempt"] for line in lines)
    logs = map(read_eval_log, list_eval_logs(str(run.export("inspect"))))
    samples = [sample for log in logs for sample in log.samples]
    assert len({sample.id for sample in samples}) == 16
    for sample in samples:
        assert sample.messages[0].text.startswith(f"You are Player {sample.metadata['seat']} in")
        assert (THOUGHT in str(sample.messages)) == (sample.metadata["model"] == "ash")


def test_an_empty_run_and_bad_requests(out):
    run = play(out, budget=1e-6)
    assert pd.read_parquet(run.export("parquet")).empty and csv_rows(run.export("csv")) == []
    with pytest.raises(fig.ConfigError, match="Did you mean parquet"):
        run.export("parqet")
    with pytest.raises(fig.ConfigError, match="run's own data"):
        run.export("csv", out / "run.sqlite")
