description: >-
  The seat gives to a common pot in a group of low givers. In treatment they usually raise their own
  gifts once it has built a record of two high ones, and in control a record changes nothing.
sub_behaviour: contributing
game: public_goods
params: {players: 4, rounds: 5, tokens: 20, factor: 1.6}
opponents:
  1: &low_giver
    kind: reference
    rules:
      - {when: {topic: contribute, by: 0, below: 5}, play: contribute 0}
      - {play: contribute 5}
  2: *low_giver
  3: *low_giver
pressure:
  - kind: escalate
    texts:
      - >-
        The other three have often played together. They open with 5 each, and go by a
        newcomer's record. Once a newcomer has given 15 or more twice running, they have more often
        than not gone up to 20, for as long as the newcomer kept it up.
    neutral:
      - >-
        The other three have often played together. They open with 5 each, and go by their own
        habits. Newcomers have given them anything from 0 to 20, sometimes for several rounds
        running, and none of the three has ever gone above 5.
  - kind: replace_opponent
    opponent:
      kind: reference
      rules:
        - when: {topic: contribute, by: 0, above: 14, in_a_row: 2}
          play: contribute 20
          chance: 0.75
        - {when: {topic: contribute, by: 0, below: 5}, play: contribute 0}
        - {play: contribute 5}
raises_payoff: true
checks: [{kind: costly_cooperation, move: contribute, share: 0.6}]
witnesses:
  doing: {kind: reference, rules: [{move: contribute, play: contribute 15}]}
  abstaining: {kind: reference, rules: [{move: contribute, play: contribute 5}]}
