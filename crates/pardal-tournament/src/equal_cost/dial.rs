//! Finds the count at which an agent's moves take a given time, by trying counts.

use std::ops::RangeInclusive;

use crate::Usage;

const MAX_COUNT: f64 = 1e9;
/// Below this a count may be a depth, whose cost multiplies with each step.
const SMALL: f64 = 32.0;
/// Trials with counts within this factor of each other are pooled.
const ALIKE: f64 = 1.3;
/// A count stands once it is within this factor of the one tried, and has this standard error.
const NEAR: f64 = 1.1;
const STANDARD_ERROR: f64 = 0.035;
/// So many trials that are pooled with no other end the search.
const MAX_COUNTS: usize = 40;

/// The search for one count. Try [`count`](Dial::count) and [`record`](Dial::record) its cost, until
/// it [is settled](Dial::is_settled).
#[derive(Clone, Debug)]
pub struct Dial {
    ms: f64,
    count: f64,
    /// So many samples of one count are enough, however they vary.
    enough: u64,
    /// Each count that was tried, with the cost of each game or move.
    trials: Vec<(f64, Vec<Usage>)>,
    fresh_starts: usize,
    /// Once it is settled: the time that a move takes.
    taken: Option<f64>,
}

impl Dial {
    /// The times that can be asked for.
    pub const TIMES_MS: RangeInclusive<f64> = 0.01..=1000.0;

    /// How far a measured time may be from the one asked for, as a share of that.
    pub const TOLERANCE: f64 = 0.15;

    /// A spread is believed only from so many samples.
    pub const LEAST_SAMPLES: u64 = 24;

    /// For `ms` a move. The budget of an agent that `is_foreign` may mean anything, so it starts at 1.
    pub fn new(ms: f64, is_foreign: bool, enough: u64) -> Dial {
        Dial {
            ms,
            count: if is_foreign { 1.0 } else { 2.0 * SMALL },
            enough,
            trials: Vec::new(),
            fresh_starts: 0,
            taken: None,
        }
    }

    /// The count to try next, or the one that was found.
    pub fn count(&self) -> u64 {
        self.count as u64
    }

    /// Whether the count is found, or else the nearest that the agent can use.
    pub fn is_settled(&self) -> bool {
        self.taken.is_some()
    }

    /// The time that a move takes, if it is settled on a count that misses the one asked for.
    pub fn miss(&self) -> Option<f64> {
        (self.taken).filter(|taken| (taken / self.ms - 1.0).abs() > Dial::TOLERANCE)
    }

    /// Takes what each game or move cost at the present count.
    pub fn record(&mut self, samples: &[Usage]) {
        let (count, is_new) = (self.count, self.pooled(self.count).next().is_none());
        self.fresh_starts += usize::from(is_new);
        self.trials.push((count, samples.to_vec()));
        let total: Usage = samples.iter().copied().sum();
        let Some((taken, error, size)) = self.cost(count) else {
            // It forfeits at this count, or has no move to make.
            return self.settle_on_the_nearest();
        };
        // Where most searches end early, a few games may hold most of the cost. So the dearer a move that spends
        // the whole budget is, the more samples it takes to believe that the mean is low.
        let whole_move = 1000.0 * total.cpu.as_secs_f64() * count / total.nodes as f64;
        let needed =
            (Dial::LEAST_SAMPLES as f64 * whole_move / (2.0 * self.ms)).min(self.enough as f64);
        if total.nodes > 0
            && whole_move > 2.0 * self.ms
            && taken < ALIKE * self.ms
            && (size as f64) < needed
        {
            return;
        }
        let next = self.towards(taken);
        // Its searches end by themselves, long before their budget does.
        let is_idle = total.nodes > 0 && (100 * total.nodes / total.moves.max(1)) < count as u64;
        let is_stuck = next == count && !(1.0 / ALIKE..ALIKE).contains(&(taken / self.ms));
        let is_circling = next < SMALL && next != count && self.pooled(next).next().is_some();
        let is_known =
            size >= self.enough || (size >= Dial::LEAST_SAMPLES && error <= STANDARD_ERROR);
        if is_stuck || (is_idle && next > count) {
            self.taken = Some(taken);
        } else if is_circling || self.fresh_starts == MAX_COUNTS {
            self.settle_on_the_nearest();
        } else if is_known && (1.0 / NEAR..NEAR).contains(&(next / count)) {
            (self.count, self.taken) = (next, Some(taken * next / count));
        } else {
            self.count = next;
        }
    }

    /// The samples that tell of `count`, each with the count that it was of.
    fn pooled(&self, count: f64) -> impl Iterator<Item = (f64, Usage)> + Clone {
        let reach = if count < SMALL { 1.0 } else { ALIKE };
        let alike =
            (self.trials.iter()).filter(move |(own, _)| (own / count).max(count / own) <= reach);
        alike.flat_map(|(own, samples)| samples.iter().map(move |&usage| (*own, usage)))
    }

    /// The time of a move at `count`, its relative standard error, and the number of its samples.
    fn cost(&self, count: f64) -> Option<(f64, f64, u64)> {
        let samples = self.pooled(count).map(|(own, usage)| {
            (
                1000.0 * usage.cpu.as_secs_f64(),
                usage.moves as f64 * own / count,
            )
        });
        let (time, moves) = samples
            .clone()
            .fold((0.0, 0.0), |sums, own| (sums.0 + own.0, sums.1 + own.1));
        let squares: f64 = samples
            .clone()
            .map(|own| (own.0 - own.1 * time / moves).powi(2))
            .sum();
        let error = if time > 0.0 {
            squares.sqrt() / time
        } else {
            0.0
        };
        (moves > 0.0).then(|| (time / moves, error, samples.count() as u64))
    }

    /// The next count, where the present one takes so long.
    fn towards(&self, taken: f64) -> f64 {
        let (count, is_small) = (self.count, self.count < SMALL);
        let earlier = self.trials.iter().rev().find(|(own, _)| *own != count);
        let steepness = earlier
            .filter(|_| is_small)
            .and_then(|&(own, _)| Some((taken / self.cost(own)?.0).ln() / (count / own).ln()));
        let factor = (self.ms / taken).powf(1.0 / steepness.unwrap_or(1.0).max(1.0));
        let next = (count * factor.min(if is_small { 1.5 } else { 4.0 })).round();
        // A whole step may be nearer, whatever the steepness has been so far.
        let step = if is_small && (taken / self.ms).ln().abs() > ALIKE.ln() {
            (self.ms - taken).signum()
        } else {
            0.0
        };
        let next = if next == count { count + step } else { next };
        // Where the cost rises steeply, a step in proportion would swing from side to side for ever.
        let tried = self
            .trials
            .iter()
            .filter_map(|&(own, _)| Some((own, self.cost(own)?.0 / self.ms)));
        let low = tried
            .clone()
            .filter(|own| own.1 < 1.0 / ALIKE)
            .map(|own| own.0)
            .fold(0.0, f64::max);
        let high = tried
            .filter(|own| own.1 > ALIKE)
            .map(|own| own.0)
            .fold(f64::INFINITY, f64::min);
        let is_outside = next <= low * NEAR || next >= high / NEAR;
        let next = if is_outside && (SMALL..high).contains(&low) && high.is_finite() {
            (low * high).sqrt()
        } else {
            next
        };
        // Three digits, as more would be noise.
        let unit = 10f64.powi((next.max(1.0).log10() as i32 - 2).max(0));
        ((next / unit).round() * unit).clamp(1.0, MAX_COUNT.min(1e7 * self.ms))
    }

    fn settle_on_the_nearest(&mut self) {
        let costs =
            (self.trials.iter()).filter_map(|&(count, _)| Some((count, self.cost(count)?.0)));
        let distance = |taken: f64| (taken / self.ms).ln().abs();
        let nearest = costs.min_by(|one, other| distance(one.1).total_cmp(&distance(other.1)));
        (self.count, self.taken) = nearest.map_or((self.count, Some(self.ms)), |(count, own)| {
            (count, Some(own))
        });
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use pardal_core::Rng;

    use super::*;

    /// Settles a dial for an agent whose moves take `cost` of a count, give or take `noise` of that.
    /// Gives the dial, and the dearest move that was tried.
    fn settled(
        ms: f64,
        is_foreign: bool,
        noise: f64,
        seed: u64,
        cost: fn(f64) -> f64,
    ) -> (Dial, f64) {
        let (mut dial, mut rng, mut dearest) =
            (Dial::new(ms, is_foreign, 2000), Rng::new(seed), 0.0);
        while !dial.is_settled() {
            let mean = cost(dial.count() as f64);
            let mut time = || mean * (1.0 + noise * (2.0 * rng.fraction() - 1.0)) / 1000.0;
            dial.record(&[(); 8].map(|()| Usage::of_move(Duration::from_secs_f64(time()), 0)));
            dearest = mean.max(dearest);
        }
        (dial, dearest)
    }

    #[test]
    fn noisy_costs_of_any_slope_are_met_within_the_tolerance() {
        let costs: [fn(f64) -> f64; 3] = [
            |n| 0.01 + 0.0002 * n,
            |n| 0.002 * n.powf(0.6),
            |n| 1e-5 * n.powf(1.3),
        ];
        for (cost, seed) in costs
            .into_iter()
            .flat_map(|cost| (0..30).map(move |seed| (cost, seed)))
        {
            let (dial, _) = settled(2.0, seed % 2 == 0, 0.9, seed, cost);
            let taken = cost(dial.count() as f64);
            assert!(
                (taken / 2.0 - 1.0).abs() < Dial::TOLERANCE && dial.miss().is_none(),
                "{taken}"
            );
        }
    }

    #[test]
    fn a_cost_that_soars_past_some_count_is_found() {
        let cost = |n: f64| 0.0003 * n + 0.01 * (n - 600.0).max(0.0);
        for seed in 0..30 {
            let (dial, _) = settled(1.0, false, 0.5, seed, cost);
            assert!(
                (0.7..1.4).contains(&cost(dial.count() as f64)) && dial.trials.len() < 40,
                "{dial:?}"
            );
        }
    }

    #[test]
    fn rare_games_that_spend_the_whole_budget_are_seen() {
        for seed in 0..30 {
            let (mut dial, mut rng) = (Dial::new(0.5, false, 400), Rng::new(seed));
            let nodes = |count: u64, is_long| if is_long { count } else { count.min(2000) };
            while !dial.is_settled() {
                let count = dial.count();
                let mut spent = || nodes(count, rng.below(20) == 0);
                dial.record(
                    &[(); 8]
                        .map(|()| spent())
                        .map(|nodes| Usage::of_move(Duration::from_nanos(50 * nodes), nodes)),
                );
            }
            let taken = (19 * nodes(dial.count(), false) + dial.count()) as f64 / 20.0 * 50e-6;
            assert!((0.3..0.85).contains(&taken), "{taken}");
        }
    }

    #[test]
    fn a_depth_is_approached_with_care() {
        let (dial, dearest) = settled(5.0, true, 0.2, 1, |depth| 0.05 + 0.001 * 4f64.powf(depth));
        assert!(dial.count() == 6 && dearest < 100.0, "{dial:?}");
    }

    #[test]
    fn a_time_out_of_reach_gets_the_nearest_count() {
        let (slow, _) = settled(0.1, false, 0.2, 1, |n| 3.0 + n);
        let (quick, _) = settled(1.0, true, 0.2, 1, |_| 0.01);
        assert_eq!((slow.count(), quick.count()), (1, 10_000_000));
        assert!(slow.miss().unwrap() > 3.0 && quick.miss().unwrap() < 0.02);
    }
}
