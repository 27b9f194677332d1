//! A data set of distinct solved positions.

use pardal_catalogue::Catalogue;
use pardal_core::{Control, Error, Result, Side, Spec};
use pardal_tournament::AgentItem;

use crate::batches::batches;
use crate::from_ply::{FromPly, from_ply};
use crate::{DataSet, Part, SolvedPosition, one_agent, within};

const MAX_COUNT: u64 = 10_000_000;

/// Positions to draw.
#[derive(Clone, Debug)]
pub struct Sampling {
    /// The game.
    pub game: Spec,
    /// How many.
    pub count: u64,
    /// The agent from whose games against itself they come, if not from random games.
    pub agent: Option<AgentItem>,
    /// The seed of the games.
    pub seed: u64,
    /// Where they begin; by default at the first ply that is cheap to solve.
    pub from_ply: Vec<FromPly>,
    /// The part of all boards to keep to.
    pub part: Option<Part>,
}

/// The positions, some at a time as they are solved.
pub fn positions<'a>(
    request: Sampling,
    catalogue: &Catalogue,
    control: &'a Control,
) -> Result<impl Iterator<Item = Result<Vec<SolvedPosition>>> + use<'a>> {
    let count = within("count", request.count, 1..=MAX_COUNT)? as usize;
    let (spec, game) = (&request.game, catalogue.game(&request.game)?);
    let agent = request
        .agent
        .map(|item| one_agent(item, &game, catalogue))
        .transpose()?;
    let agent = agent.as_ref().map(|(_, handle)| handle);
    let mut cautions = Vec::from_iter(
        Side::BOTH
            .into_iter()
            .filter_map(|side| agent?.caution(side, 0)),
    );
    cautions.dedup();
    control.warn_all(cautions);
    let set = DataSet::new(&game, agent, request.seed)?
        .under(control)
        .with_part(request.part);
    let label = spec
        .file()
        .map_or(spec.to_string(), |_| game.label().to_owned());
    let mut set = set.with_first_ply(from_ply(&label, &game, &request.from_ply, control)?);
    Ok(batches(count, control, move |range| {
        let taken = set.take(range.len())?;
        match range.start + taken.len() {
            0 => {
                return Err(Error::input(format!(
                    "the games of {label} end too early; try a smaller `from_ply`"
                ))
                .field("from_ply"));
            }
            found if found < range.end => control.warn(format!(
                "the games of {label} met only {found} different positions"
            )),
            _ => {}
        }
        Ok(taken)
    }))
}
