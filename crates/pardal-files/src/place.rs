//! Where something was typed.

use std::fmt::{self, Display};
use std::sync::Arc;

use pardal_core::Error;
use pardal_core::words::excerpt;

/// A place in a file's text. The default is nowhere in particular, as for a value from code.
#[derive(Clone, Default)]
pub struct Place {
    /// The file's name and its text.
    file: Option<Arc<[String; 2]>>,
    offset: usize,
}

impl Place {
    /// The start of the file with this name and text.
    pub fn start(name: impl Display, text: &str) -> Place {
        Place {
            file: Some(Arc::new([name.to_string(), text.to_owned()])),
            offset: 0,
        }
    }

    /// Each line of a file, with its place.
    pub fn lines(name: impl Display, text: &str) -> impl Iterator<Item = (&str, Place)> {
        let (start, mut offset) = (Place::start(name, text), 0);
        text.split_inclusive('\n').map(move |line| {
            offset += line.len();
            (line, start.at(offset - line.len()))
        })
    }

    /// That of another byte of the same file.
    pub(crate) fn at(&self, offset: usize) -> Place {
        Place {
            offset,
            ..self.clone()
        }
    }

    /// The number of its line, from 1, and the line's text.
    pub fn line(&self) -> (usize, &str) {
        let text = self.file.as_ref().map_or("", |file| &file[1]);
        let before = text
            .bytes()
            .take(self.offset)
            .filter(|&byte| byte == b'\n')
            .count();
        (before + 1, text.lines().nth(before).unwrap_or_default())
    }

    /// A complaint about what stands here.
    pub fn error(&self, reason: impl Display) -> Error {
        self.blame(Error::input(reason))
    }

    /// The error with this place, if it is the input's fault.
    pub fn blame(&self, error: Error) -> Error {
        let Some(file) = self.file.as_ref().filter(|_| error.is_bad_input()) else {
            return error;
        };
        let (line, text) = self.line();
        error.within(|reason| {
            format!(
                "{}, line {line}: {reason}\n  {line} | {}",
                file[0],
                excerpt(text)
            )
        })
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line().0)
    }
}
