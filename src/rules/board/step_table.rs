//! Every step that a variant's pieces can take, from every cell, and rays of repeated steps.
//!
//! On a *regular* board, which is a plain box of cells, a step adds a constant to the cell's number, and
//! [`super::packed_coordinates`] tells whether it has left the board. A board with seams, missing cells or
//! projection is *irregular*. There the steps come from [`Board::step`] and are cached, and a ray on a
//! projected board goes from column to column.
//!
//! A *seam* is a joint at which two edges of the board are glued together, and the *rim* is every edge
//! that is not glued. On a *projected* board, pieces move as seen from above.

use std::collections::{HashMap, VecDeque};
use std::sync::OnceLock;

use super::AXIS_COUNT;
use super::packed_coordinates::{PackedCoordinates, PackedVector, dot_product};
use crate::rules::{Board, Cell, Vector};

/// The most step vectors that a variant's pieces may have together. This keeps the cached steps within
/// 6 MB on the largest board with seams.
pub(in crate::rules) const MAX_DIRECTIONS: usize = 1024;

/// Answers where a step or a ray leads, for all the step vectors of one variant.
#[derive(Debug)]
pub(in crate::rules) struct StepTable {
    board: Board,
    /// The step vectors, indexed by [`DirectionId`].
    vectors: Vec<Vector>,
    /// The index of each step vector in `vectors`.
    directions: HashMap<Vector, DirectionId>,
    /// Whether the board has seams, missing cells or projection, so that a step is no mere addition.
    is_irregular: bool,

    /// For a regular board: the coordinates of each cell.
    coordinates: Vec<PackedCoordinates>,
    /// For a regular board: what a step adds, indexed by [`DirectionId`].
    strides: Vec<Stride>,
    /// For a regular board: the number of cells along each axis.
    extents: PackedVector,
    /// For a regular board: what a step of one cell along each axis adds to the cell's number.
    axis_offsets: [i32; AXIS_COUNT],

    /// For an irregular board: where each step lands, indexed by cell and then by [`DirectionId`]. A
    /// cell's row is filled when it is first needed.
    landings_cache: Vec<OnceLock<Vec<Landings>>>,
}

/// An index into the variant's list of step vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DirectionId(pub u16);

impl DirectionId {
    /// Stands for the direction of a jump to a fixed target, which has no vector.
    pub(in crate::rules) const JUMP: DirectionId = DirectionId(u16::MAX);

    /// Returns the direction's number as an index into a list.
    pub(in crate::rules) fn index(self) -> usize {
        self.0.into()
    }
}

/// A cell on a ray, together with the direction of the ray there. A seam can change the direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RayStep {
    pub cell: Cell,
    pub direction: DirectionId,
}

/// Where one step lands. It has two landings at a fork (see [`Board::step`]), none at the rim, and
/// otherwise one. Unused entries are [`NOWHERE`].
type Landings = [RayStep; 2];

/// Stands for no landing, in less space than an `Option` would take.
const NOWHERE: RayStep = RayStep { cell: Cell(u16::MAX), direction: DirectionId(0) };

/// What one step in some direction adds on a regular board.
#[derive(Clone, Copy, Debug)]
struct Stride {
    /// What the step adds to the cell's coordinates.
    vector: PackedVector,
    /// What the step adds to the cell's number, with wrapping for a step to a lower number.
    cell_offset: u16,
}

impl StepTable {
    /// Creates the table for these step vectors. If a seam can turn one of `vectors` into another
    /// vector, `vectors` must hold that one too.
    pub(in crate::rules) fn new(board: &Board, vectors: Vec<Vector>) -> StepTable {
        let axis_offsets = axis_offsets(board);
        let mut directions = HashMap::with_capacity(vectors.len());
        let mut strides = Vec::with_capacity(vectors.len());
        for (index, &vector) in vectors.iter().enumerate() {
            directions.insert(vector, DirectionId(index as u16));
            let cell_offset = dot_product(vector, &axis_offsets) as u16;
            strides.push(Stride { vector: PackedVector::new(vector), cell_offset });
        }

        let coordinates =
            board.cells().map(|cell| PackedCoordinates::new(board.coordinates(cell).by_axis)).collect();
        let extents = PackedVector::new(board.size.map(u8::cast_signed));

        let is_irregular = board.has_seams() || board.has_missing_cells() || board.is_projected();
        let mut landings_cache = Vec::new();
        if is_irregular {
            landings_cache.resize_with(board.cell_count(), OnceLock::new);
        }

        StepTable {
            board: board.clone(),
            vectors,
            directions,
            is_irregular,
            coordinates,
            strides,
            extents,
            axis_offsets,
            landings_cache,
        }
    }

    /// Returns the direction of `vector`, which must be one of the table's vectors.
    pub(in crate::rules) fn direction(&self, vector: Vector) -> DirectionId {
        self.directions[&vector]
    }

    /// Returns the vector of one step in `direction`.
    pub(in crate::rules) fn vector(&self, direction: DirectionId) -> Vector {
        self.vectors[direction.index()]
    }

    /// Returns the up to two cells on which a step ends, as [`Board::step`] does. `vector` need not be
    /// one of the table's vectors.
    #[inline]
    pub(in crate::rules) fn step_ends(&self, from: Cell, vector: Vector) -> [Option<Cell>; 2] {
        if self.is_irregular {
            let ends = self.board.step(from, vector);
            return ends.map(|end| end.map(|(cell, _direction)| cell));
        }

        let end_coordinates = self.coordinates[from.index()].after_step(PackedVector::new(vector));
        if !end_coordinates.is_within(self.extents) {
            return [None, None];
        }
        let cell_offset = dot_product(vector, &self.axis_offsets) as u16;
        let end = Cell(from.0.wrapping_add(cell_offset));
        [Some(end), None]
    }

    /// Returns where one step onward from `from` lands: nowhere at the rim, in two places at a fork, and
    /// otherwise in one place.
    pub(in crate::rules) fn landings(&self, from: RayStep) -> impl Iterator<Item = RayStep> + use<> {
        let mut landings = [NOWHERE; 2];
        if self.is_irregular {
            landings = self.cached_landings(from);
        } else {
            let range = 1;
            self.follow_ray(from, range, |_previous, step, _distance| {
                landings[0] = step;
                // The ray need not go on.
                false
            });
        }
        landings.into_iter().filter(|&landing| landing != NOWHERE)
    }

    /// Returns where one step onward from `from` lands on an irregular board.
    #[inline]
    fn cached_landings(&self, from: RayStep) -> Landings {
        let row = self.landings_cache[from.cell.index()].get_or_init(|| self.find_landings(from.cell));
        row[from.direction.index()]
    }

    /// Works out where a step from the cell `from` lands, for every direction.
    fn find_landings(&self, from: Cell) -> Vec<Landings> {
        let to_landing = |end| match end {
            Some((cell, turned_vector)) => RayStep { cell, direction: self.direction(turned_vector) },
            None => NOWHERE,
        };
        self.vectors.iter().map(|&vector| self.board.step(from, vector).map(to_landing)).collect()
    }

    /// Follows the ray from `start` for up to `range` steps, the nearest cells first.
    ///
    /// For each cell that is reached, `visit` gets the previous step, the step onto the cell and its
    /// distance from the start. It returns whether the ray goes on beyond the cell.
    #[inline]
    pub(in crate::rules) fn follow_ray(
        &self,
        start: RayStep,
        range: u16,
        mut visit: impl FnMut(RayStep, RayStep, u16) -> bool,
    ) {
        if !self.is_irregular {
            self.follow_straight_ray(start, range, &mut visit);
        } else if self.board.is_projected() {
            self.follow_projected_ray(start, range, &mut visit);
        } else {
            self.follow_winding_ray(start, range, &mut visit);
        }
    }

    /// Follows a ray on a regular board, by adding the same stride again and again.
    #[inline(always)]
    fn follow_straight_ray(
        &self,
        start: RayStep,
        range: u16,
        visit: &mut impl FnMut(RayStep, RayStep, u16) -> bool,
    ) {
        let mut coordinates = self.coordinates[start.cell.index()];
        let stride = self.strides[start.direction.index()];

        let mut previous = start;
        for steps_taken in 0..range {
            coordinates = coordinates.after_step(stride.vector);
            if !coordinates.is_within(self.extents) {
                break;
            }

            let cell = Cell(previous.cell.0.wrapping_add(stride.cell_offset));
            let step = RayStep { cell, direction: start.direction };
            let goes_on = visit(previous, step, steps_taken + 1);
            if !goes_on {
                break;
            }
            previous = step;
        }
    }

    /// Follows a ray on a projected board. Each step reaches all the cells of a column, and any of them
    /// can stop the ray. A column without cells is crossed.
    fn follow_projected_ray(
        &self,
        start: RayStep,
        range: u16,
        visit: &mut dyn FnMut(RayStep, RayStep, u16) -> bool,
    ) {
        let vector = self.vector(start.direction);
        let mut previous = start;
        for distance in 1..=range {
            let Some(column) = self.board.column_at(start.cell, vector, distance) else {
                return;
            };

            // The whole column is reached, even if one of its cells stops the ray.
            let mut goes_on = true;
            for &cell in column {
                let step = RayStep { cell, direction: start.direction };
                goes_on &= visit(previous, step, distance);
            }
            if !goes_on {
                return;
            }

            // The lowest cell stands for the column that has been passed.
            if let Some(&lowest_cell) = column.first() {
                previous.cell = lowest_cell;
            }
        }
    }

    /// Follows a ray on a board with seams or missing cells, by breadth-first search.
    ///
    /// Seams can fork a ray, and can lead it round in a circle. So the ray ends where it comes back to
    /// its first cell, or to a cell that it has already passed in the same direction.
    fn follow_winding_ray(
        &self,
        start: RayStep,
        range: u16,
        visit: &mut dyn FnMut(RayStep, RayStep, u16) -> bool,
    ) {
        // Most rays are blocked at once, so neither collection allocates before a cell is passed. That is
        // also why the start does not go through the queue.
        let mut passed = PassedSteps::new(self.landings_cache.len(), self.vectors.len());
        let mut queue = VecDeque::new();

        let mut next_tip = Some(RayTip { step: start, distance: 0 });
        while let Some(tip) = next_tip {
            for step in self.cached_landings(tip.step) {
                if step == NOWHERE || step.cell == start.cell || passed.contains(step) {
                    continue;
                }

                let distance = tip.distance + 1;
                let goes_on = visit(tip.step, step, distance);
                if goes_on && distance < range {
                    passed.insert(step);
                    queue.push_back(RayTip { step, distance });
                }
            }
            next_tip = queue.pop_front();
        }
    }
}

/// Returns what a step of one cell along each axis adds to a cell's number: 1 for a file, the number of
/// files for a rank, and so on.
fn axis_offsets(board: &Board) -> [i32; AXIS_COUNT] {
    let mut offsets = [1; AXIS_COUNT];
    for axis in 1..AXIS_COUNT {
        offsets[axis] = offsets[axis - 1] * board.extent(axis - 1) as i32;
    }
    offsets
}

/// The end of one branch of a winding ray, from which the search has yet to go on.
#[derive(Clone, Copy)]
struct RayTip {
    step: RayStep,
    /// The number of steps from the start of the ray.
    distance: u16,
}

/// The steps that a winding ray has passed, with one bit for each pair of a cell and a direction.
struct PassedSteps {
    /// The bits, 64 to a word. Empty until the first step is inserted.
    words: Vec<u64>,
    cell_count: usize,
    direction_count: usize,
}

impl PassedSteps {
    /// Creates an empty set, without allocating.
    #[inline(always)]
    fn new(cell_count: usize, direction_count: usize) -> PassedSteps {
        PassedSteps { words: Vec::new(), cell_count, direction_count }
    }

    #[inline(always)]
    fn contains(&self, step: RayStep) -> bool {
        let bit = self.bit_index(step);
        match self.words.get(bit / 64) {
            Some(word) => word & (1 << (bit % 64)) != 0,
            None => false,
        }
    }

    #[inline(always)]
    fn insert(&mut self, step: RayStep) {
        let bit_count = self.cell_count * self.direction_count;
        self.words.resize(bit_count.div_ceil(64), 0);

        let bit = self.bit_index(step);
        self.words[bit / 64] |= 1 << (bit % 64);
    }

    /// Returns the number of the bit that stands for `step`.
    #[inline(always)]
    fn bit_index(&self, step: RayStep) -> usize {
        step.cell.index() * self.direction_count + step.direction.index()
    }
}
