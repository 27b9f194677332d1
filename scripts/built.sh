# Sourced from the checkout's root: builds the program, unless PARDAL names one.
if [[ -z ${PARDAL:-} ]]; then
    cargo build --release --locked --bin pardal
    PARDAL=${CARGO_TARGET_DIR:-target}/release/pardal
fi
