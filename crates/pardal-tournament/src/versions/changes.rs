//! Decides whether the agents of a log are still those that would play now.

use std::collections::BTreeSet;

use pardal_core::words::excerpt;
use pardal_core::{Control, GameHandle, Mend, Origin, Result};

use super::replay::{Replayed, Sample};
use super::{Version, Versions};
use crate::lineup::{Lineup, Member};
use crate::reuse::Overlap;
use crate::{Folder, LogReader, Row};

const POOLED: &str = "some of its games there were kept from an earlier version";

/// An agent or a game that is not the one of a log.
pub(crate) struct Change {
    pub(crate) name: String,
    /// How that is known, as a clause.
    pub(crate) evidence: String,
    /// The last of our rows that the log has a game of it for.
    pub(crate) rows: u64,
}

/// Whether games that `release` played are from before the mend.
pub(crate) fn is_before(release: &str, mend: Mend) -> bool {
    let numbers = |text: &str| Vec::from_iter(text.split('.').map(|part| part.parse::<u32>().ok()));
    numbers(release) < numbers(mend.release)
}

impl Versions {
    /// The agents that have changed since they played the games that `source` has for our rows
    /// from the index `from` on. What it knows of the others is taken over. `is_own` says that its
    /// log is or was that of our folder, where keeping earlier versions may have been agreed to.
    pub(crate) fn changes(
        &mut self,
        lineup: &Lineup,
        source: &Folder,
        (from, is_own): (u64, bool),
        control: &Control,
    ) -> Result<Vec<Change>> {
        let (earlier, release) = (source.versions()?, source.experiment().version());
        let mend = |member: &Member| (member.any().mend()).filter(|&own| is_before(release, own));
        let mut suspects = lineup.members();
        suspects.retain(|member| {
            !matches!(member.any().origin(), Origin::Shipped)
                || mend(member).is_some()
                || earlier.0.contains_key(&member.name)
        });
        let overlap = Overlap::new(&lineup.experiment, source.experiment(), 0);
        let place = |row: &Row<'_>| overlap.our_index(row).filter(|&index| index >= from);
        let mut changes = self.changed_games(lineup, source, &earlier, is_own, place);
        // Moves under other rules tell nothing of an agent.
        let samples = Sample::draw(lineup, &suspects, source, |row| {
            let game = |index| lineup.games[lineup.experiment.game_of(index)].identity();
            let is_current = |name| {
                row.number > earlier.kept_rows(name) && changes.iter().all(|own| own.name != name)
            };
            place(row).filter(|&index| is_current(game(index)))
        });
        for (member, mut sample) in suspects.iter().zip(samples) {
            let Some(rows) = sample.last_row else {
                continue;
            };
            let before = earlier.0.get(&member.name).cloned().unwrap_or_default();
            let now = self.0.get(&member.name).cloned().unwrap_or_default();
            sample.drop_up_to(earlier.kept_rows(&member.name));
            let evidence = if let Some(Mend { release, fault }) = mend(member) {
                Some(format!("before release {release} {fault}"))
            } else if let Some(part) = now.changed_part(&before)
                && !(now.data.contains(part) && plays_the_same(lineup, member, &sample, control)?)
            {
                Some(format!("{} is not as it was", excerpt(part)))
            } else if before.is_pooled() && !is_own {
                Some(POOLED.to_owned())
            } else {
                by_its_games(lineup, member, &sample, [&now, &before], control)?
            };
            let name = member.name.clone();
            match evidence {
                Some(evidence) => changes.push(Change {
                    name,
                    evidence,
                    rows,
                }),
                None if earlier.0.contains_key(&name) => self.of(&name).inherit(&before),
                None => {}
            }
        }
        Ok(changes)
    }

    /// The same for the games. `place` gives our index of a row that counts.
    fn changed_games(
        &mut self,
        lineup: &Lineup,
        source: &Folder,
        earlier: &Versions,
        is_own: bool,
        place: impl Fn(&Row<'_>) -> Option<u64>,
    ) -> Vec<Change> {
        let mut changes = Vec::<Change>::new();
        for name in BTreeSet::from_iter(lineup.games.iter().map(GameHandle::identity)) {
            let (Some(now), Some(before)) = (self.0.get_mut(name), earlier.0.get(name)) else {
                continue;
            };
            let evidence = match now.changed_part(before) {
                Some(part) => format!("{} is not as it was", excerpt(part)),
                None if before.is_pooled() && !is_own => POOLED.to_owned(),
                None => {
                    now.inherit(before);
                    continue;
                }
            };
            let (mut log, mut last) = (source.log().ok(), None);
            while let Some(Ok(Some(row))) = log.as_mut().map(LogReader::next_row) {
                last = last.max(place(&row).filter(|&index| {
                    lineup.games[lineup.experiment.game_of(index)].identity() == name
                }));
            }
            changes.extend(last.map(|index| Change {
                name: name.to_owned(),
                evidence,
                rows: index + 1,
            }));
        }
        changes
    }
}

fn is_object(lineup: &Lineup, member: &Member) -> bool {
    let mut programs = lineup.experiment.programs();
    programs.any(|own| own.name == member.name && own.is_python_object())
}

/// An object may hold the time at which it was made, or random keys, with no effect on its moves.
fn plays_the_same(
    lineup: &Lineup,
    member: &Member,
    sample: &Sample,
    control: &Control,
) -> Result<bool> {
    Ok(is_object(lineup, member) && sample.is_kept_to(lineup, member, control)?)
}

/// A new build may differ only in other code, so it is evidence only where games can give none.
fn by_its_games(
    lineup: &Lineup,
    member: &Member,
    sample: &Sample,
    [now, before]: [&Version; 2],
    control: &Control,
) -> Result<Option<String>> {
    let is_rebuilt = now.is_rebuilt(before);
    let is_excused = is_object(lineup, member)
        && (now.may_vary || now.remembers(before))
        && !now.was_written_elsewhere(before);
    let replayed = match member.any().is_timed() || is_excused {
        true => Replayed::Erratic,
        false => sample.replay(lineup, member, is_rebuilt, control)?,
    };
    Ok(match replayed {
        Replayed::Same => None,
        Replayed::Otherwise(index) => Some(format!(
            "it now plays other moves in {}",
            lineup.experiment.describe(index)
        )),
        Replayed::Erratic => is_rebuilt.then(|| "it was compiled anew".to_owned()),
    })
}
