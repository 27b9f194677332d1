//! Hunts from files.

mod board;
mod identity;
mod json;
mod keys;
mod layout;
mod shipped;

use board::{MAX_POINTS, Plan};
use keys::Team;
use pardal_core::{Game, Manual, OptionManual, Options, Side, Spec, SpecError};
use pardal_files::GameText;

use crate::look::Look;
use crate::rules::{self, runs};
use crate::variant::{JUMPS, MAX_PLIES, MUST_CAPTURE};
use crate::{FileHunt, Party, Rules};

const FIRST: [&str; 2] = ["few", "many"];

/// The options of every game file. Their defaults are the file's.
const OPTIONS: [OptionManual; 7] = [
    OptionManual::new("first", "", "few or many"),
    OptionManual::new(JUMPS.key, "", JUMPS.summary),
    OptionManual::new(MUST_CAPTURE.key, "", MUST_CAPTURE.summary),
    OptionManual::new("captures-to-win", "", "the captures at which the few win"),
    OptionManual::new("few-hand", "", "the pieces that the few have to drop"),
    OptionManual::new("many-hand", "", "the pieces that the many have to drop"),
    OptionManual::new(MAX_PLIES.key, "", MAX_PLIES.summary),
];

/// A hunt's board and rules, as read from a game file.
///
/// ```
/// use pardal_core::{Game, Spec};
/// use pardal_leopards::GameFile;
///
/// let text = r#"
///     kind = "hunt"
///     first = "many"
///     captures-to-win = 1
///     lines = ["a1 b1 c1 d1"]
///     few = { name = "wolf", start = "a1" }
///     many = { name = "sheep", hand = 2 }
/// "#;
/// let file = GameFile::parse(text, "corridor.toml")?;
/// let game = file.game(&Spec::parse("corridor:max-plies=10")?)?;
/// assert_eq!(game.count_moves(&game.start()), 3);
/// # Ok::<(), pardal_core::SpecError>(())
/// ```
#[derive(Clone)]
pub struct GameFile {
    source: GameText,
    plan: Plan,
    /// The few and the many.
    teams: [Team; 2],
    settings: Settings,
}

/// What a spec's options can change.
#[derive(Clone, Copy)]
struct Settings {
    first: &'static str,
    jumps: &'static str,
    must_capture: bool,
    captures_to_win: Option<u32>,
    /// The few's and the many's.
    hands: [u32; 2],
    max_plies: u32,
}

impl Settings {
    /// Each option's value as a spec writes it, in the order of [`OPTIONS`].
    fn values(&self) -> [Option<String>; 7] {
        [
            Some(self.first.to_owned()),
            Some(self.jumps.to_owned()),
            Some(self.must_capture.to_string()),
            self.captures_to_win.map(|count| count.to_string()),
            Some(self.hands[0].to_string()),
            Some(self.hands[1].to_string()),
            Some(self.max_plies.to_string()),
        ]
    }
}

/// Why settings make no game: the key that is most to blame, and the reason.
type Flaw = (&'static str, String);

impl GameFile {
    /// Reads the text of the file at `path`. An error names that path, the line and the cause.
    pub fn parse(text: &str, path: &str) -> Result<GameFile, SpecError> {
        Ok(keys::read(text, path)?)
    }

    /// Its text, its name and the like.
    pub fn source(&self) -> &GameText {
        &self.source
    }

    /// The game, with the options of `spec` in place of the file's values.
    pub fn game(&self, spec: &Spec) -> Result<FileHunt, SpecError> {
        let mut options = Options::new(spec, Manual::new("", "", &OPTIONS))?;
        let settings = self.settings_from(&mut options)?;
        self.check_jumps(&settings)?;
        let game = self.build(&settings);
        game.map_err(|(_, reason)| options.error(&reason))
    }

    fn settings_from(&self, options: &mut Options<'_>) -> Result<Settings, SpecError> {
        let mut settings = self.settings;
        let pieces = MAX_POINTS as u32;
        for OptionManual { key, .. } in OPTIONS {
            match key {
                _ if !options.is_given(key) => {}
                "first" => settings.first = FIRST[options.choice(key, &FIRST)?],
                "jumps" => {
                    settings.jumps = rules::JUMPS[options.choice(key, &rules::JUMPS)?];
                    settings
                        .captures_to_win
                        .take_if(|_| settings.jumps == "none");
                }
                "must-capture" => settings.must_capture = options.flag(key)?,
                "captures-to-win" => {
                    settings.captures_to_win = Some(options.integer(key, 1..=pieces)?);
                }
                "few-hand" => settings.hands[0] = options.integer(key, 0..=pieces)?,
                "many-hand" => settings.hands[1] = options.integer(key, 0..=pieces)?,
                _ => settings.max_plies = options.integer(key, 1..=rules::MAX_PLIES)?,
            }
        }
        Ok(settings)
    }

    fn check_jumps(&self, settings: &Settings) -> pardal_core::Result<()> {
        match &self.plan.disputed_jump {
            Some(dispute) if settings.jumps != "none" => Err(dispute.clone()),
            _ => Ok(()),
        }
    }

    fn build(&self, settings: &Settings) -> Result<FileHunt, Flaw> {
        let rules = self.rules(settings);
        self.check(settings, &rules)?;
        let look = Look {
            board: layout::picture(&self.plan),
            sides: self.teams.each_ref().map(|team| team.naming.clone()),
        };
        let game = FileHunt::new(rules, look);
        if game.outcome(&game.start()).is_some() {
            let role = game.roles()[0];
            let reason =
                format!("the game is over at the start: `{role}` is first, and has no move");
            return Err(("first", reason));
        }
        Ok(game)
    }

    fn rules(&self, settings: &Settings) -> Rules {
        let party = |index: usize| {
            let team = &self.teams[index];
            let mut slides = runs(&self.plan.lines);
            slides.retain(|&[from, to]| team.may_go(&self.plan, from, to));
            Party {
                side: Side::BOTH[usize::from(FIRST[index] != settings.first)],
                start: team.start,
                hand: settings.hands[index],
                goal: team.goal,
                slides,
            }
        };
        let has_jumps = settings.jumps != "none";
        let mut jumps = runs(&self.plan.lines);
        jumps.retain(|&[from, _, to]| has_jumps && self.teams[0].may_go(&self.plan, from, to));
        Rules {
            points: self.plan.names.clone(),
            few: party(0),
            many: party(1),
            jumps,
            chains: settings.jumps == "chain",
            must_capture: settings.must_capture && has_jumps,
            captures_to_win: settings.captures_to_win,
            max_plies: settings.max_plies,
        }
    }

    fn check(&self, settings: &Settings, rules: &Rules) -> Result<(), Flaw> {
        let pieces = [&rules.few, &rules.many].map(Party::pieces);
        let (all, points) = (pieces[0] + pieces[1], rules.points.len());
        if let Some(index) = pieces.iter().position(|&count| count == 0) {
            let side = FIRST[index];
            let reason = format!(
                "the {side} have no piece, so the game is over at the start; give them a `start` or a `hand`"
            );
            return Err((side, reason));
        }
        if all as usize > points {
            let larger = usize::from(settings.hands[1] >= settings.hands[0]);
            let reason = format!("there are more pieces ({all}) than points ({points})");
            return Err((["few.hand", "many.hand"][larger], reason));
        }
        match (settings.jumps == "none", settings.captures_to_win) {
            (true, Some(_)) => Err((
                "captures-to-win",
                "`captures-to-win` makes no sense where `jumps` is `none`".to_owned(),
            )),
            (false, None) => Err((
                "jumps",
                "`captures-to-win` is needed, unless `jumps` is `none`".to_owned(),
            )),
            _ => Ok(()),
        }
    }
}

impl std::fmt::Debug for GameFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("GameFile").field(&self.source.name).finish()
    }
}
