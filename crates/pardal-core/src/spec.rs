//! The text that names a game or an agent: `name:key=value,key=value`.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::suggest::shorten;

/// The most specs that one sweep may expand to.
pub const MAX_SWEEP: usize = 100;

/// A name that ends in one of these, in any letter case, is a path.
const FILE_ENDINGS: [&str; 2] = [".toml", ".safetensors"];

const MAX_SPEC_BYTES: usize = 2000;

/// Why a spec cannot be used, in words for the person who typed it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl SpecError {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> SpecError {
        SpecError(message.into())
    }
}

/// One game or agent: a name with options. It displays as its label, which is the text as given,
/// in lower case and without spaces. A name may be the path of a file, which stays as it was typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spec {
    name: String,
    options: Vec<(String, String)>,
    content: Option<Arc<[u8]>>,
}

/// One of the specs that a sweep expands to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SweepPoint {
    /// The spec, with one value for each option.
    pub spec: Spec,
    /// The swept options, as key and this point's value; empty if nothing was swept.
    pub swept: Vec<(String, String)>,
}

impl Spec {
    /// Reads one spec, and refuses a sweep.
    pub fn parse(text: &str) -> Result<Spec, SpecError> {
        let mut points = Spec::parse_sweep(text)?;
        match points.len() {
            1 => Ok(points.remove(0).spec),
            count => Err(error(
                text,
                &format!("this is a sweep of {count}, and only one fits here"),
            )),
        }
    }

    /// Reads a spec whose values may be lists such as `10/100`, and gives every combination, with
    /// the last option changing fastest.
    pub fn parse_sweep(text: &str) -> Result<Vec<SweepPoint>, SpecError> {
        expand(text).map_err(|reason| error(text, &reason))
    }

    /// The name before the options.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name as a path, if it is that of a file.
    pub fn file(&self) -> Option<&Path> {
        is_path(&self.name).then(|| Path::new(&self.name))
    }

    /// The bytes of its [`file`](Spec::file), if they have been read. They then stand for the file,
    /// whatever becomes of that.
    pub fn content(&self) -> Option<&Arc<[u8]>> {
        self.content.as_ref()
    }

    /// Sets the [`content`](Spec::content).
    #[must_use]
    pub fn with_content(self, content: Arc<[u8]>) -> Spec {
        let content = Some(content);
        Spec { content, ..self }
    }

    /// The same options after another name or path.
    #[must_use]
    pub fn with_name(&self, name: &str) -> Spec {
        Spec::from_parts(name, self.options.clone())
    }

    /// The same with this value for `key`, or with none.
    #[must_use]
    pub fn with_option(&self, key: &str, value: Option<u64>) -> Spec {
        let mut spec = self.clone();
        spec.options.retain(|(own, _)| own != key);
        (spec.options).extend(value.map(|value| (key.to_owned(), value.to_string())));
        spec
    }

    /// The options as key and value, in the order given.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options
            .iter()
            .map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The value given for `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.options()
            .find(|&(given, _)| given == key)
            .map(|(_, value)| value)
    }

    pub(crate) fn from_parts(name: &str, options: Vec<(String, String)>) -> Spec {
        Spec {
            name: name.to_owned(),
            options,
            content: None,
        }
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        for (index, (key, value)) in self.options().enumerate() {
            write!(f, "{}{key}={value}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}

pub(crate) fn error(spec: &str, reason: &str) -> SpecError {
    SpecError(format!("`{}`: {reason}", shorten(spec)))
}

fn expand(text: &str) -> Result<Vec<SweepPoint>, String> {
    if text.len() > MAX_SPEC_BYTES {
        return Err(format!("a spec has at most {MAX_SPEC_BYTES} bytes"));
    }
    let (name, options) = split_name(text)?;
    let spec = Spec::from_parts(&name, Vec::new());
    let mut points = vec![SweepPoint {
        spec,
        swept: Vec::new(),
    }];
    for option in options
        .split(',')
        .filter(|option| !option.trim().is_empty())
    {
        let (key, values) = parse_option(option)?;
        if points[0].spec.get(&key).is_some() {
            return Err(format!("`{key}` is given twice"));
        }
        if points.len() * values.len() > MAX_SWEEP {
            return Err(format!("a sweep expands to at most {MAX_SWEEP} specs"));
        }
        let extend = |point: &SweepPoint, value: &String| {
            let mut point = point.clone();
            point.spec.options.push((key.clone(), value.clone()));
            if values.len() > 1 {
                point.swept.push((key.clone(), value.clone()));
            }
            point
        };
        points = points
            .iter()
            .flat_map(|point| values.iter().map(move |value| extend(point, value)))
            .collect();
    }
    Ok(points)
}

fn is_path(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    FILE_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// The name in its normal form, and the text of the options.
fn split_name(text: &str) -> Result<(String, &str), String> {
    // A path may have colons of its own, as in `C:\games\mine.toml`, but no option after one.
    let colons = text.match_indices(':').map(|(at, _)| at);
    let splits = colons.chain([text.len()]).map(|at| text.split_at(at));
    let has_option = |name: &str| {
        name.split_once(':')
            .is_some_and(|(_, rest)| rest.contains('='))
    };
    let mut splits = splits.take_while(|(name, _)| !has_option(name));
    if let Some((path, options)) = splits.find(|(name, _)| is_path(name.trim())) {
        return Ok((path.trim().to_owned(), options.trim_start_matches(':')));
    }
    let (name, options) = text.split_once(':').unwrap_or((text, ""));
    if name.contains(['=', ',']) {
        return Err("options follow a colon, as in `mcts:iterations=1000`".to_owned());
    }
    if name.contains(['/', '\\']) {
        let ends =
            "the name of a game file ends in `.toml`, and that of a network in `.safetensors`";
        return Err(ends.to_owned());
    }
    Ok((word(name, "the name")?, options))
}

fn parse_option(option: &str) -> Result<(String, Vec<String>), String> {
    let Some((key, values)) = option.split_once('=') else {
        return Err(format!(
            "`{}` is not `key=value` (options are separated by `,`, a sweep's values by `/`, and \
             decimals have a point)",
            shorten(option.trim())
        ));
    };
    let key = word(key, "an option's key")?;
    let what = format!("the value of `{key}`");
    let values = values
        .split('/')
        .map(|value| word(value, &what))
        .collect::<Result<_, _>>()?;
    Ok((key, values))
}

fn word(text: &str, what: &str) -> Result<String, String> {
    let word = text.trim().to_lowercase();
    let allowed = |character: char| character.is_alphanumeric() || "-_.+".contains(character);
    match word.chars().find(|&character| !allowed(character)) {
        None if word.is_empty() => Err(format!("{what} is missing")),
        None => Ok(word),
        Some(stray) => Err(format!("{what} cannot contain {stray:?}")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn case_and_spaces_do_not_matter() {
        let spec = Spec::parse(" MCTS : Iterations = 10 , C=1.0, ").unwrap();
        assert_eq!(spec.to_string(), "mcts:iterations=10,c=1.0");
    }

    #[test]
    fn a_path_stays_as_it_was_typed() {
        for path in [
            "Games/my game.toml",
            r"C:\a,b\Mine.TOML",
            "c=1/net.safetensors",
        ] {
            let points = Spec::parse_sweep(&format!(" {path} : Max-Plies=8/9")).unwrap();
            assert_eq!(points[1].spec.file(), Some(Path::new(path)));
            assert_eq!(points[1].spec.to_string(), format!("{path}:max-plies=9"));
            assert_eq!(Spec::parse(path).unwrap().name(), path);
        }
        let spec = Spec::parse("Mine:book=A.toml").unwrap();
        assert_eq!((spec.file(), spec.get("book")), (None, Some("a.toml")));
    }

    #[test]
    fn a_sweep_expands_to_every_combination() {
        let points = Spec::parse_sweep("a:x=1/2,y=k,z=3/4").unwrap();
        let labels: Vec<_> = points.iter().map(|point| point.spec.to_string()).collect();
        assert_eq!(
            labels,
            [
                "a:x=1,y=k,z=3",
                "a:x=1,y=k,z=4",
                "a:x=2,y=k,z=3",
                "a:x=2,y=k,z=4"
            ]
        );
        assert_eq!(
            points[1].swept,
            [("x".into(), "1".into()), ("z".into(), "4".into())]
        );
    }

    #[test]
    fn mistakes_are_named() {
        for (text, reason) in [
            ("", "the name is missing"),
            ("mcts iterations=5", "options follow a colon"),
            ("mcts:c=1,5", "`5` is not `key=value`"),
            ("mcts:c=", "the value of `c` is missing"),
            ("mcts:c=1,C=2", "`c` is given twice"),
            ("mcts:c=1;ms=2", "cannot contain ';'"),
            ("mcts:c=1/2", "a sweep of 2"),
            ("m:a=1/2/3/4/5,b=1/2/3/4/5,c=1/2/3/4/5", "at most 100"),
        ] {
            let message = Spec::parse(text).unwrap_err().to_string();
            assert!(message.contains(reason), "{text}: {message}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

        #[test]
        fn whatever_is_read_reads_back_from_its_label(
            text in "[a-cÉ ]{0,3}:?([a-c ]{0,2}=?[0-9A./ -]{0,5},?){0,3}|\\PC{0,20}"
        ) {
            for point in Spec::parse_sweep(&text).unwrap_or_default() {
                prop_assert_eq!(Spec::parse(&point.spec.to_string()), Ok(point.spec));
            }
        }
    }
}
