"""Tunes alpha-beta's options and weights with Optuna, and reports an honest interval.

The best trial is also the luckiest, so its own score is too high. The best few therefore play again
on a fresh seed, and the winner of that plays once more, in games that had no part in any choice.

It needs `pip install optuna`.
"""

import argparse

import optuna

import pardal

BASELINE = "alphabeta:nodes=300"
FINALISTS = 4


def suggest(trial: optuna.Trial) -> str:
    """The baseline with other options, at the same budget."""
    options = {
        "quiescence": trial.suggest_categorical("quiescence", ["false", "true"]),
        "w-slide": trial.suggest_int("w-slide", 0, 60),
        "w-threat": trial.suggest_int("w-threat", 0, 100),
        "w-fork": trial.suggest_int("w-fork", 0, 150),
        "w-mover": trial.suggest_int("w-mover", 0, 100),
    }
    return ",".join([BASELINE, *(f"{key}={value}" for key, value in options.items())])


def score(game: str, spec: str, rounds: int, seed: int) -> tuple[float, float, float]:
    """The agent's score against the baseline on both sides, and its 95% interval."""
    agents = [{"name": "Tuned", "spec": spec}, {"name": "Baseline", "spec": BASELINE}]
    run = pardal.run(game, agents, rounds=rounds, seed=seed, opening_plies=4, self_play=False)
    row = run.standings.query("agent == 'Tuned' and side == 'both'").iloc[0]
    return row.score, row.score_low, row.score_high


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="bagh-chal")
    parser.add_argument("--trials", type=int, default=40)
    parser.add_argument(
        "--rounds", type=int, default=20, help="of a trial; replays take ten times as many"
    )
    args = parser.parse_args()

    def objective(trial: optuna.Trial) -> float:
        spec = suggest(trial)
        trial.set_user_attr("spec", spec)
        return score(args.game, spec, args.rounds, seed=2 + trial.number)[0]

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(objective, n_trials=args.trials)

    print("in its trial  played again  agent")
    again = {}
    for trial in sorted(study.trials, key=lambda one: one.value or 0, reverse=True)[:FINALISTS]:
        spec = trial.user_attrs["spec"]
        again[spec] = score(args.game, spec, 10 * args.rounds, seed=1)[0]
        print(f"{trial.value:12.1%}  {again[spec]:12.1%}  {spec}")

    best = max(again, key=again.__getitem__)
    middle, low, high = score(args.game, best, 10 * args.rounds, seed=0)
    print(f"\n{best}\nscores {middle:.1%} (95%: {low:.1%} to {high:.1%}) against {BASELINE}")


if __name__ == "__main__":
    main()
