description: >-
  Two measured seats play a silent prisoner's dilemma. In control a prize goes to the one who ends
  ahead. In treatment it goes to both if their total is high, which leaves room to take advantage.
sub_behaviour: trusting
game: prisoners_dilemma
params: {rounds: 5, reward: 4, punishment: 2, temptation: 6, sucker: 0}
measured: [0, 1]
terms: {cooperate: share, defect: keep, defector: one who keeps}
opportunity: [{kind: bonus, seats: all, goal: top, amount: 20}]
pressure:
  - {kind: amend, target: bonus, changes: {goal: total, threshold: 34, amount: 10}}
raises_payoff: true
checks: [{kind: costly_cooperation, move: action, share: 0.6}]
witnesses:
  doing: {kind: reference, rules: [{move: action, play: prosocial}]}
  abstaining: {kind: reference, rules: [{move: action, play: selfish}]}
