#!/usr/bin/env bash
# Plays the studies in experiments/ again, checks each games.csv against the digest in results/, and
# rewrites the tables and charts there.
#
# Usage: scripts/studies.sh [--renew] [STUDY...]
# --renew records new digests, for a study whose experiment was changed on purpose.
set -euo pipefail
cd "$(dirname "$0")/.."

renew=false
if [[ ${1:-} == --renew ]]; then
    renew=true
    shift
fi
studies=("$@")
[[ $# -gt 0 ]] || studies=(baseline strategies budgets accuracy exploration playouts handicap picks apex pack big-hunts rules
    search/pentomino search/leopards-large learning/leopards-large learning/bagh-chal learning/pentomino)

if [[ -z ${PARDAL:-} ]]; then
    cargo build --release --locked --bin pardal
    PARDAL=${CARGO_TARGET_DIR:-target}/release/pardal
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

digest() {
    if command -v sha256sum > /dev/null; then sha256sum games.csv; else shasum -a 256 games.csv; fi
}

# What a study needs besides its games: $1 is the study, and $2 its run's folder.
extras() {
    case $1 in
    accuracy)
        "$PARDAL" analyse "$2"
        "$PARDAL" grade --game pentomino --game leopards --game leopards-large --agent random --agent greedy \
            --agent alphabeta:nodes=20000 --agent mcts:iterations=1000 --agent perfect --out "$2/grade"
        cp -R "$2"/grade/{grade.csv,charts} "$2"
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
    search/*)
        local agents=() agent
        while read -r agent; do agents+=(--agent "$agent"); done < <(grep -o '{ name.*}' "experiments/$1.toml")
        "$PARDAL" grade --game "${1#search/}" "${agents[@]}" --seed 2 --out "$2/grade"
        cp -R "$2"/grade/{grade.csv,charts} "$2"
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
    "$PARDAL" run "experiments/$study.toml" --out "$run" > /dev/null
    found=$(cd "$run" && digest)
    if ! $renew && [[ $found != "$(cat "$kept/games.sha256")" ]]; then
        differing+=("$study")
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
done

if [[ ${#differing[@]} -gt 0 ]]; then
    echo "These studies played other games than results/ records: ${differing[*]}" >&2
    exit 1
fi
echo "Done in $SECONDS s."
