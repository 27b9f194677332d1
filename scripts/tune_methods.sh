#!/usr/bin/env bash
# Tunes the agents of experiments/methods/ again, and rewrites their files of specs. The games are kept
# in runs/, so the same command goes on after an interruption.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/built.sh

pentominoes=(--game=pentomino{,-draft,-handicap,-teams})
placing=(--game={pentomino-misere,corners,corners-mini,cram,domineering})
hunts=(--game={leopards,leopards-large,len-choa,bagh-chal,aadu-puli,catch-the-hare,kaooa,hare-and-hounds,fox-and-geese})
all=("${pentominoes[@]}" "${placing[@]}" "${hunts[@]}")

# Prints the rows of tune.csv. $1 names the folder. The seed is not the study's, whose openings so stay fresh.
tune() {
    local out=runs/methods-tuning/${ms}ms/$1
    "$PARDAL" tune "${@:2}" --cpu-ms "$ms" --rounds "$rounds" --opening-plies 2 --seed 2 --out "$out" >&2
    tail -n +2 "$out/tune.csv"
}

alphabeta() {
    tune alphabeta-pentominoes "${pentominoes[@]}" --agent alphabeta:eval=standard/mobility/none,table=deeper \
        --agent alphabeta:eval=standard/mobility,table=deeper,width=8 &&
        tune alphabeta-placing "${placing[@]}" --agent alphabeta:table=deeper,width=all/4/10 --agent alphabeta:eval=none,table=deeper &&
        tune alphabeta-hunts "${hunts[@]}" --agent alphabeta \
            --agent alphabeta:eval=standard/positional,quiescence=false/true,table=deeper
}

uct() {
    tune uct "${all[@]}" --agent mcts --agent mcts:c=0.1/0.3/0.7,reuse=true --agent mcts:root=halving \
        --agent mcts:select=tuned,reuse=true
}

# These beat plain MCTS too often for it to tell them apart, so their rival is alpha-beta.
evaluating() {
    tune evaluating-placing "${pentominoes[@]}" "${placing[@]}" --against alphabeta \
        --agent mcts:c=0.05/0.2,cutoff=0/none,minimax=0.4 --agent mcts:cutoff=4,minimax=0.4 --agent mcts:bias=1/10 --agent mcts:playout=greedy &&
        tune evaluating-hunts "${hunts[@]}" --against alphabeta \
            --agent mcts:c=0.1/0.3,cutoff=0/4,minimax=0.4,eval=standard/positional,reuse=true
}

rave() {
    tune rave "${all[@]}" --agent mcts:amaf=rave/grave,c=0/0.2,amaf-bias=0.0001/0.03
}

mast() {
    tune mast "${all[@]}" --agent mcts:playout=mast,epsilon=0.1/0.4/0.7,c=0.15/0.4
}

for setting in "0.1 128" "1 64"; do
    read -r ms rounds <<< "$setting"
    mkdir -p "experiments/methods/${ms}ms"
    for method in alphabeta uct evaluating rave mast; do
        rows=$("$method")
        # These two met their own defaults, which stay unless the winner beat them in its final.
        [[ $method != alphabeta && $method != uct ]] || rows=$(awk -F, '$(NF - 2) > 0.5' <<< "$rows")
        printf '%s\n' game,spec,score,score_low,score_high "$rows" > "experiments/methods/${ms}ms/$method.csv"
    done
done
