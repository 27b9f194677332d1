#!/usr/bin/env bash
# Installs the committed program outside the checkout, from Git, from its packaged crates and from a
# wheel, and plays a tournament with each in an empty folder. It takes three release builds.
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
python3 -m venv builder
builder/bin/pip install --quiet 'maturin[zig]>=1.9.4,<2'
PATH=$work/builder/bin:$PATH maturin build --locked --release --zig --compatibility manylinux2014 \
    --manifest-path clone/crates/pardal-python/Cargo.toml --out wheels
cp clone/experiments/baseline.toml .
rm -rf clone

python3 -m venv from-wheel
(
    # Nothing but the new environment, so no Rust and no compiler.
    PATH=$work/from-wheel/bin
    pip install --quiet --only-binary :all: wheels/pardal_games-*-manylinux*.whl
    pardal run baseline.toml --out baseline
)
from-git/bin/pardal verify baseline
try from-wheel

cargo install --path unpacked/pardal --root from-crates "${patches[@]}"
try from-crates

for install in from-crates from-wheel; do
    cmp from-git/empty/runs/*/games.csv "$install"/empty/runs/*/games.csv
done
echo "All three installs work, and play the same games."
