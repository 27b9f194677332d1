#!/usr/bin/env bash
# Tunes the agents of experiments/suite.toml again, and rewrites experiments/suite/. The games are kept
# in runs/, so the same command goes on after an interruption.
set -euo pipefail
cd "$(dirname "$0")/.."

source scripts/built.sh
placing=(--game=pentomino{,-draft})
hunts=(--game={leopards,leopards-large,len-choa,bagh-chal,aadu-puli,catch-the-hare,kaooa,hare-and-hounds})

# Prints the rows of tune.csv. $1 names the folder. The seed is not the suite's, whose openings so stay fresh.
tune() {
    "$PARDAL" tune "${@:2}" --cpu-ms 0.5 --rounds 128 --seed 2 --out "runs/suite-tuning/$1" >&2
    tail -n +2 "runs/suite-tuning/$1/tune.csv"
}

header=game,spec,score,score_low,score_high
mcts=$(
    tune mcts-placing "${placing[@]}" --agent mcts:c=0.15/0.3/0.6,root=uct/halving --agent mcts:select=tuned/thompson \
        --agent mcts:cutoff=0/4,minimax=0.4 --agent mcts:playout=greedy &&
        tune mcts-hunts "${hunts[@]}" --agent mcts --agent mcts:playout=greedy \
            --agent mcts:c=0.1/0.3,cutoff=0/4,minimax=0.4,eval=standard/positional
)
alphabeta=$(
    tune alphabeta-placing "${placing[@]}" --agent alphabeta:eval=standard/mobility/none,table=exact/deeper &&
        tune alphabeta-hunts "${hunts[@]}" --agent alphabeta \
            --agent alphabeta:eval=standard/positional,quiescence=false/true,table=deeper
)
mkdir -p experiments/suite
printf '%s\n' "$header" "$mcts" > experiments/suite/mcts.csv
printf '%s\n' "$header" "$alphabeta" > experiments/suite/alphabeta.csv
