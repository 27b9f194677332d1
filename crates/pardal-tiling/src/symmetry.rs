//! The symmetry that a puzzle really has.

use pardal_placement::{Shape, Turn, Turning};

use crate::Puzzle;
use crate::puzzle::{Cover, Laid};

pub(crate) struct Symmetry {
    /// Those that keep the shape, the pieces' poses and every piece already placed. The identity is first.
    pub maps: Vec<Map>,
    /// One turn for each different way that the puzzle can lie on the table.
    pub views: Vec<Turn>,
}

/// Where a turn takes each cell, and each piece: a flip may make another of one that cannot be flipped.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub cells: Vec<u8>,
    pub pieces: Vec<u8>,
}

impl Map {
    /// Whether it is its own image. The pieces of a few cells tell of most that they are not.
    pub fn keeps(&self, cover: &Cover) -> bool {
        let is_alike = |(laid, &cell): (&Option<Laid>, &u8)| {
            laid.map(|laid| self.pieces[usize::from(laid.piece)])
                == cover[usize::from(cell)].map(|laid| laid.piece)
        };
        cover.iter().zip(&self.cells).all(is_alike) && self.image(cover) == *cover
    }

    pub fn image(&self, cover: &Cover) -> Cover {
        let (mut image, mut anchors) = (cover.clone(), [u8::MAX; 256]);
        for (laid, &cell) in cover.iter().zip(&self.cells) {
            laid.inspect(|laid| {
                anchors[usize::from(laid.anchor)] = cell.min(anchors[usize::from(laid.anchor)])
            });
        }
        for (laid, &cell) in cover.iter().zip(&self.cells) {
            image[usize::from(cell)] = laid.map(|laid| Laid {
                piece: self.pieces[usize::from(laid.piece)],
                anchor: anchors[usize::from(laid.anchor)],
            });
        }
        image
    }
}

/// The place of each of so many things in ascending order of `key`.
pub(crate) fn number_by<K: Ord>(count: usize, key: impl Fn(usize) -> K) -> Vec<u8> {
    let (mut order, mut numbers) = (Vec::from_iter(0..count), vec![0; count]);
    order.sort_by_key(|&index| key(index));
    order
        .into_iter()
        .enumerate()
        .for_each(|(number, index)| numbers[index] = number as u8);
    numbers
}

impl Symmetry {
    pub fn of(puzzle: &Puzzle) -> Symmetry {
        let (mut symmetry, mut looks, own) = (
            Symmetry {
                maps: Vec::new(),
                views: Vec::new(),
            },
            Vec::new(),
            &puzzle.kit.poses,
        );
        for turn in Turning::Flip.turns() {
            let turned = Vec::from_iter(puzzle.cells.iter().map(|&cell| turn.apply(cell)));
            let cells = number_by(turned.len(), |cell| (turned[cell][1], turned[cell][0]));
            let mut poses = Vec::from_iter(
                own.iter()
                    .map(|poses| Vec::from_iter(poses.iter().map(|pose| pose.turned(turn)))),
            );
            poses.iter_mut().for_each(|poses| poses.sort_unstable());
            let kin = poses.iter().map(|poses| {
                own.iter()
                    .position(|other| other == poses)
                    .map(|piece| piece as u8)
            });
            let map = kin
                .collect::<Option<_>>()
                .map(|pieces| Map { cells, pieces });
            let look = map
                .as_ref()
                .map(|map| (Shape::new(turned).cornered(), map.image(&puzzle.cover)));
            if look.is_none() || !looks.contains(&look) {
                symmetry.views.push(turn);
            }
            looks.push(look);
            symmetry
                .maps
                .extend(map.filter(|_| looks.last() == looks.first()));
        }
        symmetry
    }
}

pub(crate) fn images<'a>(maps: &'a [Map], cover: &'a Cover) -> impl Iterator<Item = Cover> + 'a {
    maps.iter().map(|map| map.image(cover))
}

/// Those that differ, the first of them first.
pub(crate) fn orbit(maps: &[Map], cover: &Cover) -> Vec<Cover> {
    let mut covers = Vec::from_iter(images(maps, cover));
    covers.sort_unstable();
    covers.dedup();
    covers
}
