//! Intervals, ratings and tests for game results, as pure functions.
//!
//! Every interval is two-sided at 95%, and a score counts a draw as half a point.
//!
//! ```
//! use pardal_stats::{ClusteredRatio, wilson};
//!
//! // 60 wins in 100 independent games.
//! let independent = wilson(60, 100).unwrap();
//! assert!(independent.low > 0.5);
//!
//! // The same 60 wins, but ten openings decided ten games each.
//! let mut by_opening = ClusteredRatio::default();
//! for opening in 0..10 {
//!     by_opening.add(if opening < 6 { 10.0 } else { 0.0 }, 10.0);
//! }
//! assert!(by_opening.estimate().unwrap().low < 0.5);
//! ```

mod across;
mod bradley_terry;
mod cluster_scores;
mod clustered;
mod cycle;
mod distribution;
mod interval;
mod matrix;
mod paired;
mod pairing_graph;
mod significance;
mod sprt;

pub use across::weighted_mean;
pub use bradley_terry::{BradleyTerry, PairResult, Ratings};
pub use cluster_scores::ClusterScores;
pub use clustered::{ClusteredRatio, Dependence};
pub use cycle::shortest_cycle;
pub use interval::{Estimate, wilson};
pub use paired::{Comparison, PairedScores, paired_rates};
pub use significance::{holm, sign_test};
pub use sprt::{SprtBounds, expected_score, gsprt_llr};
