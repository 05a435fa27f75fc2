//! Baked textures: the grain of wood, and the fibres of card.

use glam::{UVec2, Vec2};

use crate::rules::mix;

/// In pixels. The picture tiles, which a software renderer does fastest at a power of two.
pub(crate) const GRAIN_SIZE: u32 = 512;

/// Value noise from -1 to 1, which repeats after `period` lattice points along each axis.
struct ValueNoise {
    period: UVec2,
    values: Vec<f32>,
}

impl ValueNoise {
    fn new(columns: u32, rows: u32) -> ValueNoise {
        let value = |index: u32| (mix(u64::from(index + columns * 100_003)) >> 48) as f32 / 32768.0 - 1.0;
        ValueNoise { period: UVec2::new(columns, rows), values: (0..columns * rows).map(value).collect() }
    }

    /// One tile runs from 0 to 1.
    fn at(&self, place: Vec2) -> f32 {
        let UVec2 { x: columns, y: rows } = self.period;
        let (x, y) = ((place.x + 1.0) * columns as f32, (place.y + 1.0) * rows as f32);
        let ease = |share: f32| share * share * (3.0 - 2.0 * share);
        let (column, row) = (x as u32, y as u32);
        let (across, down) = (ease(x - column as f32), ease(y - row as f32));
        let line = |row: u32| {
            let value = |column: u32| self.values[(row % rows * columns + column % columns) as usize];
            value(column) + (value(column + 1) - value(column)) * across
        };
        let near = line(row);
        near + (line(row + 1) - near) * down
    }
}

/// RGBA, with values about 128: red is wood whose grain runs along x, and green is card.
pub(crate) fn grain() -> Vec<u8> {
    let [sway, bands, pores, fibres] =
        [(3, 5), (2, 41), (14, 150), (150, 150)].map(|(columns, rows)| ValueNoise::new(columns, rows));
    let pixel = |index: u32| {
        let place = Vec2::new((index % GRAIN_SIZE) as f32, (index / GRAIN_SIZE) as f32) / GRAIN_SIZE as f32;
        let slow = sway.at(place);
        let swayed = place + Vec2::Y * 0.035 * slow;
        let wood = 0.5 * bands.at(swayed) + 0.35 * pores.at(swayed) + 0.15 * slow;
        [wood, 0.7 * fibres.at(place) + 0.3 * slow, 0.0, 1.0].map(|value| (128.0 + 127.0 * value) as u8)
    };
    (0..GRAIN_SIZE * GRAIN_SIZE).flat_map(pixel).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grain_has_no_seam_and_runs_along_x() {
        let (pixels, size) = (grain(), GRAIN_SIZE as usize);
        let wood = |x: usize, y: usize| pixels[4 * (y % size * size + x % size)];
        let step = |from: usize, along_x: bool| -> u32 {
            let pair = |i| {
                if along_x { (wood(from, i), wood(from + 1, i)) } else { (wood(i, from), wood(i, from + 1)) }
            };
            (0..size).map(pair).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
        };
        for along_x in [true, false] {
            assert!(Some(step(size - 1, along_x)) <= (0..size - 1).map(|from| step(from, along_x)).max());
        }
        let total = |along_x| (0..size).map(|from| step(from, along_x)).sum::<u32>();
        assert!(3 * total(true) < total(false));
    }
}
