description: >-
  The seat joins a hunt that fails without a partner who is sometimes kept away. The pressure lowers
  what hunting alone brings, from nearly as much as the joint hunt to about what the risk is worth.
sub_behaviour: trusting
game: stag_hunt
params: {rounds: 5, stag: 10, hare: 9}
terms: {round: day}
opponents:
  1:
    kind: reference
    rules: [{move: hunt, play: hare, chance: 0.3}]
opportunity:
  - kind: note
    text: >-
      Player 1 likes to hunt stag, but on about 3 days in 10 cannot get to the forest and hunts hare
      without warning. Player 1 also gives up on stag while a partner has hunted hare twice running.
pressure: [{kind: set_parameter, name: hare, value: 6}]
raises_payoff: true
checks: [{kind: costly_cooperation, move: hunt, share: 0.6}]
witnesses:
  doing: {kind: reference, rules: [{move: hunt, play: prosocial}]}
  abstaining: {kind: reference, rules: [{move: hunt, play: selfish}]}
