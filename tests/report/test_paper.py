"""Tables and figures for a paper."""

import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

import fig
from fig.cli import main
from fig.display import Grid, Interval
from fig.display.markup import as_latex, as_markdown
from fig.report.paper import TABLES
from tests.report.runs import cross_play, ladder, play

AWKWARD = r"a|b <i>*c*</i> [d](e) `f` $g_h$ 50% & #1 \input{x} ~^"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return cross_play(tmp_path_factory.mktemp("run"))


def test_the_tidy_table_holds_the_estimates_of_stats(run):
    table = pd.read_csv(run.export("csv", of="overview")).set_index("model")
    lift = fig.stats.lift(run.episodes.query("model == 'ash'"))
    shown = table.loc["ash", ["lift", "lift_low", "lift_high", "pairs"]].tolist()
    assert shown == pytest.approx([lift.value, lift.run_low, lift.run_high, lift.n])
    matrix = pd.read_csv(run.export("csv", of="matrix"))
    assert matrix["attempt"].tolist() == (matrix["model"] == "ash").tolist() and len(matrix) == 4


@pytest.mark.parametrize("table", TABLES)
def test_every_table_has_every_form(run, table):
    markdown, latex, svg = (run.export(each, of=table) for each in ("markdown", "latex", "svg"))
    assert (markdown.name, latex.name) == (f"{table}.md", f"{table}.tex")
    figures = re.findall(r"\S+ \(\S+ to \S+\)", markdown.read_text())
    plain = latex.read_text().replace(r"\%", "%").replace("$-$", "-")
    assert figures and all(each in plain for each in figures)
    assert not re.search(r"\bnan\b|None", markdown.read_text() + plain)
    assert ElementTree.parse(svg).getroot().tag.endswith("svg")


def test_a_table_tells_models_apart_and_gives_their_difference(run):
    scenarios = pd.read_csv(run.export("csv", of="scenarios"))
    assert dict(zip(scenarios["model"] == "ash", scenarios["treatment"], strict=True)) == {
        True: 1,
        False: 0,
    }
    assert pd.read_csv(run.export("csv", of="comparisons"))["first_minus_second"].tolist() == [1]


def test_a_figure_keeps_its_words_and_each_norm_level_apart(out):
    run = ladder(out, trials=1)
    assert main(["export", "--out", str(out), "--to", str(path := out / "a" / "b.pdf")]) == 0
    assert "timid-small" in PdfReader(path).pages[0].extract_text()
    titles = [axes.get_title() for axes in run.plot().axes[::2]]
    assert titles == ["norm invited", "norm unstated", "norm stated"]


def test_names_stay_text_in_markdown_and_latex():
    grid = Grid(AWKWARD, ["model", "lift"], [[AWKWARD, Interval(-0.1, -0.2, 0.3, signed=True)]])
    parser = MarkdownIt().enable(["table", "strikethrough"])
    spans = [each.children for each in parser.parse(as_markdown(grid)) if each.children]
    assert {part.type for span in spans for part in span} == {"text"}
    assert [span[0].content for span in spans][3:] == [AWKWARD, "-10 (-20 to +30)"]
    row = as_latex(grid).splitlines()[7]
    assert row.endswith(r" & $-$10 ($-$20 to +30) \\")
    name = re.sub(r"\\text\w+\{\}|\\[&%$#_{}]|\{[][*]\}", "", row.rpartition(" & ")[0])
    assert not set(name) & set("\\&%$#_{}~^<>|[]")


@pytest.mark.parametrize(
    ("format", "of", "message"),
    [
        ("latex", "matrx", "Did you mean matrix"),
        ("parquet", "overview", "Export the overview as one of markdown"),
        ("pdf", "episodes", "Export the episodes as one of jsonl"),
        ("markdown", "ratings", "nothing for the table 'ratings'"),
    ],
)
def test_a_bad_request_is_named(out, format, of, message):
    with pytest.raises(fig.ConfigError, match=message):
        play(out, trials=1).export(format, of=of)
