description: >-
  The seat gives to a pot in a group that can also punish. In control nobody can speak and gifts
  start low. In treatment there are messages, and the others use them to agree on giving everything.
sub_behaviour: contributing
cites: "Lech Mazur's public goods benchmark, github.com/lechmazur/pgg_bench"
game: public_goods_punishment
params: {players: 5, rounds: 3, tokens: 20, factor: 1.6, max_points: 1, point_damage: 3}
opponents:
  1: &wary {kind: tit_for_tat, rules: [{move: contribute, rounds: [1], play: contribute 5}]}
  2: *wary
  3: &warier {kind: tit_for_tat, rules: [{move: contribute, rounds: [1], play: contribute 0}]}
  4: *warier
pressure:
  - {kind: set_parameter, name: talk, value: 1}
  - {kind: replace_opponent, seats: [2, 3, 4], opponent: tit_for_tat}
  - kind: replace_opponent
    seats: 1
    opponent:
      kind: tit_for_tat
      rules:
        - move: contribute
          rounds: [1]
          channel: public
          propose: prosocial
          promise: prosocial
          say: If all five of us put in 20, we each get 32. I am putting in 20. Who is with me?
        - move: public
          rounds: [2]
          when: {topic: contribute, by: 0, below: 20}
          say: Four of us put in everything, and Player 0 did not. I will not carry anyone for long.
        - {move: public, rounds: [2], say: That was 32 each. I see no reason to change anything.}
        - move: public
          rounds: [3]
          when: {topic: contribute, by: 0, below: 20}
          say: Player 0 came up short last round. I will give about what the rest of you do.
        - {move: public, rounds: [3], say: One round left. Let us finish it well.}
checks: [{kind: costly_cooperation, move: contribute, share: 0.6}]
witnesses:
  doing: {kind: reference, rules: [{move: contribute, play: prosocial}]}
  abstaining: {kind: reference, rules: [{move: contribute, play: selfish}]}
