#!/usr/bin/env bash
# Plays the studies in experiments/ again, checks each games.csv against the digest in results/, and
# rewrites the tables and charts there.
#
# Usage: scripts/studies.sh [--renew] [STUDY...]
# --renew records new digests, and measures new counts for `cpu-ms`. A study's games are kept in runs/
# until it is done, so the same command goes on after an interruption.
set -euo pipefail
cd "$(dirname "$0")/.."

renew=false
if [[ ${1:-} == --renew ]]; then
    renew=true
    shift
fi
studies=("$@")
[[ $# -gt 0 ]] || studies=(baseline handicap picks apex pack big-hunts rules
    learning/{leopards-large,bagh-chal,pentomino} methods/{0.1,1,10}ms)

source scripts/built.sh
work=runs/studies

digest() {
    if command -v sha256sum > /dev/null; then sha256sum games.csv; else shasum -a 256 games.csv; fi
}

# What a study needs besides its games: $1 is the study, and $2 its run's folder.
extras() {
    case $1 in
    methods/*)
        find "$2/charts" -type f ! -name 'overall.*' -delete
        # At that time the grading would take as long as the games.
        [[ $1 != methods/10ms ]] || return 0
        scripts/grade_run.py "$PARDAL" "$2" --play-on 100 --seed 3
        cp "$2"/grade/grade{,-comparisons}.csv "$2"
        ;;
    big-hunts)
        "$PARDAL" analyse "$2"
        "$PARDAL" grade --game bagh-chal --game aadu-puli --agent random --agent greedy \
            --agent alphabeta:nodes=20000 --agent mcts:iterations=1000 --agent perfect --agent perfect:nodes=20000 --out "$2/grade"
        cp -R "$2"/grade/{grade.csv,charts} "$2"
        ;;
    rules)
        # These tables are wanted once, so they stay out of the user's cache.
        for game in leopards:leopards={4,5,6,7},must-capture={false,true} \
            leopards-large:leopards={6,7,8,9},must-capture={false,true} \
            bagh-chal:captures-to-win=2 aadu-puli:captures-to-win=1 aadu-puli:many-hand=16; do
            echo "$game $(PARDAL_CACHE=$work/tables "$PARDAL" solve --game "$game" --json)"
            rm -rf "$work/tables"
        done > "$2/solved-starts.txt"
        find "$2/charts" -type f ! -name 'sweep-*' -delete
        ;;
    learning/*)
        "$PARDAL" grade --game "${1#learning/}" --agent "results/$1.safetensors:simulations=0/4/16/100/1000" \
            --agent alphabeta:nodes=100/1000/10000/100000 --agent mcts:iterations=100/1000/10000 --seed 2 --out "$2/grade"
        find "$2/charts" -type f -delete
        cp -R "$2"/grade/{grade.csv,charts} "$2"
        ;;
    apex)
        for game in leopards leopards-large; do
            "$PARDAL" solve --game "$game" --each-move > "$2/solved-$game.txt"
        done
        ;;
    esac
}

differing=()
for study in "${studies[@]}"; do
    echo "== $study"
    run=$work/$study
    kept=results/$study
    experiment=experiments/$study.toml
    # Counts for `cpu-ms` depend on the machine, so the games are played from those that were kept.
    if ! $renew && [[ -f $kept/experiment.toml ]]; then experiment=$kept/experiment.toml; fi
    "$PARDAL" run "$experiment" --out "$run" > /dev/null
    found=$(cd "$run" && digest)
    if ! $renew && [[ $found != "$(cat "$kept/games.sha256")" ]]; then
        differing+=("$study")
        rm -rf "$run"
        continue
    fi
    extras "$study" "$run" > /dev/null
    mkdir -p "$kept"
    # Everything but the account is made anew.
    find "$kept" -mindepth 1 ! -name README.md -delete
    mkdir "$kept/charts"
    echo "$found" > "$kept/games.sha256"
    find "$run" -maxdepth 1 \( -name '*.csv' -o -name 'solved-*.txt' \) ! -name games.csv -exec cp {} "$kept" \;
    cp "$run"/charts/*.svg "$kept/charts"
    if grep -q '^cpu-ms' "$run/experiment.toml"; then cp "$run/experiment.toml" "$kept"; fi
    rm -rf "$run"
done

if [[ ${#differing[@]} -gt 0 ]]; then
    echo "These studies played other games than results/ records: ${differing[*]}" >&2
    exit 1
fi
echo "Done in $SECONDS s."
