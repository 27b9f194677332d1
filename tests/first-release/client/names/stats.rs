//! Every public item of `pardal-stats` 0.1.0.

use std::fmt::Debug;

use pardal_stats::{
    BradleyTerry, ClusterScores, ClusteredRatio, Comparison, Dependence, Estimate, PairResult,
    PairedScores, Ratings, SprtBounds,
};

use super::AutoTraits;

fn functions_and_constants() {
    let _: fn(usize, &[(usize, usize)]) -> Option<Vec<usize>> = pardal_stats::shortest_cycle;
    let _: fn(u64, u64) -> Option<Estimate> = pardal_stats::wilson;
    let _: fn(&[f64]) -> Vec<f64> = pardal_stats::holm;
    let _: fn(u64, u64) -> f64 = pardal_stats::sign_test;
    let _: fn(f64) -> f64 = pardal_stats::expected_score;
    let _: fn(&[u64], f64, f64) -> f64 = pardal_stats::gsprt_llr;
}

fn bradley_terry() {
    implements!(BradleyTerry: Clone, Copy, Debug, PartialEq, AutoTraits);
    let _: fn(usize) -> BradleyTerry = BradleyTerry::new;
    let _: fn(BradleyTerry) -> BradleyTerry = BradleyTerry::with_advantage;
    let _: fn(BradleyTerry, f64) -> BradleyTerry = BradleyTerry::with_prior;
    let _: fn(&BradleyTerry, &[PairResult]) -> Ratings = BradleyTerry::fit;
}

fn pair_result() {
    implements!(PairResult: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
    fn literal(first: usize, second: usize, wins: u64, draws: u64, losses: u64) -> PairResult {
        PairResult {
            first,
            second,
            wins,
            draws,
            losses,
        }
    }
}

fn ratings() {
    implements!(Ratings: Clone, Debug, PartialEq, AutoTraits);
    let _: fn(&Ratings, usize) -> Estimate = Ratings::elo;
    let _: fn(&Ratings) -> Option<Estimate> = Ratings::advantage;
    let _: fn(&Ratings) -> &[Vec<usize>] = Ratings::groups;
    let _: fn(&Ratings, &ClusterScores, Dependence) -> Vec<Estimate> = Ratings::clustered;
}

fn cluster_scores() {
    implements!(ClusterScores: Clone, Debug, PartialEq, AutoTraits);
    let _: fn(usize) -> ClusterScores = ClusterScores::new;
    let _: fn(&mut ClusterScores, &[[f64; 2]]) = ClusterScores::add;
}

fn clustered_ratio() {
    implements!(ClusteredRatio: Clone, Copy, Debug, Default, PartialEq, AutoTraits);
    let _: fn(&mut ClusteredRatio, f64, f64) = ClusteredRatio::add;
    let _: fn(&ClusteredRatio) -> u64 = ClusteredRatio::clusters;
    let _: fn(&ClusteredRatio) -> Option<Estimate> = ClusteredRatio::estimate;
    let _: fn(&ClusteredRatio, Dependence) -> Option<Estimate> = ClusteredRatio::estimate_given;
}

fn dependence() {
    implements!(Dependence: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);
    const _: () = assert!(Dependence::WithinClusters as u8 == 0);
    const _: () = assert!(Dependence::None as u8 == 1);
}

fn estimate() {
    implements!(Estimate: Clone, Copy, Debug, PartialEq, AutoTraits);
    fn literal(value: f64, low: f64, high: f64) -> Estimate {
        Estimate { value, low, high }
    }
}

fn comparison() {
    implements!(Comparison: Clone, Copy, Debug, PartialEq, AutoTraits);
    fn fields(this: Comparison) {
        let _: u64 = this.openings;
        let _: Estimate = this.difference;
        let _: f64 = this.p_value;
        let _: f64 = this.sign_p_value;
    }
}

fn paired_scores() {
    implements!(PairedScores: Clone, Copy, Debug, Default, PartialEq, AutoTraits);
    let _: fn(&mut PairedScores, f64, f64) = PairedScores::add;
    let _: fn(&PairedScores, Dependence) -> Option<Comparison> = PairedScores::compare;
}

fn sprt_bounds() {
    implements!(SprtBounds: Clone, Copy, Debug, PartialEq, AutoTraits);
    fn literal(lower: f64, upper: f64) -> SprtBounds {
        SprtBounds { lower, upper }
    }
    let _: fn(f64, f64) -> SprtBounds = SprtBounds::new;
}
