//! Every public item of `pardal-leopards` 0.1.0.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use pardal_core::{Game, Manual, Options, Side, SpecError};
use pardal_leopards::{Hunt, Move, Position, Variant};

use super::AutoTraits;

fn chosen_move() {
    implements!(Move: Clone, Copy, Debug, PartialEq, Eq, Hash, AutoTraits);
}

fn position() {
    implements!(Position: Clone, Copy, Debug, PartialEq, Eq, Hash, AutoTraits);
    const fn tigers(this: &Position) -> u16 {
        Position::tigers(this)
    }
    const fn leopards(this: &Position) -> u16 {
        Position::leopards(this)
    }
    const fn in_hand(this: &Position) -> u32 {
        Position::in_hand(this)
    }
    const fn ply(this: &Position) -> u32 {
        Position::ply(this)
    }
}

fn hunt() {
    implements!(Hunt: Clone, Game<Position = Position, Move = Move>, Debug, AutoTraits);
    let _: fn(Variant, u32, u32) -> Option<Hunt> = Hunt::new;
    let _: fn(Variant) -> Hunt = Hunt::standard;
    let _: fn(&Hunt) -> Variant = Hunt::variant;
    let _: fn(&Hunt) -> u32 = Hunt::leopards;
    let _: fn(&Hunt) -> u32 = Hunt::max_plies;
}

fn variant() {
    implements!(Variant: Clone, Copy, Debug, PartialEq, Eq, Hash, AutoTraits);
    const _: () = assert!(Variant::Small as u8 == 0);
    const _: () = assert!(Variant::Large as u8 == 1);
    const _: () = assert!(Variant::LenChoa as u8 == 2);
    const _: &[Variant] = Variant::ALL;
    let _: fn(Variant, &mut Options<'_>) -> Result<Hunt, SpecError> = Variant::configure;
    const fn manual(this: Variant) -> Manual {
        Variant::manual(this)
    }
    const fn pack_sizes(this: Variant) -> RangeInclusive<u32> {
        Variant::pack_sizes(this)
    }
    const fn points(this: Variant) -> usize {
        Variant::points(this)
    }
    const fn tigers(this: Variant) -> u32 {
        Variant::tigers(this)
    }
    const fn tiger_side(this: Variant) -> Side {
        Variant::tiger_side(this)
    }
}
