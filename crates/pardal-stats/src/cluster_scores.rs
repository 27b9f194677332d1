//! How the players' points vary together from cluster to cluster.

use crate::matrix::Matrix;

/// The points of all players, cluster by cluster, in memory that does not grow with the clusters.
///
/// Players' totals are all that a Bradley-Terry fit takes from the games, so their covariance
/// gives [clustered intervals](crate::Ratings::clustered) without a second pass.
#[derive(Clone, Debug, PartialEq)]
pub struct ClusterScores {
    clusters: u64,
    /// Each entry's points and games, side by side.
    sums: Vec<f64>,
    products: Matrix,
}

impl ClusterScores {
    /// Room for `entries`: one for each player and, for a fit with the first side's advantage, a
    /// last one for the first side as a whole.
    pub fn new(entries: usize) -> Self {
        Self {
            clusters: 0,
            sums: vec![0.0; 2 * entries],
            products: Matrix::zero(2 * entries),
        }
    }

    /// Adds a cluster: each entry's `[points, games]` in it.
    ///
    /// # Panics
    /// If the number of entries is not the one given to [`new`](Self::new).
    pub fn add(&mut self, entries: &[[f64; 2]]) {
        let values = entries.as_flattened();
        assert_eq!(
            values.len(),
            self.sums.len(),
            "one pair of points and games for each entry"
        );
        self.clusters += 1;
        for (i, &value) in values.iter().enumerate() {
            self.sums[i] += value;
            for (product, other) in self.products.row_mut(i).iter_mut().zip(values) {
                *product += value * other;
            }
        }
    }

    pub(crate) fn clusters(&self) -> f64 {
        self.clusters as f64
    }

    pub(crate) fn games(&self, entry: usize) -> f64 {
        self.sums[2 * entry + 1]
    }

    /// The sum over clusters of `(Σ weight · (points - games · mean score))²`.
    pub(crate) fn spread(&self, weights: &[f64]) -> f64 {
        let along: Vec<f64> = (self.sums.chunks_exact(2).zip(weights))
            .flat_map(|(sums, weight)| {
                [*weight, -weight * sums[0] / sums[1].max(f64::MIN_POSITIVE)]
            })
            .collect();
        self.products.quadratic_form(&along).max(0.0)
    }
}
