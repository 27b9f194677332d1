//! Small symmetric matrices. Linear algebra crates pick their kernels by CPU, which changes the
//! last digits; ratings have to be the same everywhere.

/// A square matrix.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matrix {
    size: usize,
    cells: Vec<f64>,
}

impl Matrix {
    pub fn zero(size: usize) -> Self {
        Self {
            size,
            cells: vec![0.0; size * size],
        }
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.cells[row * self.size..][..self.size]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.cells[row * self.size..][..self.size]
    }

    /// Adds `weight · x xᵀ` for a sparse vector `x`.
    pub fn add_outer(&mut self, x: &[(usize, f64)], weight: f64) {
        for &(i, a) in x {
            let row = self.row_mut(i);
            for &(j, b) in x {
                row[j] += weight * a * b;
            }
        }
    }

    /// `xᵀ M x`.
    pub fn quadratic_form(&self, x: &[f64]) -> f64 {
        x.iter()
            .enumerate()
            .map(|(i, a)| a * dot(self.row(i), x))
            .sum()
    }

    /// Factors a symmetric positive definite matrix as `L Lᵀ`.
    pub fn cholesky(mut self) -> Cholesky {
        for i in 0..self.size {
            for j in 0..=i {
                let rest = self.row(i)[j] - dot(&self.row(i)[..j], &self.row(j)[..j]);
                // Without a prior, a perfect score leaves a direction with almost no curvature.
                self.row_mut(i)[j] = if i == j {
                    rest.max(1e-12).sqrt()
                } else {
                    rest / self.row(j)[j]
                };
            }
        }
        Cholesky(self)
    }
}

/// The lower triangle `L` of a matrix `L Lᵀ`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cholesky(Matrix);

impl Cholesky {
    /// Solves `L Lᵀ x = b`.
    pub fn solve(&self, mut b: Vec<f64>) -> Vec<f64> {
        for i in 0..b.len() {
            let row = self.0.row(i);
            b[i] = (b[i] - dot(&row[..i], &b[..i])) / row[i];
        }
        for i in (0..b.len()).rev() {
            let row = self.0.row(i);
            b[i] /= row[i];
            let solved = b[i];
            b.iter_mut()
                .zip(&row[..i])
                .for_each(|(b, l)| *b -= l * solved);
        }
        b
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
