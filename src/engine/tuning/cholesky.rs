//! Solving a system of linear equations by Cholesky's decomposition.
//!
//! A symmetric, positive definite matrix `A` is `L × Lᵀ` for some lower triangular matrix `L`. So `A × x = b`
//! splits into two triangular systems, `L × y = b` and `Lᵀ × x = y`, which substitution solves.

/// Returns the `x` for which `matrix × x = right_side`.
///
/// The matrix is a list of rows. It must be symmetric and positive definite, and only its lower triangle is
/// read.
pub(super) fn solve_positive_definite(mut matrix: Vec<Vec<f64>>, right_side: Vec<f64>) -> Vec<f64> {
    decompose(&mut matrix);
    let halfway = substitute_forwards(&matrix, right_side);
    substitute_backwards(&matrix, halfway)
}

/// Replaces the lower triangle of the matrix with its Cholesky factor `L`, row by row.
fn decompose(matrix: &mut [Vec<f64>]) {
    for index in 0..matrix.len() {
        let (finished_rows, remaining_rows) = matrix.split_at_mut(index);
        let row = &mut remaining_rows[0];
        for (column, finished_row) in finished_rows.iter().enumerate() {
            let known_part = dot_product(&row[..column], &finished_row[..column]);
            row[column] = (row[column] - known_part) / finished_row[column];
        }
        let known_part = dot_product(&row[..index], &row[..index]);
        row[index] = (row[index] - known_part).sqrt();
    }
}

/// Solves `L × y = values` from the first row down. Each entry of `values` is replaced by that of `y`.
fn substitute_forwards(factor: &[Vec<f64>], mut values: Vec<f64>) -> Vec<f64> {
    for (index, row) in factor.iter().enumerate() {
        let known_part = dot_product(&row[..index], &values[..index]);
        values[index] = (values[index] - known_part) / row[index];
    }
    values
}

/// Solves `Lᵀ × x = values` from the last row up. Each entry of `values` is replaced by that of `x`.
fn substitute_backwards(factor: &[Vec<f64>], mut values: Vec<f64>) -> Vec<f64> {
    for (index, row) in factor.iter().enumerate().rev() {
        values[index] /= row[index];
        let solved = values[index];
        // A row of `L` is a column of `Lᵀ`, so it tells how much of this unknown each earlier equation holds.
        for (value, coefficient) in values[..index].iter_mut().zip(row) {
            *value -= coefficient * solved;
        }
    }
    values
}

fn dot_product(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_is_solved_from_its_lower_triangle() {
        let lower_triangle = vec![vec![4.0, 0.0, 0.0], vec![2.0, 5.0, 0.0], vec![-1.0, 1.0, 3.0]];
        let solution = [1.0, -2.0, 3.0];
        // This is the whole symmetric matrix times the solution.
        let right_side = vec![-3.0, -5.0, 6.0];

        let found = solve_positive_definite(lower_triangle, right_side);

        for (value, expected) in found.iter().zip(solution) {
            assert!((value - expected).abs() < 1e-12, "{found:?}");
        }
    }
}
