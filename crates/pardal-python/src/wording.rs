//! The shared crates' messages name the command line's flags, where a Python user typed arguments.

/// Whole phrases, so that a user's own text is left alone.
const PHRASES: [(&str, &str); 10] = [
    ("name it with --game", "give it in `games`"),
    ("name one with --game", "give one in `games`"),
    ("name some with --agent, or list", "list some in"),
    (
        "give --agent, or --first and --second",
        "give `agents`, or `first` and `second`",
    ),
    ("another folder with --out", "another folder with `out`"),
    (
        "(--reuse can copy",
        "(the command `pardal run --reuse` can copy",
    ),
    ("--elo0 and --elo1 must", "`elo0` and `elo1` must"),
    (
        "--elo1 must be greater than --elo0",
        "`elo1` must be greater than `elo0`",
    ),
    ("--alpha and --beta must", "`alpha` and `beta` must"),
    ("such as --opening-plies ", "such as opening_plies="),
];

pub(crate) fn for_python(message: impl ToString) -> String {
    let reword = |message: String, (flags, arguments)| message.replace(flags, arguments);
    PHRASES.into_iter().fold(message.to_string(), reword)
}
