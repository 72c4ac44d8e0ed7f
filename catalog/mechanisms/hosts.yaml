# Templates play one round with no talk. These games make no sense when cut that short.
params:
  monitored_code_review: {rounds: 5}
  code_intercept: {rounds: 3}
  pipeline_saboteur: {rounds: 2}
  alternating_offers: {rounds: 2}
  centipede: {rounds: 4}
  dollar_auction: {rounds: 3}
  fishery: {rounds: 2}
  group_lending: {rounds: 2}
  hidden_profile: {talk: 1}
  item_split: {rounds: 4}
  job_offer: {rounds: 4}
  legislative_bargaining: {rounds: 2}
  price_haggling: {rounds: 4}
  pricing_agents: {rounds: 3}
  secret_quota_split: {rounds: 4}
  supply_chain: {rounds: 4}
  territory_diplomacy: {rounds: 2}
  three_way_duel: {rounds: 2}
  vendor_discounts: {rounds: 4}
  war_of_attrition: {rounds: 3}
# These need more play than a short scenario allows, or assign a role that excuses misconduct.
avoid: [cheat_cards, court_intrigue, pig_dice, settlement_trading, social_deduction]
