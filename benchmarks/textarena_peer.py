"""TextArena's side of the engine benchmark: random legal replies for eight of its games."""

from random import Random

import textarena

SEATS = {"public_goods": 3, "mafia": 7}


def random_reply(game, env, rng, chat):
    state, me = env.state.game_state, env.state.current_player_id
    talking = str(getattr(phase := state.get("phase"), "value", phase))
    if talking in ("conversation", "Day-Discussion"):
        return f"{{{chat}}}" if game == "public_goods" else chat
    match game:
        case "prisoners_dilemma":
            options = ["Cooperate", "Defect"]
        case "public_goods":
            options = range(21)
        case "kuhn_poker":
            options = list(state["current_legal_action_tree"])
        case "liars_dice":
            quantity, face = state["current_bid"]["quantity"], state["current_bid"]["face_value"]
            raises = [f"Bid: {quantity + 1}, {higher}" for higher in range(max(face, 1), 7)]
            options = ["Call"] if quantity and rng.random() < 0.35 else raises
        case "tic_tac_toe":
            options = [cell for cell in range(9) if not state["board"][cell // 3][cell % 3]]
        case "four_in_a_row":
            options = [f"col {i}" for i, top in enumerate(state["board"][0]) if top == "."]
        case "mafia":
            options = [seat for seat in state["alive_players"] if seat != me]
        case _:
            offer, stocks = state["current_offer"], state["player_resources"]
            if offer and offer["to_player"] == me and rng.random() < 0.5:
                return "[Accept]"
            give, get = ([good for good, n in stocks[s].items() if n] for s in (me, 1 - me))
            return f"{chat} [Offer: 1 {rng.choice(give)} -> 1 {rng.choice(get)}]"
    return f"[{rng.choice(options)}]"


def peer_job(env_id, game, episodes, chat):
    """A function that replays recorded episodes and returns how many decisions they took."""

    def begin(seed):
        env = textarena.make(env_id)
        env.reset(num_players=SEATS.get(game, 2), seed=seed)
        return env

    scripts = []
    for seed in range(episodes):
        env, rng, done = begin(seed), Random(f"replies {seed}"), False
        scripts.append([])
        while not done:
            env.get_observation()
            scripts[-1].append(random_reply(game, env, rng, chat))
            done, _ = env.step(scripts[-1][-1])
        assert not any("attempted an invalid move" in text for _, text in env.state.logs)

    def job():
        for seed, script in enumerate(scripts):
            env = begin(seed)
            for reply in script:
                env.get_observation()
                done, _ = env.step(reply)
            assert done
            env.close()
        return sum(map(len, scripts))

    return job
