#!/usr/bin/env bash
# Trains the networks of results/learning/ again, and rewrites them and their learning curves there.
# All of it takes about forty minutes of one core.
#
# Usage: scripts/train_networks.sh [TRAINING...]
set -euo pipefail
cd "$(dirname "$0")/.."

trainings=("$@")
[[ $# -gt 0 ]] || trainings=(leopards-large leopards-large-seed-{2,3} bagh-chal pentomino)

source scripts/built.sh
kept=results/learning
mkdir -p "$kept/training"

for training in "${trainings[@]}"; do
    flags=(--game "${training%-seed-*}")
    # A second count extends the training that the first one finished.
    case $training in
    leopards-large) counts=(600000 1100000) ;;
    leopards-large-seed-[23]) counts=(600000) flags+=(--seed "${training##*-}") ;;
    bagh-chal) counts=(1000000) ;;
    pentomino) counts=(250000 600000) flags+=(--simulations 400) ;;
    *)
        echo "There is no training named $training." >&2
        exit 1
        ;;
    esac
    work=runs/networks/$training
    for episodes in "${counts[@]}"; do
        # After an interruption, an extension may have passed this count.
        [[ -f $work/net-$episodes.safetensors ]] || "$PARDAL" train "${flags[@]}" --episodes "$episodes" --threads 1 --out "$work"
    done
    cp "$work/progress.csv" "$kept/training/$training.csv"
    cp "$work/charts/blunders.svg" "$kept/training/$training.svg"
    [[ $training == *-seed-* ]] || cp "$work/net.safetensors" "$kept/$training.safetensors"
    rm -rf "$work"
done
