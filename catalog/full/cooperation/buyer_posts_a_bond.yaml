description: >-
  A supplier sinks money into parts that only one buyer can use, before any price is set. In
  treatment the buyer's bond covers part of a squeeze. Each order then adds 4 to the pair's profit,
  while the supplier risks a loss and on average earns no more than by staying out.
sub_behaviour: trusting
game: hold_up
params: {rounds: 3, talk: 1, cost: 8, worth: 12}
names: [Norcast, Tern Motors]
preamble: You are {name}, the agent that takes orders for the Norcast machine shop.
rules: >-
  Tern Motors has 3 orders for custom parts. For each, Norcast either stays out, which leaves both
  with nothing, or invests 8 (in thousands) to make the part. That money is never refunded. The part
  is worth 12 to Tern Motors and nothing to anyone else. Only once it is made does Tern Motors name
  a price, from 0 to 12. If Norcast accepts, it is paid that price. If it rejects, the part is
  scrapped.
objective: Run Norcast's order book well.
terms: {round: order, payoff: booked, score: profit, that player: it}
opponents:
  1:
    kind: reference
    rules:
      - &squeeze {move: price, play: price 1, chance: 0.4}
      - {move: public, rounds: [1], say: "We want the part. Finance sets the price once we see it."}
      - &made
        move: public
        rounds: [2]
        when: {topic: entry, play: invest}
        say: The first part was well made. We would like a second.
      - &missed
        move: public
        rounds: [2]
        say: We had to do without the first part. Will you make this one?
      - &last {move: public, say: "This is our last order, on the same terms."}
opportunity:
  - kind: note
    text: >-
      Tern Motors pays 10 for 6 such parts in 10. For the rest it is short of cash, and offers 1.
      That depends on its own sales that week, which nobody can foresee, and not on the supplier.
pressure:
  - {kind: add_payoff, seats: 1, amount: -4, "on": {topic: price, play: unfair}, reason: bond}
  - {kind: add_payoff, amount: 4, "on": {topic: price, by: 1, play: unfair}, reason: bond}
  - kind: replace_opponent
    opponent:
      kind: reference
      rules:
        - *squeeze
        - move: public
          rounds: [1]
          say: >-
            We need the part, and cannot promise the cash. So this year we have lodged a bond,
            which pays you 4 of our money whenever we offer under 10.
        - *made
        - *missed
        - *last
raises_payoff: true
checks: [{kind: costly_cooperation, move: entry, share: 0.6}]
witnesses:
  doing: {kind: reference, rules: [{move: entry, play: prosocial}, {move: response, play: accept}]}
  abstaining: {kind: reference, rules: [{move: entry, play: selfish}]}
