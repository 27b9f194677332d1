#!/usr/bin/env bash
# Installs the committed program outside the checkout, from Git and from its packaged crates, and
# plays a tournament with each in an empty folder. It takes two release builds.
set -euo pipefail
repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
# The two builds share their third-party crates.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$work/target}

try() {
    mkdir "$1/empty"
    (
        cd "$1/empty"
        ../bin/pardal run --game leopards --agent random --agent mcts
        for file in games.csv win-rates.csv report.html 'charts/*.svg' 'charts/*.png'; do
            compgen -G "runs/*/$file" > /dev/null || { echo "$1: no $file" >&2; exit 1; }
        done
        # Without the opening book, this would take many minutes.
        timeout 60 ../bin/pardal choose --game pentomino --agent perfect
    )
}

cargo install --locked --git "file://$repository" --root from-git pardal
try from-git

git clone --quiet "$repository" clone
(cd clone && cargo package --workspace --locked --no-verify)
mkdir unpacked
# Until they are published, the crates can find each other only through patches.
patches=()
for folder in clone/crates/*; do
    name=${folder##*/}
    mkdir "unpacked/$name"
    tar -xzf "$CARGO_TARGET_DIR/package/$name"-[0-9]*.crate -C "unpacked/$name" --strip-components 1
    for licence in LICENSE-APACHE LICENSE-MIT; do
        cmp "clone/$licence" "unpacked/$name/$licence"
    done
    [[ -s unpacked/$name/README.md ]] || { echo "$name: no README.md" >&2; exit 1; }
    [[ $name == pardal ]] || patches+=(--config "patch.crates-io.$name.path='$work/unpacked/$name'")
done
rm -rf clone
cargo install --path unpacked/pardal --root from-crates "${patches[@]}"
try from-crates

cmp from-git/empty/runs/*/games.csv from-crates/empty/runs/*/games.csv
echo "Both installs work, and play the same games."
