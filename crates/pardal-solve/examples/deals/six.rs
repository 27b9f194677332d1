//! All 924 deals of six pieces against six.

use std::path::Path;

use pardal_core::{Control, Side, plain};
use pardal_pentomino::{Grid, Pentomino, Variant};

use crate::Result;
use crate::deal::Deal;
use crate::table::Table;

pub fn solve(folder: &Path) -> Result<()> {
    let read = |fields: &[&str]| match *fields {
        [placer, other, "placer" | "other", _] => Deal::parse([placer, other]),
        _ => None,
    };
    let path = folder.join("pentomino-deals.csv");
    let (mut table, solved) = Table::open(&path, "placer,other,winner,best", read)?;
    let hands = (0..0xfff_u16).filter(|hand| hand.count_ones() == 6);
    let mut deals = Vec::from_iter(hands.map(|hand| Deal([hand, hand ^ 0xfff])));
    deals.retain(|deal| !solved.contains(deal));
    deals.sort_by_key(|deal| deal.letters());

    // Here the side that picks first also places first.
    let game = Pentomino::new(Variant::Handicap, Grid::STANDARD);
    let solver = crate::fresh_solver(&game)?;
    for (done, deal) in (1..).zip(&deals) {
        let solution = solver.solve(&deal.position(&game), &Control::default())?;
        let verdict = match solution.best.filter(|_| solution.winner == Side::First) {
            Some(best) => format!("placer,{}", plain::move_text(&game, best)),
            None => "other,".to_owned(),
        };
        let row = format!("{},{verdict}", deal.letters().join(","));
        eprintln!("{row} ({} to go)", deals.len() - done);
        table.add([row])?;
    }
    Ok(())
}
