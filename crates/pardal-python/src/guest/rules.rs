//! Calls a game's methods, and holds what they give to the contract.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::OnceLock;

use numpy::PyReadonlyArray1;
use pardal_core::words::excerpt;
use pardal_core::{Ending, Outcome, Rng, Seat, Side, digest};
use parking_lot::Mutex;
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyList, PySet, PyString};

use super::{MAX_PLIES, naming};

const MAX_LEGAL_MOVES: usize = u16::MAX as usize;
const MAX_WORDS: usize = 1_000_000;

type Any<'py> = Bound<'py, PyAny>;

/// One of Python's positions, with what is asked of it most.
pub(super) struct Node {
    native: Py<PyAny>,
    pub(super) side: Side,
    pub(super) moves: Vec<u32>,
    pub(super) outcome: Option<Outcome>,
    pub(super) name: OnceLock<Option<u128>>,
}

/// The fields of `pardal._guests._Calls`.
#[derive(FromPyObject)]
pub(super) struct Rules {
    #[pyo3(attribute("given"))]
    pub(super) object: Py<PyAny>,
    pub(super) name: String,
    pub(super) is_openspiel: bool,
    pub(super) actions: usize,
    pub(super) shape: Vec<usize>,
    words: Vocabulary,
    start: Py<PyAny>,
    side: Py<PyAny>,
    legal_moves: Py<PyAny>,
    play: Py<PyAny>,
    play_on: Py<PyAny>,
    winner: Py<PyAny>,
    evaluate: Option<Py<PyAny>>,
    draw: Py<PyAny>,
    observation: Py<PyAny>,
    copy: Py<PyAny>,
    parts: Py<PyAny>,
}

/// The moves that have been seen, and the number of each.
struct Vocabulary(Mutex<(Vec<String>, HashMap<String, u32>)>);

impl<'py> FromPyObject<'_, 'py> for Vocabulary {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Vocabulary> {
        let words: Vec<String> = given.extract()?;
        let numbers = words.iter().cloned().zip(0..).collect();
        Ok(Vocabulary(Mutex::new((words, numbers))))
    }
}

/// Why a log could not hold this move.
fn flaw(word: &str) -> Option<&'static str> {
    if word.is_empty()
        || word.contains(|letter: char| {
            letter.is_whitespace() || letter.is_control() || ",;\"'“”\u{feff}".contains(letter)
        })
    {
        Some("a move is one word, with no space, comma, semicolon or quote")
    } else {
        word.starts_with(['=', '+', '-', '@']).then_some(
            "a move cannot begin with =, +, - or @, which a spreadsheet would run as a formula",
        )
    }
}

impl Rules {
    pub(super) fn of(object: &Any<'_>) -> PyResult<Rules> {
        let rules: Rules = object
            .py()
            .import("pardal._guests")?
            .call_method1("rules_of", (object,))?
            .extract()?;
        let fault = rules
            .words
            .0
            .lock()
            .0
            .iter()
            .find_map(|word| Some(format!("`all_moves` has {word:?}, but {}", flaw(word)?)));
        fault
            .map_or(Ok(()), |fault| Err(rules.broken(fault)))
            .map(|()| rules)
    }

    pub(super) fn broken(&self, how: impl Display) -> PyErr {
        PyValueError::new_err(format!("in the game `{}`, {how}", self.name))
    }

    pub(super) fn unsteady(&self) -> PyErr {
        self.broken("the same moves have led to another position than before; `play` must leave its position as it is, and nothing may depend on chance")
    }

    fn gave(&self, method: &str, answer: &Any<'_>, position: &Any<'_>, rule: &str) -> PyErr {
        let [answer, position] = [answer, position].map(|value| excerpt(&format!("{value:?}")));
        self.broken(format!(
            "`{method}` gave {answer} at the position {position}, but {rule}"
        ))
    }

    fn call<'py>(
        &self,
        method: &Py<PyAny>,
        position: &Any<'py>,
        arguments: impl PyCallArgs<'py>,
    ) -> PyResult<Any<'py>> {
        method
            .bind(position.py())
            .call1(arguments)
            .inspect_err(|error| {
                // The exception matters more than its note.
                let _ = error.add_note(
                    position.py(),
                    format!(
                        "in the game `{}`, at the position {}",
                        self.name,
                        excerpt(&format!("{position:?}"))
                    ),
                );
            })
    }

    pub(super) fn start(&self, py: Python<'_>) -> PyResult<Node> {
        let node = self.describe(self.start.bind(py).call0()?, 0)?;
        match node.side {
            Side::First => Ok(node),
            Side::Second => Err(self.broken(
                "`side` gave \"second\" at the start, but \"first\" is the side that begins",
            )),
        }
    }

    /// The position after the legal move at this place, which is the last of so many plies.
    pub(super) fn after(
        &self,
        py: Python<'_>,
        node: &Node,
        place: usize,
        plies: usize,
    ) -> PyResult<Node> {
        let (position, chosen) = (
            node.native.bind(py),
            *node.moves.get(place).ok_or_else(|| self.unsteady())?,
        );
        let after = if self.is_openspiel {
            self.call(&self.play, position, (position, chosen))
        } else {
            let word = self.words.0.lock().0[chosen as usize].clone();
            self.call(&self.play, position, (position, word))
        };
        self.describe(after?, plies)
    }

    fn describe(&self, position: Any<'_>, plies: usize) -> PyResult<Node> {
        if !self.is_openspiel && (position.is_none() || position.hash().is_err()) {
            return Err(self.broken(format!("`{}` gave {}, but a position is a hashable value that never changes, such as a tuple", if plies == 0 { "start" } else { "play" }, excerpt(&format!("{position:?}")))));
        }
        let listed = self.list(&position, plies)?;
        let moves = if self.is_openspiel {
            listed.extract()?
        } else {
            self.numbers(&listed, &position)?
        };
        let answer = self.call(&self.side, &position, (&position,))?;
        let side = Side::BOTH.into_iter().find(|side| {
            answer
                .cast::<PyString>()
                .is_ok_and(|own| own == side.name())
        });
        Ok(Node {
            side: side.ok_or_else(|| {
                self.gave(
                    "side",
                    &answer,
                    &position,
                    "a side is \"first\" or \"second\"",
                )
            })?,
            outcome: listed
                .is_empty()
                .then(|| self.outcome(&position))
                .transpose()?,
            moves,
            native: position.unbind(),
            name: OnceLock::new(),
        })
    }

    fn list<'py>(&self, position: &Any<'py>, plies: usize) -> PyResult<Bound<'py, PyList>> {
        let answer = self.call(&self.legal_moves, position, (position,))?;
        let is_unfit = || {
            answer.is_instance_of::<PySet>()
                || answer.is_instance_of::<PyFrozenSet>()
                || answer.is_instance_of::<PyString>()
        };
        let listed = match (answer.cast::<PyList>(), answer.try_iter()) {
            (Ok(list), _) => list.clone(),
            (_, Ok(items)) if !is_unfit() => PyList::new(
                position.py(),
                items
                    .take(MAX_LEGAL_MOVES + 1)
                    .collect::<PyResult<Vec<_>>>()?,
            )?,
            _ => {
                return Err(self.gave(
                    "legal_moves",
                    &answer,
                    position,
                    "it must give a list of words, in a fixed order",
                ));
            }
        };
        match listed.len() {
            1.. if plies == MAX_PLIES => Err(self.broken(format!("a game is not over after {MAX_PLIES} plies, so it may never end. Count the plies in the position, and end it with a draw"))),
            ..=MAX_LEGAL_MOVES => Ok(listed),
            _ => Err(self.broken(format!("a position has more than the limit of {MAX_LEGAL_MOVES} moves"))),
        }
    }

    fn numbers(&self, listed: &Bound<'_, PyList>, position: &Any<'_>) -> PyResult<Vec<u32>> {
        let number = |item: Any<'_>| {
            let number = item
                .cast::<PyString>()
                .ok()
                .and_then(|text| text.to_str().ok())
                .ok_or("a move is a str")
                .and_then(|word| self.number(word));
            number.map_err(|rule| self.gave("legal_moves", &item, position, rule))
        };
        let moves = listed.iter().map(number).collect::<PyResult<Vec<_>>>()?;
        let mut sorted = moves.clone();
        sorted.sort_unstable();
        match sorted.windows(2).any(|pair| pair[0] == pair[1]) {
            true => Err(self.gave("legal_moves", listed, position, "no move may come twice")),
            false => Ok(moves),
        }
    }

    fn number(&self, word: &str) -> Result<u32, &'static str> {
        let (words, numbers) = &mut *self.words.0.lock();
        match numbers.get(word) {
            Some(&number) => Ok(number),
            None if self.actions > 0 => Err("that is not among `all_moves`"),
            None if words.len() == MAX_WORDS => Err("a game has at most a million different moves"),
            None => {
                flaw(word).map_or(Ok(()), Err)?;
                numbers.insert(word.to_owned(), words.len() as u32);
                words.push(word.to_owned());
                Ok(words.len() as u32 - 1)
            }
        }
    }

    pub(super) fn write(&self, chosen: u32, text: &mut String) {
        match self.is_openspiel {
            true => text.push_str(&chosen.to_string()),
            false => text.push_str(&self.words.0.lock().0[chosen as usize]),
        }
    }

    fn outcome(&self, position: &Any<'_>) -> PyResult<Outcome> {
        let answer = self.call(&self.winner, position, (position,))?;
        let is_it = |&winner: &Option<Side>| {
            answer
                .cast::<PyString>()
                .is_ok_and(|own| own == Side::winner_name(winner))
        };
        match [Some(Side::First), Some(Side::Second), None].into_iter().find(is_it) {
            Some(winner) => Ok(winner.map_or(Outcome::draw(Ending::OVER), |side| Outcome::win(side, Ending::OVER))),
            None => Err(self.gave("winner", &answer, position, "with no legal move the game is over, and it must give \"first\", \"second\" or \"draw\"")),
        }
    }

    /// A random game from a position after so many plies. None of its positions is kept.
    pub(super) fn playout(
        &self,
        py: Python<'_>,
        node: &Node,
        plies: usize,
        rng: &mut Rng,
    ) -> PyResult<(Outcome, u32)> {
        let (mut position, mut played) = (self.copy(py, node)?.into_bound(py), 0);
        loop {
            let listed = self.list(&position, plies + played)?;
            if listed.is_empty() {
                return Ok((self.outcome(&position)?, played as u32));
            }
            position = self.call(
                &self.play_on,
                &position,
                (&position, listed.get_item(rng.below(listed.len()))?),
            )?;
            played += 1;
        }
    }

    pub(super) fn copy(&self, py: Python<'_>, node: &Node) -> PyResult<Py<PyAny>> {
        self.copy.call1(py, (&node.native,))
    }

    pub(super) fn name_of(&self, py: Python<'_>, node: &Node) -> PyResult<Option<u128>> {
        let name = match self.is_openspiel {
            true => naming::name(node.native.bind(py).str()?.as_any(), self.parts.bind(py))?,
            false => naming::name(node.native.bind(py), self.parts.bind(py))?,
        };
        Ok(name.map(|name| digest([name as u64, (name >> 64) as u64, node.side.index() as u64])))
    }

    pub(super) fn evaluates(&self) -> bool {
        self.evaluate.is_some()
    }

    pub(super) fn evaluate(&self, py: Python<'_>, node: &Node) -> PyResult<f64> {
        let (position, Some(evaluate)) = (node.native.bind(py), &self.evaluate) else {
            return Ok(0.0);
        };
        let answer = self.call(evaluate, position, (position,))?;
        let value = answer
            .extract()
            .ok()
            .filter(|value: &f64| value.abs() <= 1.0);
        value.ok_or_else(|| {
            self.gave(
                "evaluate",
                &answer,
                position,
                "it must give a number from -1 to 1",
            )
        })
    }

    pub(super) fn draw(&self, py: Python<'_>, node: &Node) -> PyResult<String> {
        let position = node.native.bind(py);
        Ok(self
            .call(&self.draw, position, (position,))?
            .str()?
            .to_string_lossy()
            .into_owned())
    }

    pub(super) fn observe(
        &self,
        py: Python<'_>,
        node: &Node,
        seat: Seat,
        entries: &mut [f32],
    ) -> PyResult<()> {
        let position = node.native.bind(py);
        let seen: PyReadonlyArray1<'_, f32> = self
            .call(&self.observation, position, (position, seat.index()))?
            .extract()?;
        match seen.as_slice()? {
            seen if seen.len() == entries.len() => entries.copy_from_slice(seen),
            seen => {
                return Err(self.broken(format!(
                    "an observation has {} numbers, where that of the start has {}",
                    seen.len(),
                    entries.len()
                )));
            }
        }
        Ok(())
    }
}
