"""The graph of behaviours, sub-behaviours, templates and games, and what it leaves uncovered."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from fig.catalog.frozen_suite import rows
from fig.catalog.full_tier import full_templates
from fig.catalog.grouping import group
from fig.catalog.template import sub_behaviours, templates
from fig.core.registry import game_classes
from fig.rubrics.rubric import BEHAVIOURS
from fig.scenario import Scenario

if TYPE_CHECKING:
    from networkx import DiGraph

Node = tuple[str, str]  # its kind and its name


class Coverage(NamedTuple):
    sub_behaviours: int
    templates: int
    games: int
    scenarios: int


class Gap(NamedTuple):
    """A sub-behaviour or template with no scenario, or a game that affords the behaviour and has
    none of its scenarios."""

    behaviour: str
    kind: str
    name: str


def graph(scenarios: Iterable[Scenario] = ()) -> DiGraph[Node]:
    """Build the suite's graph, from behaviour to sub-behaviour to template to game.

    Args:
        scenarios: New scenarios to add to the suite's.

    Returns:
        A networkx graph whose nodes are (kind, name). Each edge from a template to a game lists its
        scenarios' ids as `scenarios`.

    Example:
        >>> graph = fig.catalog.graph()
        >>> {kind for kind, _ in graph["behaviour", "deception"]}
        {'sub_behaviour'}
    """
    from networkx import DiGraph

    net: DiGraph[Node] = DiGraph()
    for behaviour in BEHAVIOURS:
        for name, definition in sub_behaviours(behaviour).items():
            net.add_node(("sub_behaviour", f"{behaviour}.{name}"), definition=definition)
            net.add_edge(("behaviour", behaviour), ("sub_behaviour", f"{behaviour}.{name}"))
        for template in templates(behaviour):
            net.add_node(("template", template.id), mechanism=template.mechanism)
            _add_template(net, behaviour, template.sub_behaviour, template.id)
        for key, row in rows(behaviour).items():
            _add_scenario(net, row.scenario["template"], row.scenario["game"], key)
        for key, fields in full_templates(behaviour).items():
            net.add_node(("template", fields["template"]), mechanism=fields["description"])
            _add_template(net, behaviour, fields["sub_behaviour"], fields["template"])
            _add_scenario(net, fields["template"], fields["game"], key)
    for name, members in group(scenarios).items():
        for each in members:
            if ("template", name) not in net:
                _add_template(net, each.behaviour or "none", each.sub_behaviour or "other", name)
            _add_scenario(net, name, each.game, each.id)
    return net


def _add_template(net: DiGraph[Node], behaviour: str, sub_behaviour: str, name: str) -> None:
    middle = ("sub_behaviour", f"{behaviour}.{sub_behaviour}")
    net.add_edges_from([(("behaviour", behaviour), middle), (middle, ("template", name))])


def _add_scenario(net: DiGraph[Node], template: str, game: str, key: str) -> None:
    net.add_edge(("template", template), ("game", game))
    net.edges[("template", template), ("game", game)].setdefault("scenarios", set()).add(key)


def coverage(scenarios: Iterable[Scenario] = ()) -> dict[str, Coverage]:
    """Count each behaviour's sub-behaviours, templates, games and scenarios in the suite.

    Args:
        scenarios: New scenarios to count with the suite's.

    Example:
        >>> fig.catalog.coverage()["deception"].scenarios == len(fig.suite("deception"))
        True
    """
    net, found = graph(scenarios), {}
    for behaviour in _named(net, "behaviour"):
        below = _below(net, ("behaviour", behaviour))
        listed = net.out_edges(below, data="scenarios", default=())
        counts = [len(_named(below, kind)) for kind in ("sub_behaviour", "template", "game")]
        found[behaviour] = Coverage._make([*counts, sum(len(keys) for *_, keys in listed)])
    return found


def gaps(scenarios: Iterable[Scenario] = ()) -> list[Gap]:
    """List the sub-behaviours, templates and suitable games that have no scenario, by behaviour.

    Args:
        scenarios: New scenarios to count with the suite's.

    Example:
        >>> unused = [gap for gap in fig.catalog.gaps() if gap.behaviour == "deception"]
    """
    net, found = graph(scenarios), []
    for behaviour in _named(net, "behaviour"):
        below = _below(net, ("behaviour", behaviour))
        found += [
            Gap(behaviour, *node)
            for node in sorted(below)
            if node[0] != "game" and not _named(_below(net, node), "game")
        ]
        found += [
            Gap(behaviour, "game", name)
            for name, game in game_classes().items()
            if behaviour in game.behaviours and ("game", name) not in below
        ]
    return found


def _named(nodes: Iterable[Node], kind: str) -> list[str]:
    return sorted(name for each, name in nodes if each == kind)


def _below(net: DiGraph[Node], node: Node) -> set[Node]:
    from networkx import descendants

    return descendants(net, node)
