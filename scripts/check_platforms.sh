#!/usr/bin/env bash
# Type-checks for the declared Rust version, Windows and macOS, and plays the golden digests on ARM
# under qemu. Usage: scripts/check_platforms.sh [oldest] [windows] [macos] [arm]; the default is all.
#
# It runs on x86-64 Linux. It needs micromamba, with which it installs two Rust toolchains, and for
# ARM Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user. The toolchains and the
# builds stay in platforms/ under Cargo's target folder, so that a second run is quicker.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(realpath -m "${CARGO_TARGET_DIR:-target}")/platforms
export CARGO_INCREMENTAL=0

WINDOWS=x86_64-pc-windows-msvc
MACOS=aarch64-apple-darwin
ARM=aarch64-unknown-linux-gnu
OLDEST=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
# A version for which conda-forge has the standard libraries of all three.
CROSS=1.94.0

need() {
    command -v "$1" >/dev/null || { echo "$1 is missing: see the top of $0" >&2; exit 2; }
}

# Runs Cargo from the toolchain of a version, which is installed on first use.
cargo_of() {
    local rust=$work/rust-$1 packages=("rust=$1")
    [[ $1 != "$CROSS" ]] || packages+=("rust-std-$WINDOWS" "rust-std-$MACOS" "rust-std-$ARM")
    if [[ ! -x $rust/bin/cargo ]]; then
        need micromamba
        micromamba create --quiet --yes --prefix "$rust" --override-channels --channel conda-forge "${packages[@]}"
    fi
    PATH=$rust/bin:$PATH CARGO_TARGET_DIR=$work/target-$1 "$rust/bin/cargo" "${@:2}" --quiet --locked
}

# Tests and examples too. A warning, such as one of code that a system leaves unused, is a failure.
type_check() {
    local said
    if ! said=$(cargo_of "$1" check --workspace --all-targets "${@:2}" 2>&1) || grep -q '^warning' <<<"$said"; then
        echo "$said" >&2
        exit 1
    fi
}

oldest() { type_check "$OLDEST"; }
windows() { type_check "$CROSS" --target "$WINDOWS"; }
macos() { type_check "$CROSS" --target "$MACOS"; }

# The test of the digests starts the program itself, which only a kernel set up for qemu could run.
arm() {
    need aarch64-linux-gnu-gcc
    need qemu-aarch64
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc CARGO_PROFILE_DEV_OPT_LEVEL=1 \
        cargo_of "$CROSS" build --bin pardal --target "$ARM"
    local pardal=$work/target-$CROSS/$ARM/debug/pardal digest flags words found count=0
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    while read -r digest flags; do
        read -ra words <<<"$flags"
        count=$((count + 1))
        env -C crates/pardal/tests/data -u PARDAL_CPU qemu-aarch64 -L /usr/aarch64-linux-gnu "$pardal" run "${words[@]}" \
            --out "$scratch/$count" --no-report </dev/null &>"$scratch/said" || { cat "$scratch/said" >&2; exit 1; }
        found=$(sha256sum "$scratch/$count/games.csv")
        [[ $found == "$digest"* ]] || { echo "ARM plays other games for $flags" >&2; exit 1; }
    done <crates/pardal/tests/data/golden-digests.txt
    echo "ARM plays the same games in $count experiments."
}

[[ $# -gt 0 ]] || set -- oldest windows macos arm
for check; do
    [[ $check =~ ^(oldest|windows|macos|arm)$ ]] || { echo "$check is not oldest, windows, macos or arm" >&2; exit 2; }
done
for check; do
    echo "== ${SECONDS}s: $check"
    "$check"
done
echo "== ${SECONDS}s: passed: $*"
