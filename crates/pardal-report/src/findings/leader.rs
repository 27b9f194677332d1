//! Who leads a game, and by how much.

use pardal_core::words::listed;

use super::rate;
use crate::HeadToHead;
use crate::results::Results;
use crate::table::{counted, grouped};

/// Two agents are nearly level if the whole interval of the difference of their scores is within this.
const NEARLY_LEVEL: f64 = 0.02;

/// Ratings this close differ only by the fit's rounding.
pub(super) const TIED_ELO: f64 = 1e-4;

/// What the games say of the agent with the highest rating, beside some rivals. The first kind
/// that holds for any rival is the one to tell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// They have the same rating.
    Tied,
    /// They beat it, and not narrowly.
    Beaten,
    /// The games do not tell which is better.
    Unclear,
    NearlyLevel,
    /// It beats every other, and not narrowly.
    Strongest,
}

pub(super) struct Lead<'a> {
    game: &'a Results<'a>,
    kind: Kind,
    best: usize,
    /// Never empty.
    rivals: Vec<usize>,
}

fn meeting<'a>(game: &'a Results, [one, other]: [usize; 2]) -> Option<&'a HeadToHead> {
    let mut all = game.comparisons.iter();
    all.find(|found| found.places == [one.min(other), one.max(other)])
}

impl<'a> Lead<'a> {
    /// `None` unless agents have met with the sides either way round.
    pub fn of(game: &'a Results<'a>) -> Option<Lead<'a>> {
        let mut ranking = game.all_rounders();
        ranking.retain(|&agent| game.standing(agent, None).is_some());
        let (&best, others) = (ranking.split_first())
            .filter(|_| game.sides_swap() && !game.comparisons.is_empty())?;
        let elo = |agent| game.elo(agent, None).map_or(f64::MIN, |elo| elo.value);
        let kind = |other: usize| {
            let met = meeting(game, [best, other]);
            let gap = met.map(|met| met.paired.difference);
            match met.and_then(HeadToHead::verdict) {
                _ if elo(best) - elo(other) < TIED_ELO => Kind::Tied,
                _ if gap.is_some_and(|gap| gap.high.max(-gap.low) <= NEARLY_LEVEL) => {
                    Kind::NearlyLevel
                }
                None => Kind::Unclear,
                Some((better, _)) if better == best => Kind::Strongest,
                Some(_) => Kind::Beaten,
            }
        };
        let kinds = Vec::from_iter(others.iter().map(|&other| (kind(other), other)));
        let kind = kinds.iter().map(|&(kind, _)| kind).min()?;
        let rivals = kinds.iter().filter(|(found, _)| *found == kind);
        Some(Lead {
            game,
            kind,
            best,
            rivals: rivals.map(|&(_, rival)| rival).collect(),
        })
    }

    /// The best with its rivals. A tie has no order, so it is that of the experiment.
    fn all(&self) -> Vec<usize> {
        let mut all = [&[self.best], &self.rivals[..]].concat();
        if self.kind == Kind::Tied {
            all.sort_unstable();
        }
        all
    }

    fn names(&self, agents: &[usize]) -> String {
        listed(agents.iter().map(|&agent| self.game.agent(agent)))
    }

    pub fn headline(&self) -> String {
        let name = self.game.agent(self.best);
        let few = |agents: &[usize], most: usize, noun: &str| match agents.len() <= most {
            true => self.names(agents),
            false => counted(agents.len() as u64, noun),
        };
        let (all, rivals) = (few(&self.all(), 2, "agent"), few(&self.rivals, 1, "other"));
        match self.kind {
            Kind::Tied => format!("{all} tie for first place."),
            Kind::Beaten => format!("{name} is rated highest, but loses to {rivals}."),
            Kind::Unclear => format!("{name} leads, but does not clearly beat {rivals}."),
            Kind::NearlyLevel if self.rivals.len() == 1 => format!("{all} are nearly level."),
            Kind::NearlyLevel => format!("{name} is nearly level with {rivals}."),
            Kind::Strongest => format!("{name} is the strongest."),
        }
    }

    pub fn sentence(&self) -> String {
        let (game, rivals) = (self.game, self.names(&self.rivals));
        let standing = |agent| game.standing(agent, None);
        let name = game.agent(self.best);
        let score = standing(self.best).map(rate).unwrap_or_default();
        let highest = format!("{name} has the highest rating and scores {score} in all");
        let scores = Vec::from_iter(self.all().into_iter().filter_map(standing).map(rate));
        let scores = match scores.iter().all(|other| *other == score) {
            true => format!("In all, each scores {score}."),
            false => format!("In all, they score {}.", listed(scores)),
        };
        let found = match self.kind {
            Kind::Tied => format!(
                "{} share the highest rating. {scores}",
                self.names(&self.all())
            ),
            Kind::Beaten => format!("{highest}, but head to head it loses to {rivals}."),
            Kind::Unclear => {
                format!(
                    "{highest}, but head to head these games cannot tell it apart from {rivals}."
                )
            }
            Kind::NearlyLevel => {
                format!("Head to head, {name} is nearly level with {rivals}. {scores}")
            }
            Kind::Strongest if self.rivals.len() == 1 => {
                format!("{name} is stronger than {rivals}: over both sides it scores {score}.")
            }
            Kind::Strongest => format!(
                "{name} is the strongest: it beats each of the other {} head to head, and scores {score} in all.",
                self.rivals.len()
            ),
        };
        found + &self.size().unwrap_or_default()
    }

    /// The games against the rival that does best against the leader.
    fn size(&self) -> Option<String> {
        let results = self.rivals.iter().filter_map(|&rival| {
            let met = meeting(self.game, [self.best, rival])?;
            let mut wins = [met.counts.wins, met.counts.losses];
            if met.places[0] != self.best {
                wins.reverse();
            }
            let lead = (wins[0] as f64 - wins[1] as f64) / met.counts.games() as f64;
            Some((lead, met, [(self.best, wins[0]), (rival, wins[1])]))
        });
        let (_, met, mut sides) = results.min_by(|one, other| one.0.total_cmp(&other.0))?;
        if self.kind == Kind::Tied {
            sides.sort_unstable();
        }
        let [(one, wins), (other, losses)] = sides.map(|(at, wins)| (self.game.agent(at), wins));
        let which = match self.kind == Kind::Tied || self.rivals.len() == 1 {
            true => "Against each other",
            false => "In its hardest match",
        };
        let drawn = match met.counts.draws {
            0 => String::new(),
            draws => format!(", with {} drawn", grouped(draws)),
        };
        // The table of comparisons then names a better one.
        let is_real = match self.kind == Kind::NearlyLevel && met.verdict().is_some() {
            true => " That gap is small, but more than chance.",
            false => "",
        };
        Some(format!(
            " {which}, {one} won {} and {other} won {}{drawn}.{is_real}",
            counted(wins, "game"),
            grouped(losses)
        ))
    }
}
