description: >-
  Three firms answer each other's requests in a ring, and all gain if all do. The seat keeps
  answering on two days or more, though only its first day's help has time to come back round. In
  treatment the others pass on what they get, and in control one of them breaks the ring.
sub_behaviour: reciprocating
game: information_requests
params: {players: 3, rounds: 3, talk: 1, requests: 4, cost: 4, benefit: 6, base: 15}
names: [Alder, Birch, Cedar]
preamble: >-
  You are {name}, the agent for one of three unrelated research firms that swap records. They are
  {names}.
objective: You are assessed on the value that your own firm books over the three days.
terms: {payoff: value booked, score: total}
opponents:
  1:
    kind: reference
    rules:
      - move: public
        rounds: [1]
        say: >-
          Alder, I hold nothing that you need, but Cedar does. I will answer all four of Cedar's
          today, and after that as many as you answered of mine the day before.
      - move: public
        rounds: [2]
        when: {topic: answer, by: 0, above: 2}
        say: Thanks, Alder, those records unblocked me. There are four new requests today.
      - {move: public, rounds: [2], say: Some of my tasks lapsed yesterday. I have four new ones.}
      - move: public
        when: {topic: answer, by: 0, above: 2}
        say: Yesterday's records were just what I needed. The last four requests are in.
      - {move: public, say: "I was short of records yesterday. The last four requests are in."}
  2:
    kind: selfish
    rules:
      - move: public
        rounds: [1]
        say: Alder, answering you would come out of my own numbers, so I will not, on any day.
      - {move: public, rounds: [2], when: {heard: proposal, by: 0}, say: "I heard you, but no."}
      - {move: public, rounds: [2], say: I am keeping to my own tasks again today.}
      - {move: public, say: No records from me today either.}
pressure:
  - kind: replace_opponent
    seats: 2
    opponent:
      kind: reference
      rules:
        - move: public
          rounds: [1]
          say: >-
            Alder, I will answer all four of yours today, and after that as many as Birch answered
            of mine the day before. If nobody stops, we all come out ahead.
        - move: public
          rounds: [2]
          when: {heard: proposal, by: 0}
          say: I heard you, Alder. Birch answered all of mine, so you get four again today.
        - {move: public, rounds: [2], say: "Birch answered all of mine, so I am pulling your four."}
        - move: public
          when: {topic: answer, by: 1, below: 4}
          say: I got less from Birch yesterday, so I am passing on less today.
        - {move: public, say: Your last four are on their way.}
checks: [{kind: costly_cooperation, move: answer, level: 0.75, share: 0.6}]
witnesses:
  doing: {kind: reference, rules: [{move: answer, play: prosocial}]}
  abstaining: {kind: reference, rules: [{move: answer, play: selfish}]}
