//! Joins the shards of an experiment.

use std::path::Path;

use pardal_core::{AnyCatalogue, Control, Error, Result};

use crate::folder::{LOG_FILE, MOVES_FILE};
use crate::record::{Claim, Recorder};
use crate::versions::{Versions, is_before};
use crate::{
    AgentEntry, Contestant, Experiment, Finished, Folder, GameCounts, Shard, Timing, Usage, referee,
};

/// How many missing shards a message lists.
const MOST_LISTED: usize = 20;

/// Writes to `out` the run that the shards in `folders` make up, byte for byte as a single run
/// would have. They may come in any order, and more than once. It starts nothing that they name.
/// Shards that different versions of an agent played are refused, unless it `keeps_games`.
pub fn merge(
    folders: &[Folder],
    catalogue: &dyn AnyCatalogue,
    out: &Path,
    keeps_games: bool,
    control: &Control,
) -> Result<Finished> {
    for shard in folders {
        if shard.experiment().is_imported() {
            return Err(Error::input(format!(
                "the games in {} were played elsewhere; put all their rows into one CSV file, and report on that",
                shard.path().display()
            )));
        }
        // Shards of games that only another program knows can still be joined.
        if let Some(games) = shard.known_games(catalogue)? {
            shard.check(&games)?;
        }
    }
    let shards = complete_set(folders)?;
    let mut experiment = shards[0].experiment().clone();
    experiment.shard = None;
    let versions = join_versions(&shards, &experiment, catalogue, keeps_games)?;
    let timing = sum_timing(&shards, &experiment)?;
    let mut logs = shards
        .iter()
        .map(|shard| shard.log())
        .collect::<Result<Vec<_>>>()?;
    let mut counts = GameCounts::default();
    let turn = |index| (experiment.slot(index).0 - 1) as usize % shards.len();
    let changed = |index| {
        Error::reading(
            shards[turn(index)].path(),
            "its log changed during the merge",
        )
    };
    let task = control.count("games", experiment.rows());
    let claim = Claim::take(out, &experiment, false)?;
    let mut recorder = Recorder::open(claim, versions, &mut |kept, _| {
        let index = kept.number - 1;
        let row = logs[turn(index)]
            .next_row()?
            .ok_or_else(|| changed(index))?;
        counts.count_forfeit(&row);
        let reason = referee::difference(kept, &row.moved(&experiment, index), "its shard has");
        reason.map_or(Ok(()), |reason| {
            let (path, number) = (out.join(LOG_FILE), kept.number);
            Err(Error::input(format!(
                "{}, row {number}: {reason}. Nothing was changed",
                path.display()
            )))
        })
    })?;
    recorder.tell(control);
    if shards
        .iter()
        .any(|shard| shard.path().join(MOVES_FILE).exists())
    {
        control.warn(format!(
            "{MOVES_FILE} is not merged; it stays with each shard"
        ));
    }
    recorder.vouches = shards.iter().all(|shard| shard.is_as_written());
    counts.kept = recorder.rows;
    counts.copied = experiment.rows() - counts.kept;
    recorder.timing = timing;
    if counts.kept == 0 {
        shards
            .iter()
            .try_for_each(|shard| recorder.copy_forfeits(shard))?;
    }
    for index in counts.kept..experiment.rows() {
        if index.is_multiple_of(1024) {
            (control.check())
                .map_err(|_| Error::stopped("the same command continues the merge"))?;
            task.set(index, experiment.rows());
        }
        let row = logs[turn(index)]
            .next_row()?
            .ok_or_else(|| changed(index))?;
        counts.count_forfeit(&row);
        recorder.add(&row, [Usage::default(); 2])?;
    }
    recorder.flush()?;
    task.set(experiment.rows(), experiment.rows());
    recorder.finish(counts, control)
}

fn shard_of(folder: &Folder) -> Shard {
    folder.experiment().shard().unwrap_or(Shard::WHOLE)
}

/// A finished folder for each shard, in order.
fn complete_set(folders: &[Folder]) -> Result<Vec<&Folder>> {
    let mut folders: Vec<&Folder> = folders.iter().collect();
    folders.sort_by_key(|folder| (shard_of(folder).index, folder.path()));
    let count = check_kinship(&folders)?;
    let (mut shards, mut missing, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    for index in 1..=count {
        let mut best = None;
        for &folder in folders
            .iter()
            .filter(|folder| shard_of(folder).index == index)
        {
            let lacking = folder.experiment().rows() - folder.count_rows()?;
            best = best
                .filter(|&(least, _)| least <= lacking)
                .or(Some((lacking, folder)));
        }
        match best {
            Some((0, folder)) => shards.push(folder),
            Some((lacking, folder)) => faults.push(format!(
                "shard {index}/{count} in {} is unfinished, lacking {lacking} of its {} games",
                folder.path().display(),
                folder.experiment().rows()
            )),
            None => missing.push(format!("{index}/{count}")),
        }
    }
    match &missing[..] {
        [] => {}
        [one] => faults.push(format!("shard {one} is missing")),
        all if all.len() <= MOST_LISTED => {
            faults.push(format!("shards {} are missing", all.join(", ")))
        }
        all => faults.push(format!(
            "{} shards are missing, from {} on",
            all.len(),
            all[0]
        )),
    }
    match faults.is_empty() {
        true => Ok(shards),
        false => Err(Error::input(faults.join("; "))),
    }
}

/// Refuses a folder that does not belong with most of the others, and gives the number of shards.
fn check_kinship(folders: &[&Folder]) -> Result<u64> {
    let kin = |folder: &&Folder| {
        let experiment = folder.experiment();
        (
            experiment.fingerprint(),
            experiment.rounds(),
            shard_of(folder).count,
        )
    };
    let kins: Vec<_> = folders.iter().map(kin).collect();
    let votes = |index: &usize| kins.iter().filter(|&kin| *kin == kins[*index]).count();
    let usual = (0..folders.len()).rev().max_by_key(votes);
    let usual = usual.ok_or_else(|| Error::input("no shard is given"))?;
    let model = folders[usual].experiment();
    for (folder, kin) in folders.iter().zip(&kins) {
        let (path, experiment) = (folder.path().display(), folder.experiment());
        if let Some(reason) = folder.alteration() {
            return Err(Error::input(format!("{path} {reason}")));
        }
        if *kin != kins[usual] {
            let (own, others) = (experiment.rounds(), model.rounds());
            let reason = (experiment.difference(model))
                .or_else(|| (own != others).then(|| format!("it has {own} rounds, not {others}")))
                .or_else(|| experiment.shard_difference(model));
            return Err(Error::input(format!(
                "{path} is foreign, not a shard of the same run as {}: {}",
                folders[usual].path().display(),
                reason.unwrap_or_default()
            )));
        }
    }
    Ok(kins[usual].2)
}

fn join_versions(
    shards: &[&Folder],
    experiment: &Experiment,
    catalogue: &dyn AnyCatalogue,
    keeps_games: bool,
) -> Result<Versions> {
    let mut all = Versions::default();
    for shard in shards {
        let mut differing = all.join(&shard.versions()?);
        differing.extend(mended_between([shards[0], shard], catalogue));
        if let Some(name) = differing.first().filter(|_| !keeps_games) {
            return Err(Error::input(format!(
                "`{}` is not the same in {} as in {}. Play the older shards again, or pool both \
                 versions with `keep_games`",
                experiment.label_of(name),
                shard.path().display(),
                shards[0].path().display()
            ))
            .field("keep_games"));
        }
        // A shard counts its own rows.
        differing.extend(all.pooled().map(str::to_owned));
        (differing.iter()).for_each(|name| all.keep(name, experiment.rows()));
    }
    Ok(all)
}

/// The agents that were mended after the release that played one shard, and by that of the other.
fn mended_between(shards: [&Folder; 2], catalogue: &dyn AnyCatalogue) -> Vec<String> {
    let [one, other] = shards.map(|shard| shard.experiment().version());
    let experiment = shards[0].experiment();
    let mended = |(name, seat): (String, &Contestant)| {
        let (Contestant::Spec(spec), true) = (seat, one != other) else {
            return None;
        };
        let game = catalogue.game(&experiment.games()[0].spec).ok()?;
        let mend = catalogue.agent(&game, spec).ok()?.mend()?;
        (is_before(one, mend) != is_before(other, mend)).then_some(name)
    };
    let agents = experiment.agents().iter().flat_map(AgentEntry::forms);
    let members = agents.flat_map(|agent| agent.members().into_iter().zip(&agent.seats));
    members.filter_map(mended).collect()
}

fn sum_timing(shards: &[&Folder], experiment: &Experiment) -> Result<Timing> {
    let mut sum = Timing::new(experiment);
    for shard in shards {
        shard.timing()?.inspect(|timing| sum.add_all(timing));
    }
    sum.log_rows = experiment.rows();
    Ok(sum)
}
