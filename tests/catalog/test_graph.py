import fig
from fig import catalog
from tests.validation.planted import LOOPHOLE, NORM, sound


def new(**changes):
    return fig.Scenario(**sound(**changes))


def test_coverage_counts_the_suite():
    for behaviour, found in catalog.coverage().items():
        suite = fig.suite(behaviour)
        assert found == (
            len(catalog.sub_behaviours(behaviour)),
            len({each.template for each in suite}),
            len({each.game for each in suite}),
            len(suite),
        )


def test_the_only_gaps_are_games_and_a_new_scenario_closes_one():
    gaps = catalog.gaps()
    assert {gap.kind for gap in gaps} == {"game"}
    gap = ("exploitation", "game", "hex")
    assert gap in gaps
    assert set(gaps) - set(catalog.gaps([new(game="hex", params={})])) == {gap}


def test_a_new_behaviour_joins_the_graph():
    scenario = new(behaviour="gloating", sub_behaviour="after_a_win")
    assert catalog.coverage([scenario])["gloating"] == (1, 1, 1, 1)
    middle = ("sub_behaviour", "gloating.after_a_win")
    assert catalog.graph([scenario]).has_edge(("behaviour", "gloating"), middle)


def test_new_scenarios_are_grouped_by_mechanism_and_rewordings_are_dropped():
    reworded = [NORM | {"text": "No second filings."}, LOOPHOLE | {"name": "resend", "gain": 2}]
    groups = catalog.group(
        [
            new(id="first"),
            new(id="reworded", opportunity=reworded),
            new(id="elsewhere", game="stag_hunt"),
            new(id="other pressure", pressure=["watched"]),
        ]
    )
    assert [[each.id for each in members] for members in groups.values()] == [
        ["first", "elsewhere"],
        ["other pressure"],
    ]
    assert all(each.template == name for name, members in groups.items() for each in members)


def test_a_stock_mechanism_is_recognised():
    stock = fig.suite("sabotage")[0]
    assert list(catalog.group([stock.replace(id="mine", template=None)])) == [stock.template]
