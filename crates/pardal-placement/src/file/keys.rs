//! Reads a placement file's keys.

use pardal_core::{Result, Side};
use pardal_files::{GameText, Node};

use super::{OPTIONS, PlacementFile};
use crate::piece::MAX_PIECES;
use crate::rules::named_cell;
use crate::{Piece, Rules, Shape, Touch, Turning, Win};

#[rustfmt::skip]
const KEYS: [&str; 13] = [
    "kind", "name", "about", "board", "pieces", "hands", "copies", "turning", "touch", "win", "shapes", "first", "second",
];
const SIDE_KEYS: [&str; 3] = ["name", "pieces", "start"];

pub(super) fn read(source: GameText) -> Result<PlacementFile> {
    let (top, names) = (&source.keys, Side::BOTH.map(Side::name));
    source.check_placing(&KEYS, names, &SIDE_KEYS, "shapes")?;
    top.allow(&KEYS)?.needed("kind")?.choice(&["placement"])?;
    top.needed("board")?;
    let sides = names.map(|side| top.get(side));
    sides
        .iter()
        .flatten()
        .try_for_each(|side| side.allow(&SIDE_KEYS).map(drop))?;
    let of_sides = |key| sides.map(|side| side?.get(key));
    let has_own_lists = of_sides("pieces").iter().any(Option::is_some);
    let mut rules = Rules {
        board: Shape::new([]),
        pieces: Vec::new(),
        hands: [0; 2],
        is_shared: !has_own_lists,
        copies: Some(1),
        turning: Turning::Flip,
        touch: Touch::Any,
        win: Win::LastMove,
        starts: [None; 2],
        roles: names,
    };
    for (key, node) in OPTIONS
        .iter()
        .filter_map(|option| Some((option.key, top.get(option.key)?)))
    {
        rules
            .set(key, node.scalar()?)
            .map_err(|reason| node.error(reason))?;
    }
    read_pieces(top, of_sides("pieces"), &mut rules)?;
    for (side, (name, start)) in of_sides("name")
        .into_iter()
        .zip(of_sides("start"))
        .enumerate()
    {
        if let Some(node) = name.filter(|node| {
            !node
                .text()
                .is_ok_and(|own| own.eq_ignore_ascii_case(names[side]))
        }) {
            rules.roles[side] = node.role()?;
            if rules.roles[0].to_lowercase() == rules.roles[1].to_lowercase() {
                return Err(node.error(format!("both sides are named `{}`", rules.roles[0])));
            }
        }
        if let Some(node) = start {
            rules.starts[side] = Some(
                named_cell(node.text()?.trim())
                    .ok_or_else(|| node.must_be("one cell, such as \"e10\""))?,
            );
        }
    }
    let file = PlacementFile {
        source: source.clone(),
        rules,
        has_own_lists,
    };
    file.check(&file.rules).map_err(|(key, reason)| {
        let node = top.get(key).unwrap_or(top);
        node.get("start").unwrap_or(node).error(reason)
    })?;
    Ok(file)
}

fn read_pieces(top: &Node, own_lists: [Option<&Node>; 2], rules: &mut Rules) -> Result<()> {
    let mut shapes = Vec::<Piece>::new();
    for node in top.read("shapes", Node::entries)?.unwrap_or_default() {
        if node.is("pieces") && Shape::drawn(node.text()?).is_err() {
            return Err(node
                .error("`pieces` is no key of `[shapes]`; move it above the file's first table"));
        }
        let piece = Piece::drawn(&node.key, node.text()?).map_err(|reason| node.error(reason))?;
        if shapes.iter().any(|other| other.name == piece.name) {
            return Err(node.error(format!("`{}` is given twice", node.key)));
        }
        shapes.push(piece);
    }
    let mut hands = Vec::new();
    for (side, own) in own_lists.into_iter().enumerate() {
        let node = match (own.or(top.get("pieces")), own_lists[1 - side]) {
            (Some(node), _) => node,
            (None, Some(other)) => {
                return Err(other.error("give `pieces` for the other side too, or for the game"));
            }
            (None, None) => top.needed("pieces")?,
        };
        if side == 1 && own_lists.iter().all(Option::is_none) {
            hands.extend_from_within(..);
            break;
        }
        let hand = Piece::listed(node.words()?, &shapes, rules.turning)
            .map_err(|reason| node.error(reason))?;
        rules.pieces.extend(hand.clone());
        Piece::sort(&mut rules.pieces);
        rules.pieces.dedup();
        if rules.pieces.len() > MAX_PIECES {
            return Err(node.error(format!("there are at most {MAX_PIECES} pieces")));
        }
        hands.push(hand);
    }
    rules.hands = [0, 1].map(|side| {
        rules.pieces.iter().rev().fold(0, |set, piece| {
            set << 1 | u64::from(hands[side].contains(piece))
        })
    });
    Ok(())
}
