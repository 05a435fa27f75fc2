//! Generates the texture that gives wood its grain and card its fibres.

use glam::Vec2;

use crate::rules::splitmix64;

/// The width and height of the texture, in pixels. The texture repeats, which a software renderer does
/// fastest at a power of two.
pub(crate) const GRAIN_SIZE: u32 = 512;

/// Returns the texture as RGBA bytes. Red is the grain of wood, which runs along x, and green is the fibres
/// of card. Both vary round 128, and the shader uses them to lighten or darken a surface.
pub(crate) fn grain_texture() -> Vec<u8> {
    let noises = GrainNoises::new();
    let mut bytes = Vec::new();
    for row in 0..GRAIN_SIZE {
        for column in 0..GRAIN_SIZE {
            let place = Vec2::new(column as f32, row as f32) / GRAIN_SIZE as f32;
            bytes.extend(noises.pixel(place));
        }
    }
    bytes
}

/// The layers of noise that are added up to make the texture.
struct GrainNoises {
    /// Large, soft patches.
    patches: ValueNoise,
    /// The long streaks of the wood's growth rings.
    streaks: ValueNoise,
    /// The short, fine lines of the wood's pores.
    pores: ValueNoise,
    /// The fine speckle of card.
    fibres: ValueNoise,
}

impl GrainNoises {
    fn new() -> GrainNoises {
        // The arguments are each grid's columns and rows. Few columns and many rows give streaks along x.
        GrainNoises {
            patches: ValueNoise::new(3, 5),
            streaks: ValueNoise::new(2, 41),
            pores: ValueNoise::new(14, 150),
            fibres: ValueNoise::new(150, 150),
        }
    }

    /// Returns the RGBA bytes at a place whose coordinates run from 0 to 1.
    fn pixel(&self, place: Vec2) -> [u8; 4] {
        /// How far the patches push the grain sideways, so that its lines are wavy.
        const WAVINESS: f32 = 0.035;

        let patch = self.patches.sample(place);
        let wavy_place = place + Vec2::Y * WAVINESS * patch;

        // The weights of each sum add up to 1, so both stay between -1 and 1.
        let wood =
            0.5 * self.streaks.sample(wavy_place) + 0.35 * self.pores.sample(wavy_place) + 0.15 * patch;
        let card = 0.7 * self.fibres.sample(place) + 0.3 * patch;
        [wood, card, 0.0, 1.0].map(|value| (128.0 + 127.0 * value) as u8)
    }
}

/// Value noise: a repeating grid of random values from -1 to 1, with smooth interpolation between them.
struct ValueNoise {
    columns: u32,
    rows: u32,
    /// The values at the grid's points, row by row.
    values: Vec<f32>,
}

impl ValueNoise {
    fn new(columns: u32, rows: u32) -> ValueNoise {
        // Grids of different widths start at different seeds, so that they do not share their values.
        let first_seed = columns * 100_003;
        let values = (0..columns * rows).map(|index| random_value(first_seed + index)).collect();
        ValueNoise { columns, rows, values }
    }

    /// Returns the noise at a place. The pattern repeats whenever a coordinate grows by 1.
    fn sample(&self, place: Vec2) -> f32 {
        // Adding one period keeps a slightly negative coordinate in range.
        let x = (place.x + 1.0) * self.columns as f32;
        let y = (place.y + 1.0) * self.rows as f32;
        let column = x as u32;
        let row = y as u32;
        let share_across = smoothstep(x - column as f32);
        let share_down = smoothstep(y - row as f32);

        let upper = lerp(self.value(column, row), self.value(column + 1, row), share_across);
        let lower = lerp(self.value(column, row + 1), self.value(column + 1, row + 1), share_across);
        lerp(upper, lower, share_down)
    }

    /// Returns the value at a point of the grid, which wraps round at its edges.
    fn value(&self, column: u32, row: u32) -> f32 {
        let index = (row % self.rows) * self.columns + column % self.columns;
        self.values[index as usize]
    }
}

/// Returns a number from -1 to 1 that looks random, and is always the same for the same seed.
fn random_value(seed: u32) -> f32 {
    let sixteen_bits = splitmix64(u64::from(seed)) >> 48;
    sixteen_bits as f32 / 32768.0 - 1.0
}

fn smoothstep(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: usize = GRAIN_SIZE as usize;

    /// Returns how much each line of pixels differs from the next one. The last is compared with the first.
    ///
    /// `pixel` takes the number of a line and a position along it.
    fn differences_between_lines(pixel: impl Fn(usize, usize) -> u8) -> Vec<u32> {
        let difference_to_next = |line: usize| {
            let next = (line + 1) % SIZE;
            (0..SIZE).map(|position| u32::from(pixel(line, position).abs_diff(pixel(next, position)))).sum()
        };
        (0..SIZE).map(difference_to_next).collect()
    }

    #[test]
    fn the_grain_has_no_seam_and_runs_along_x() {
        let bytes = grain_texture();
        // The wood's grain is in the first of a pixel's four bytes.
        let wood = |x: usize, y: usize| bytes[4 * (y * SIZE + x)];
        let along_x = differences_between_lines(wood);
        let along_y = differences_between_lines(|y, x| wood(x, y));

        for differences in [&along_x, &along_y] {
            let (across_edge, inside) = differences.split_last().unwrap();
            assert!(across_edge <= inside.iter().max().unwrap());
        }
        // The grain changes more than three times as much across its lines as along them.
        assert!(3 * along_x.iter().sum::<u32>() < along_y.iter().sum::<u32>());
    }
}
