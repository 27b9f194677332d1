//! Games that a run's folder names, but whose rules Pardal does not have.

use crate::{Ending, Game, GameHandle, Outcome, Picture, Seat, Seed, Spec, Style};

const MOST_LETTERS: usize = 40;

/// Where the rules of such a game are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// In a Python script.
    Python,
    /// In another program, which has played the games.
    Elsewhere,
}

impl Home {
    const fn word(self) -> &'static str {
        match self {
            Home::Python => "from-python",
            Home::Elsewhere => "played-elsewhere",
        }
    }

    /// That of the game with this spec, unless it is one of a catalogue's.
    pub fn of(spec: &Spec) -> Option<Home> {
        [Home::Python, Home::Elsewhere]
            .into_iter()
            .find(|home| home.word() == spec.name())
    }

    /// The spec under which a folder knows what has this name there. It is also its identity.
    pub fn spec(self, name: &str) -> Spec {
        let lower = name.to_ascii_lowercase();
        let words = lower.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let mut word = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        word.truncate(MOST_LETTERS);
        if word != name {
            word += &format!(".{:08x}", Seed::new(0, &[name]).words::<1>(0)[0] >> 32);
        }
        Spec::from_parts(self.word(), vec![("name".to_owned(), word)])
    }

    /// Why the game with this label cannot be played here.
    pub fn absence(self, label: &str) -> String {
        match self {
            Home::Python => format!(
                "`{label}` is a game from Python, which only a script that has made its `pardal.Game` can play"
            ),
            Home::Elsewhere => {
                format!("`{label}` was played elsewhere, and Pardal does not have its rules")
            }
        }
    }
}

/// Stands in for one, with the reason. It has no move.
struct Absent(String);

impl GameHandle {
    /// A stand-in, with which a log can be read but no move played. `reason` says why.
    pub fn absent(spec: &Spec, label: &str, reason: String) -> GameHandle {
        GameHandle::new(&spec.to_string(), Absent(reason), None)
            .with_label(label)
            .with_spec(spec.clone())
    }

    /// The reason, if it is such a stand-in.
    pub fn absence(&self) -> Option<&str> {
        Some(&self.game::<Absent>()?.0)
    }

    /// Where its rules come from, if not from a catalogue.
    pub fn home(&self) -> Option<Home> {
        Home::of(self.spec()?)
    }
}

impl Game for Absent {
    type Position = ();
    type Move = ();

    fn start(&self) {}

    fn turn(&self, (): &()) -> Seat {
        Seat::new(0)
    }

    fn outcome(&self, (): &()) -> Option<Outcome> {
        Some(Outcome::draw(Ending::OVER))
    }

    fn moves(&self, (): &(), _: &mut Vec<()>) {}

    fn play(&self, (): &mut (), (): ()) {}

    fn key(&self, (): &(), _: u32) -> u128 {
        0
    }

    fn evaluate(&self, (): &(), _: usize) -> i32 {
        0
    }

    fn write_move(&self, (): (), _: &mut String) {}

    fn picture(&self, (): &()) -> Picture {
        Picture::new(Style::Squares, Vec::new())
    }
}
