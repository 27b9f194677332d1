//! Quantiles and tails. Logarithms and the like come from `libm`, the same on every platform.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The 97.5% quantile of the standard normal distribution.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// The 97.5% quantile of Student's t; infinite with less than one degree of freedom.
pub(crate) fn t_quantile(freedom: f64) -> f64 {
    match StudentsT::new(0.0, 1.0, freedom) {
        // The expansion is within 3e-6 here, where inverting the distribution converges slowly.
        Ok(_) if freedom > 1000.0 => Z * (1.0 + (Z * Z + 1.0) / (4.0 * freedom)),
        Ok(t) if freedom >= 1.0 => t.inverse_cdf(0.975),
        _ => f64::INFINITY,
    }
}

/// The chance that a standard normal value lies further from zero than `z`.
pub(crate) fn two_sided_normal_tail(z: f64) -> f64 {
    libm::erfc(z.abs() / std::f64::consts::SQRT_2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_the_printed_tables() {
        for (freedom, expected) in [
            (1.0, 12.7062),
            (9.0, 2.2622),
            (1000.0, 1.9623),
            (1001.0, 1.9623),
        ] {
            assert!((t_quantile(freedom) - expected).abs() < 1e-4, "{freedom}");
        }
        assert_eq!(t_quantile(0.0), f64::INFINITY);
        assert!((two_sided_normal_tail(-Z) - 0.05).abs() < 1e-12);
    }
}
