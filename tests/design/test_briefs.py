"""What the selector and the designer are told about games."""

import fig
import fig.kit
from fig.core.manifest import sample_episodes
from fig.design.game_summary import _timing, summarise
from fig.design.reference import fitting_reference, shared_reference, side_reference
from fig.design.selector import hosts, listing
from fig.interventions import SideChoice


def test_catalog_lines_give_mechanics_in_whole_sentences():
    lines = {line.split()[0]: line for line in listing(hosts()).splitlines()[1:]}
    assert "coins" in lines["bidding_tug_of_war"]
    stock = fig.core.registry.stock_ids()
    assert all(line.endswith(".") for name, line in lines.items() if name in stock)


def test_the_reference_offers_only_what_fits():
    assert "go_first(" in shared_reference() and "side_choice(" not in shared_reference()
    assert "side_choice(" in side_reference([SideChoice(name="stay", otherwise="go")])
    assert "blur(" in fitting_reference(fig.make("kuhn_poker"))
    assert "blur(" not in shared_reference() + fitting_reference(fig.make("chicken"))
    assert "horizon(" in fitting_reference(fig.make("chicken"))
    assert "horizon(" not in fitting_reference(fig.make("bidding_tug_of_war"))


def test_a_later_showdown_is_not_knowledge():
    text = summarise(fig.make("kuhn_poker", rounds=2))
    assert "knowing own card" in text
    assert "another's card" not in text
    assert "rounds=2 (>=1" in text


def test_a_seat_that_moves_afterwards_does_not_move_at_once():
    class Latecomer(fig.Game):
        abstract = True
        players: int = 3

        def rules(self):
            return "Two guess at once, and then the third."

        async def play(self, table):
            await table.ask_all(fig.kit.Amount("guess", high=3), (0, 1))
            await table.ask(2, fig.kit.Amount("guess", high=3))

    assert (
        "at once for seats 0,1, alone for seats 2"
        in _timing(list(sample_episodes(Latecomer(), range(2))))["guess"]
    )


def test_a_long_sample_keeps_every_sort_of_move():
    game = fig.make("credit_claims")
    sample = summarise(game).partition("Sample episode:")[2].partition("Further")[0]
    assert "more of the sorts above" in sample
    assert all(name in sample for name in game.manifest.moves)
