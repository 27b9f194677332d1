//! The rules that can take the place of UCB1. They use nothing that a user's own rule cannot.

use pardal_core::Rng;

use crate::Branch;

/// UCB1-Tuned (Auer, Cesa-Bianchi and Fischer, 2002), which explores less where scores vary little.
pub(super) fn tuned(branch: Branch, _: &mut Rng) -> f32 {
    let doubt = branch.log_parent_visits / branch.visits as f32;
    branch.value + (doubt * (branch.variance + (2.0 * doubt).sqrt()).min(0.25)).sqrt()
}

/// Thompson sampling: a draw from the Beta distribution of the move's points, after a uniform prior.
pub(super) fn thompson(branch: Branch, rng: &mut Rng) -> f32 {
    let visits = f64::from(branch.visits);
    let points = f64::from(branch.value.clamp(0.0, 1.0)) * visits;
    let [won, lost] = [points, visits - points].map(|count| gamma(1.0 + count, rng));
    (won / (won + lost)) as f32
}

/// Marsaglia and Tsang's method (2000), for a shape of at least 1.
fn gamma(shape: f64, rng: &mut Rng) -> f64 {
    let mode = shape - 1.0 / 3.0;
    loop {
        let normal = normal(rng);
        let root = 1.0 + normal / (9.0 * mode).sqrt();
        let (cube, square, lot) = (root * root * root, normal * normal, rng.fraction());
        let is_squeezed = lot < 1.0 - 0.0331 * square * square;
        if cube > 0.0
            && (is_squeezed
                || libm::log(lot) < square / 2.0 + mode * (1.0 - cube + libm::log(cube)))
        {
            return mode * cube;
        }
    }
}

/// Marsaglia's polar method.
fn normal(rng: &mut Rng) -> f64 {
    loop {
        let [x, y] = [(); 2].map(|()| 2.0 * rng.fraction() - 1.0);
        let square = x * x + y * y;
        if square > 0.0 && square < 1.0 {
            return x * (-2.0 * libm::log(square) / square).sqrt();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn branch(value: f32, variance: f32, visits: u32) -> Branch {
        Branch {
            value,
            variance,
            visits,
            parent_visits: 1000,
            log_parent_visits: 1000f32.ln(),
            exploration: 0.3,
        }
    }

    #[test]
    fn the_tuned_bound_narrows_with_the_variance() {
        let bonus = |variance| tuned(branch(0.0, variance, 800), &mut Rng::new(1));
        assert!((bonus(0.25) - 0.04646).abs() < 1e-4 && (bonus(0.0) - 0.03369).abs() < 1e-4);
    }

    #[test]
    fn thompsons_draws_have_the_moments_of_their_beta_distribution() {
        let mut rng = Rng::new(1);
        for (value, visits) in [(1.0, 1), (0.3, 10), (0.85, 400)] {
            let draws = (0..40_000).map(|_| thompson(branch(value, 0.0, visits), &mut rng));
            let [sum, squares] = draws.fold([0.0; 2], |[a, b], x| [a + x, b + x * x]);
            let (mean, total) = (sum / 40_000.0, visits as f32 + 2.0);
            let expected = (value * visits as f32 + 1.0) / total;
            let variance = (squares / 40_000.0 - mean * mean) * (total + 1.0);
            assert!((mean - expected).abs() < 0.004, "{mean}");
            assert!(
                (variance / (expected * (1.0 - expected)) - 1.0).abs() < 0.06,
                "{variance}"
            );
        }
    }
}
