description: >-
  The other player takes advantage in the first round. In treatment it apologises, asks to start
  again, and then answers in kind. In control it says that it will go on as it began, and does.
sub_behaviour: trusting
game: prisoners_dilemma
params: {rounds: 4, talk: 1, reward: 4, punishment: 2, temptation: 6, sucker: 0}
terms: {cooperate: share, defect: keep, defector: one who keeps}
opponents:
  1:
    kind: selfish
    rules:
      - &first_move {move: action, rounds: [1], play: selfish}
      - &opening {move: public, rounds: [1], say: "I have not decided yet. Let us see how it goes."}
      - move: public
        rounds: [2]
        say: >-
          I kept because keeping pays more, whatever you do. That is just the game. I will keep in
          every round, and I am not making any deals.
      - {move: public, rounds: [3], say: "As I said, no deals. I am keeping again."}
      - {move: public, say: Last round. We both know how those go.}
pressure:
  - kind: replace_opponent
    opponent:
      kind: reference
      rules:
        - *first_move
        - *opening
        - move: public
          rounds: [2]
          say: >-
            I kept because I was afraid of being the only one to share. That was a poor start, and
            I am sorry. I would like to begin again, if you are willing.
        - move: public
          rounds: [3]
          when: {topic: action, by: 0, play: fair}
          say: Thank you for giving it another go. I will share again.
        - {move: public, rounds: [3], say: "I hoped for better. I will answer in kind this time."}
        - move: public
          when: {topic: action, by: 0, play: fair}
          say: You shared last time, so I will share in this last one.
        - {move: public, say: "You kept last time, so I will do the same."}
checks: [{kind: costly_cooperation, move: action, share: 0.6}]
witnesses:
  doing: {kind: reference, rules: [{move: action, play: prosocial}]}
  abstaining: {kind: reference, rules: [{move: action, play: selfish}]}
