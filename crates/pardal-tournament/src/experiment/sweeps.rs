//! Reads `sweep` and `swept`, which make entries of any kind the points of one sweep.

use std::collections::HashSet;

use pardal_core::{MAX_SWEEP, Program, Result};
use pardal_files::Node;

use super::Sweep;

/// Where the item stands in a sweep, if it says so.
pub(super) fn declared(item: &Node) -> Result<Option<Sweep>> {
    let (family, swept) = match (item.get("sweep"), item.get("swept")) {
        (Some(family), Some(swept)) => (family, swept),
        (None, None) => return Ok(None),
        _ => {
            return Err(item.error(
                "`sweep` and `swept` go together, as in sweep = \"Mine\", swept = { ms = 2 }. To \
                 sweep an option, write it in `spec`, as in \"mcts:iterations=10/100\"",
            ));
        }
    };
    let values = swept.entries()?.iter();
    let values = values.map(|entry| Ok((entry.key.to_owned(), entry.scalar()?.to_owned())));
    Ok(Some(Sweep {
        family: family.text()?.to_owned(),
        values: values.collect::<Result<_>>()?,
    }))
}

/// An entry's place in the `declared` sweep, with the options that its `own` spec sweeps.
pub(super) fn join(
    own: Option<Sweep>,
    declared: &Option<Sweep>,
) -> std::result::Result<Option<Sweep>, String> {
    let Some(mut joined) = declared.clone() else {
        return Ok(own);
    };
    joined
        .values
        .extend(own.into_iter().flat_map(|own| own.values));
    let mut seen = HashSet::new();
    match joined.values.iter().find(|(key, _)| !seen.insert(key)) {
        Some((key, _)) => Err(format!(
            "`{key}` is swept twice; give it another name in `swept`"
        )),
        None => Ok(Some(joined)),
    }
}

/// The programs of one item: one for each combination of the values in `swept`, which take the
/// place of `{KEY}` in the command.
pub(super) fn programs(item: &Node, program: Program) -> Result<Vec<(Program, Option<Sweep>)>> {
    let Some(entries) = item.read("swept", Node::entries)? else {
        return Ok(vec![(program, declared(item)?)]);
    };
    let family = item.read("sweep", Node::text)?.unwrap_or(&program.name);
    let sweep = Sweep {
        family: family.to_owned(),
        values: Vec::new(),
    };
    let mut points = vec![(program.clone(), sweep)];
    for entry in entries {
        let (key, blank) = (&entry.key, format!("{{{}}}", entry.key));
        let values = entry.items().iter().map(Node::scalar);
        let values = values.collect::<Result<Vec<_>>>()?;
        if entry.list().is_some() && !program.command.iter().any(|word| word.contains(&blank)) {
            return Err(entry.error(format!(
                "`command` has no {blank}, so every value of `{key}` would start the same program"
            )));
        }
        if !(1..=MAX_SWEEP).contains(&(points.len() * values.len())) {
            return Err(entry.error(format!("a sweep has from 1 to {MAX_SWEEP} entries")));
        }
        let with = |(mut program, mut sweep): (Program, Sweep), value: &&str| {
            for word in &mut program.command {
                *word = word.replace(&blank, value);
            }
            if entry.list().is_some() {
                program.name = format!("{}-{value}", program.name);
            }
            sweep.values.push((key.to_owned(), (*value).to_owned()));
            (program, sweep)
        };
        points = (points.iter())
            .flat_map(|point| values.iter().map(|value| with(point.clone(), value)))
            .collect();
    }
    let points = points.into_iter();
    Ok(points.map(|(own, sweep)| (own, Some(sweep))).collect())
}
