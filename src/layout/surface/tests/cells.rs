//! The cells are even, nearly square, smooth and the right way up.

use glam::Vec3;

use super::boards;

/// A quad's area, as a vector along its normal.
fn area([a, b, c, d]: [(Vec3, Vec3); 4]) -> Vec3 {
    (c.0 - a.0).cross(d.0 - b.0) / 2.0
}

#[test]
fn cell_areas_are_even() {
    for board in boards() {
        let cell_area = |cell| board.quads(cell, 4).into_iter().map(|q| area(q).length()).sum();
        let mut areas: Vec<f32> = board.cells().map(cell_area).collect();
        areas.sort_by(f32::total_cmp);
        let (shape, ratio) = (board.shape, areas[areas.len() - 1] / areas[0]);
        assert!(ratio < 2.5, "{shape:?}: {ratio}");
        assert!((0.8..1.8).contains(&areas[areas.len() / 2]), "{shape:?}");
    }
}

#[test]
fn cells_are_not_badly_sheared() {
    for board in boards() {
        for cell in board.cells() {
            let [a, b, c, d] = board.quads(cell, 1)[0].map(|(position, _)| position);
            let angle = (b - a + c - d).angle_between(d - a + c - b).to_degrees();
            assert!((45.0..135.0).contains(&angle), "{:?} {cell:?}: {angle}", board.shape);
        }
    }
}

#[test]
fn files_cross_ranks_is_the_normal_everywhere() {
    for board in boards() {
        for cell in board.cells() {
            for quad in board.quads(cell, 6) {
                let facing = area(quad).normalize();
                for (_, normal) in quad {
                    assert!(normal.is_normalized());
                    assert!(normal.dot(facing) > 0.95, "{:?} {cell:?}", board.shape);
                }
            }
        }
    }
}
