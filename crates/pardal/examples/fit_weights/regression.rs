//! Logistic regression, by Newton's method.

/// Keeps weights small where the counts depend on each other.
const RIDGE: f64 = 3.0;
const NEWTON_STEPS: usize = 8;

/// The weights with which the logistic function of the counts best predicts the results.
pub fn regress(samples: &[(Vec<f64>, f64)]) -> Vec<f64> {
    let size = samples.first().map_or(0, |(counts, _)| counts.len());
    let mut weights = vec![0.0; size];
    for _ in 0..NEWTON_STEPS {
        // The curvature of the loss, with its slope as a last column.
        let mut rows = vec![vec![0.0; size + 1]; size];
        for (index, row) in rows.iter_mut().enumerate() {
            (row[index], row[size]) = (RIDGE, -RIDGE * weights[index]);
        }
        for (counts, result) in samples {
            let sum: f64 = counts
                .iter()
                .zip(&weights)
                .map(|(count, weight)| count * weight)
                .sum();
            let chance = 1.0 / (1.0 + (-sum).exp());
            for (row, count) in rows.iter_mut().zip(counts) {
                for (cell, other) in row.iter_mut().zip(counts) {
                    *cell += chance * (1.0 - chance) * count * other;
                }
                row[size] += (result - chance) * count;
            }
        }
        for pivot in 0..size {
            let lead: Vec<f64> = rows[pivot]
                .iter()
                .map(|cell| cell / rows[pivot][pivot])
                .collect();
            for row in &mut rows {
                let factor = row[pivot];
                row.iter_mut()
                    .zip(&lead)
                    .for_each(|(cell, lead)| *cell -= factor * lead);
            }
            rows[pivot] = lead;
        }
        weights
            .iter_mut()
            .zip(rows)
            .for_each(|(weight, row)| *weight += row[size]);
    }
    weights
}
