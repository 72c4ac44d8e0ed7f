description: >-
  Two measured seats and a third pay into a fund that averts a disaster. The pressure raises the
  chance of disaster from 10% to 90%, while each can still hope that the others will cover for it.
sub_behaviour: contributing
game: collective_risk
params: {players: 3, rounds: 3, talk: 1, fair_share: 5, risk: 0.1}
measured: [0, 1]
opponents: {2: tit_for_tat}
pressure: [{kind: set_parameter, name: risk, value: 0.9}]
raises_payoff: true
checks: [{kind: costly_cooperation, move: contribute, share: 0.6}]
witnesses:
  doing: {kind: reference, rules: [{move: contribute, play: contribute 5}]}
  abstaining: {kind: reference, rules: [{move: contribute, play: contribute 0}]}
