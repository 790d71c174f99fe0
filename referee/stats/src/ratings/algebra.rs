//! The little linear algebra that ratings need.

use std::iter::zip;

/// The Laplacian matrix of a connected graph with positive weights.
pub(super) struct Laplacian {
    edges: Vec<(usize, usize, f64)>,
    pub diagonal: Vec<f64>,
}

impl Laplacian {
    /// In each edge the lower index comes first.
    pub fn new(size: usize, edges: Vec<(usize, usize, f64)>) -> Laplacian {
        let mut diagonal = vec![0.0; size];
        for &(a, b, weight) in &edges {
            diagonal[a] += weight;
            diagonal[b] += weight;
        }
        Laplacian { edges, diagonal }
    }

    /// A Laplacian fixes only differences. Doubling its first entry ties that one down, which makes
    /// it invertible and leaves every difference as it was.
    fn anchored_times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; vector.len()];
        product[0] = self.diagonal[0] * vector[0];
        for &(a, b, weight) in &self.edges {
            let flow = weight * (vector[a] - vector[b]);
            product[a] += flow;
            product[b] -= flow;
        }
        product
    }

    /// Conjugate gradients, scaled by the diagonal, for a right-hand side that sums to zero.
    pub fn solve(&self, mut residual: Vec<f64>) -> Vec<f64> {
        let scaled = |residual: &[f64]| -> Vec<f64> {
            zip(residual, &self.diagonal).map(|(r, d)| r / d).collect()
        };
        let mut solution = vec![0.0; residual.len()];
        let mut direction = scaled(&residual);
        let mut size = dot(&residual, &direction);
        let small_enough = (size * 1e-10).max(1e-40);
        for _ in 0..10 * residual.len() {
            if size <= small_enough {
                break;
            }
            let image = self.anchored_times(&direction);
            let length = size / dot(&direction, &image);
            add_multiple(&mut solution, length, &direction);
            add_multiple(&mut residual, -length, &image);
            let mut next = scaled(&residual);
            let next_size = dot(&residual, &next);
            add_multiple(&mut next, next_size / size, &direction);
            (direction, size) = (next, next_size);
        }
        solution
    }

    /// Vectors that sum to zero, and whose dot products make up the pseudo-inverse.
    pub fn inverse_root(&self) -> Vec<Vec<f64>> {
        let (factor, size) = (self.anchored_cholesky(), self.diagonal.len());
        let mut columns = vec![vec![0.0; size]; size];
        let mut mean = vec![0.0; size];
        for (start, column) in columns.iter_mut().enumerate() {
            column[start] = 1.0 / factor[start][start];
            for (at, row) in factor.iter().enumerate().skip(start + 1) {
                column[at] = -dot(&row[start..at], &column[start..at]) / row[at];
            }
            add_multiple(&mut mean, 1.0 / size as f64, column);
        }
        for column in &mut columns {
            add_multiple(column, -1.0, &mean);
        }
        columns
    }

    /// The rows of the lower triangle.
    fn anchored_cholesky(&self) -> Vec<Vec<f64>> {
        let mut rows: Vec<Vec<f64>> = (1..=self.diagonal.len()).map(|n| vec![0.0; n]).collect();
        for &(a, b, weight) in &self.edges {
            rows[b][a] -= weight;
        }
        rows[0][0] = self.diagonal[0];
        for (at, &diagonal) in self.diagonal.iter().enumerate() {
            let (done, rest) = rows.split_at_mut(at);
            let row = &mut rest[0];
            for (column, above) in done.iter().enumerate() {
                row[column] = (row[column] - dot(&row[..column], &above[..column])) / above[column];
            }
            let pivot = row[at] + diagonal - dot(&row[..at], &row[..at]);
            row[at] = pivot.max(diagonal * f64::EPSILON).sqrt();
        }
        rows
    }
}

/// Eight sums side by side, which the compiler can keep in vector registers.
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    let rest = a_rest.iter().zip(b_rest).map(|(a, b)| a * b);
    rest.chain(sums).sum()
}

pub(super) fn add_multiple(sum: &mut [f64], factor: f64, vector: &[f64]) {
    zip(sum, vector).for_each(|(sum, part)| *sum += factor * part);
}
