//! The sign test, and Holm's correction for many tests at once.

/// The two-sided exact binomial test of `wins` against `losses` at even chances.
pub fn sign_test(wins: u64, losses: u64) -> f64 {
    let (n, fewer) = ((wins + losses) as f64, wins.min(losses));
    let log_factorial = |x: f64| libm::lgamma(x + 1.0);
    let ways = log_factorial(n) - log_factorial(fewer as f64) - log_factorial(n - fewer as f64);
    let mut term = libm::exp(ways - n * std::f64::consts::LN_2);
    let mut tail = term;
    for k in (1..=fewer).rev() {
        term *= k as f64 / (n - k as f64 + 1.0);
        tail += term;
        if term <= tail * f64::EPSILON {
            break;
        }
    }
    (2.0 * tail).min(1.0)
}

/// Holm's adjusted p-values, in the order given.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; p_values.len()];
    let mut highest = 0.0_f64;
    for (rank, &index) in order.iter().enumerate() {
        highest = highest.max((order.len() - rank) as f64 * p_values[index]);
        adjusted[index] = highest.min(1.0);
    }
    adjusted
}
