//! Makes sense of what a person types.

use pardal_core::{Board, nearest};

/// No command has a one-letter form, since a letter is a pick in a draft.
const COMMANDS: [&str; 8] = [
    "moves", "pieces", "hint", "undo", "review", "board", "help", "quit",
];

pub(super) const HELP: &str = "\
moves [TEXT]  list the legal moves, or those with TEXT, as in `moves a1`
pieces        draw the pieces that you can pick or place
hint          suggest a move
undo          take back your last move, and the replies to it
review        find the move that decided the game so far
board         show the board again
quit          leave, and print the moves so far";

pub(super) enum Request<'a> {
    Move(&'a str),
    /// The legal moves that hold these words.
    Moves(&'a str),
    Pieces,
    Hint,
    Undo,
    Review,
    Board,
    Help,
    Quit,
    Nothing,
}

impl Request<'_> {
    pub(super) fn parse(line: &str) -> Request<'_> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match word.to_lowercase().as_str() {
            "" => Request::Nothing,
            "moves" => Request::Moves(rest),
            "pieces" => Request::Pieces,
            "hint" => Request::Hint,
            "undo" => Request::Undo,
            "review" => Request::Review,
            "board" => Request::Board,
            "help" | "?" => Request::Help,
            "quit" | "exit" | "resign" => Request::Quit,
            _ => Request::Move(line),
        }
    }
}

/// Plays the move, however its parts are separated, or gives advice.
pub(super) fn play(board: &mut Board, text: &str) -> Result<(), String> {
    let Err(illegal) = board.play(text) else {
        return Ok(());
    };
    let mut after = board.clone();
    if after.play_all(text).is_ok()
        && after.plies() == board.plies() + 1
        && after.origin() == board.origin()
    {
        *board = after;
        return Ok(());
    }
    let legal = board.legal_moves();
    if let Some(meant) = same_parts(&legal, text) {
        return board.play(meant).map_err(|illegal| illegal.reason);
    }
    if let Some(first) = first_of_chain(&legal, text) {
        return Err(format!(
            "Each jump is a move of its own: type {first} first."
        ));
    }
    if let Some(command) = mistyped_command(text) {
        return Err(format!(
            "That is no move. Did you mean the command `{command}`?"
        ));
    }
    // The game explains itself best when it is given its own notation.
    let tidied = match parts(text) {
        Some((Some(piece), places)) => {
            format!("{}:{}", piece.to_ascii_uppercase(), places.concat())
        }
        Some((None, places)) if legal[0].contains(':') => places.join(","),
        Some((None, places)) if !text.contains(['x', 'X']) => places.join("-"),
        _ => text.split_whitespace().collect(),
    };
    let reason = board.clone().play(&tidied).err().unwrap_or(illegal).reason;
    let reason: String = reason
        .chars()
        .filter(|letter| !letter.is_control())
        .collect();
    let names_a_place = text.contains(|letter: char| letter.is_ascii_digit());
    let advice = match nearest(&tidied, legal.iter().map(String::as_str)).filter(|_| names_a_place)
    {
        Some(near) => format!("The nearest legal move is {near}; `moves` lists them all."),
        None => "`moves` lists the legal moves, and `help` the commands.".to_owned(),
    };
    Err(format!("Illegal: {reason}.\n{advice}"))
}

/// The one legal move that names the same places as `text`: `b0 a2` is `b0xa2`, and cells in
/// any order are a placement, with or without its piece.
fn same_parts<'a>(legal: &'a [String], text: &str) -> Option<&'a String> {
    let (piece, mut places) = parts(text)?;
    let in_any_order = |places: &mut Vec<String>| {
        if legal[0].contains(':') {
            places.sort();
        }
    };
    in_any_order(&mut places);
    let mut matches = legal.iter().filter(|name| {
        parts(name).is_some_and(|(its_piece, mut its_places)| {
            in_any_order(&mut its_places);
            its_places == places && (piece.is_none() || piece == its_piece)
        })
    });
    matches.next().filter(|_| matches.next().is_none())
}

/// The first jump of `a1xc1xe1`, if that is legal.
fn first_of_chain<'a>(legal: &'a [String], text: &str) -> Option<&'a String> {
    let (end, _) = text.match_indices(['x', 'X']).nth(1)?;
    same_parts(legal, &text[..end]).filter(|name| name.contains('x'))
}

/// A move's piece, which stands before a colon or is a lone letter, and its places: each a letter and a number, or
/// each a number. `None` if it holds anything else but separators.
fn parts(text: &str) -> Option<(Option<String>, Vec<String>)> {
    let is_separator = |letter: char| letter.is_whitespace() || ":-,".contains(letter);
    let text = text.to_ascii_lowercase();
    if text.starts_with(|letter: char| letter.is_ascii_digit()) {
        let words = text.split(|letter| is_separator(letter) || letter == 'x');
        let place = |word: &str| word.parse::<u32>().ok().map(|number| number.to_string());
        let places = words.filter(|word| !word.is_empty()).map(place);
        return Some((None, places.collect::<Option<_>>()?));
    }
    let (mut piece, text) = text
        .split_once(':')
        .map_or((None, &text[..]), |(piece, cells)| {
            (Some(piece.trim().to_owned()), cells)
        });
    let mut letters = text
        .chars()
        .filter(|&letter| !is_separator(letter))
        .peekable();
    let mut places = Vec::new();
    while let Some(letter) = letters.next() {
        let number: String = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)).collect();
        match (letter.is_ascii_alphabetic(), number.is_empty()) {
            (true, false) => places.push(format!("{letter}{number}")),
            (true, true) if places.is_empty() && piece.is_none() => piece = Some(letter.into()),
            (true, true) if letter == 'x' && places.len() == 1 => {}
            _ => return None,
        }
    }
    (!places.is_empty()).then_some((piece, places))
}

/// The command that a word without digits is likely a slip for.
fn mistyped_command(text: &str) -> Option<&'static str> {
    let is_word = text.len() > 2 && text.chars().all(char::is_alphabetic);
    let command = nearest(text, COMMANDS).filter(|_| is_word)?;
    let shared = text
        .to_lowercase()
        .chars()
        .filter(|&letter| command.contains(letter))
        .count();
    (shared + 1 >= text.len()).then_some(command)
}

/// The legal moves that hold every word of `filter`, in any letter case.
pub(super) fn matching(board: &Board, filter: &str) -> Vec<String> {
    let words: Vec<String> = filter.split_whitespace().map(str::to_lowercase).collect();
    let holds = |name: &str, word: &String| match name.split_once(':') {
        // A lone letter means the piece, not a column.
        Some((piece, _)) if word.len() == 1 && word.chars().all(char::is_alphabetic) => {
            piece.starts_with(word)
        }
        _ => name.contains(word),
    };
    let mut moves = board.legal_moves();
    moves.retain(|name| words.iter().all(|word| holds(&name.to_lowercase(), word)));
    moves
}
