//! The two faces of the engine.

use std::fmt;

use pardal_core::{Game, Options, Outcome, Picture, Rng, Seat, Setup, Side, Spec, Symmetry};

use crate::engine::Engine;
use crate::engine::sets::{Medium, Narrow, Wide};
use crate::look::Look;
use crate::{Move, Position, Rules, Variant};

/// One of the three games of tiger and leopards, with its options. Cloning is cheap.
#[derive(Clone)]
pub struct Hunt {
    variant: Variant,
    engine: Engine<Narrow>,
}

impl Hunt {
    /// The game with these options, if `leopards` is among the variant's
    /// [`pack_sizes`](Variant::pack_sizes) and `max_plies` is from 1 to 65,535.
    pub fn new(variant: Variant, leopards: u32, max_plies: u32) -> Option<Hunt> {
        let is_valid =
            variant.pack_sizes().contains(&leopards) && (1..=u16::MAX.into()).contains(&max_plies);
        is_valid.then(|| Hunt::with_rules(variant, variant.rules(leopards, max_plies)))
    }

    pub(crate) fn with_rules(variant: Variant, rules: Rules) -> Hunt {
        let engine = Engine::new(rules, variant.look());
        Hunt { variant, engine }
    }

    /// The game with its default options.
    pub fn standard(variant: Variant) -> Hunt {
        let manual = variant.manual();
        Spec::parse(manual.name)
            .and_then(|spec| variant.configure(&mut Options::new(&spec, manual)?))
            .expect("the defaults are valid")
    }

    /// The kind of game.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The number of leopards at the start.
    #[inline]
    pub fn leopards(&self) -> u32 {
        self.rules().many.hand
    }

    /// The number of plies after which an undecided game is drawn.
    #[inline]
    pub fn max_plies(&self) -> u32 {
        self.rules().max_plies
    }

    /// The rules as data.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.engine.facts.rules
    }

    fn reweighted(&self, evaluation: usize, weights: &[i32]) -> Option<Hunt> {
        let engine = self.engine.with_weights(evaluation, weights)?;
        Some(Hunt { engine, ..*self })
    }
}

impl fmt::Debug for Hunt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (variant, leopards, plies) = (self.variant, self.leopards(), self.max_plies());
        write!(f, "Hunt({variant:?}, {leopards} leopards, {plies} plies)")
    }
}

/// The hunt that a [`GameFile`](crate::GameFile) describes. Cloning is cheap.
#[derive(Clone)]
pub struct FileHunt(Fitted);

#[derive(Clone)]
enum Fitted {
    Medium(Engine<Medium>),
    Wide(Engine<Wide>),
}

impl FileHunt {
    pub(crate) fn new(rules: Rules, look: Look) -> FileHunt {
        FileHunt(match Engine::<Medium>::fits(&rules) {
            true => Fitted::Medium(Engine::new(rules, look)),
            false => Fitted::Wide(Engine::new(rules, look)),
        })
    }

    /// The rules as data.
    #[inline]
    pub fn rules(&self) -> &Rules {
        match &self.0 {
            Fitted::Medium(engine) => &engine.facts.rules,
            Fitted::Wide(engine) => &engine.facts.rules,
        }
    }

    fn reweighted(&self, evaluation: usize, weights: &[i32]) -> Option<FileHunt> {
        Some(FileHunt(match &self.0 {
            Fitted::Medium(engine) => Fitted::Medium(engine.with_weights(evaluation, weights)?),
            Fitted::Wide(engine) => Fitted::Wide(engine.with_weights(evaluation, weights)?),
        }))
    }
}

impl fmt::Debug for FileHunt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FileHunt").field(self.rules()).finish()
    }
}

macro_rules! narrow {
    ($game:ident.$method:ident($($argument:expr),*)) => {
        $game.engine.$method($($argument),*)
    };
}

/// Only the usual width is inlined into a search, which so stays small.
macro_rules! fitted {
    ($game:ident.$method:ident($($argument:expr),*)) => {
        match &$game.0 {
            Fitted::Medium(engine) => engine.$method($($argument),*),
            Fitted::Wide(engine) => apart(|| engine.$method($($argument),*)),
        }
    };
}

#[inline(never)]
fn apart<T>(work: impl FnOnce() -> T) -> T {
    work()
}

macro_rules! forward {
    ($to:ident: $(fn $method:ident($($name:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        fn $method(&self, $($name: $kind),*) $(-> $result)? {
            $to!(self.$method($($name),*))
        }
    )*};
}

macro_rules! game {
    ($face:ty, $points:ty, $to:ident) => {
        impl Game for $face {
            type Position = Position<$points>;
            type Move = Move<$points>;

            forward! { $to:
                fn start() -> Self::Position;
                fn turn(position: &Self::Position) -> Seat;
                fn outcome(position: &Self::Position) -> Option<Outcome>;
                fn moves(position: &Self::Position, moves: &mut Vec<Self::Move>);
                fn play(position: &mut Self::Position, chosen: Self::Move);
                fn key(position: &Self::Position, horizon: u32) -> u128;
                fn evaluate(position: &Self::Position, evaluation: usize) -> i32;
                fn write_move(chosen: Self::Move, text: &mut String);
                fn picture(position: &Self::Position) -> Picture;
                fn parse_move(position: &Self::Position, text: &str) -> Result<Self::Move, String>;
                fn setup(position: &Self::Position) -> Option<Setup>;
                fn set_up(setup: &Setup) -> Result<Self::Position, String>;
                fn laid(position: &Self::Position) -> usize;
                fn rule_book() -> Vec<String>;
                fn roles() -> [&'static str; 2];
                fn evaluations() -> &'static [&'static str];
                fn scale(evaluation: usize) -> i32;
                fn weights(evaluation: usize) -> Vec<(&'static str, i32)>;
                fn captures(position: &Self::Position) -> u32;
                fn move_number(chosen: Self::Move) -> u16;
                fn actions() -> usize;
                fn action(chosen: Self::Move) -> usize;
                fn action_move(action: usize) -> Option<Self::Move>;
                fn observation_size() -> usize;
                fn observe(position: &Self::Position, seat: Seat, visit: impl FnMut(usize));
                fn symmetries() -> Vec<Symmetry>;
                fn capturing_moves(position: &Self::Position, moves: &mut Vec<Self::Move>);
                fn count_moves(position: &Self::Position) -> usize;
                fn is_legal(position: &Self::Position, chosen: Self::Move) -> bool;
                fn random_move(position: &Self::Position, rng: &mut Rng) -> Self::Move;
                fn playout(position: &Self::Position, rng: &mut Rng) -> (Outcome, u32);
                fn play_randomly(position: &mut Self::Position, plies: u32, rng: &mut Rng, visit: impl FnMut(Self::Move, Side));
                fn each_score(position: &Self::Position, evaluation: usize, visit: impl FnMut(i32) -> bool);
            }

            fn observed_boards(&self) -> usize {
                2 + usize::from(self.rules().chains)
            }

            /// Sixteen, before the two of the seat and the one for waiting.
            fn cap_entries(&self) -> std::ops::Range<usize> {
                let end = self.observation_size() - 3;
                end - 16..end
            }

            fn with_weights(&self, evaluation: usize, weights: &[i32]) -> Option<Self> {
                self.reweighted(evaluation, weights)
            }
        }
    };
}

game!(Hunt, u16, narrow);
game!(FileHunt, u64, fitted);
