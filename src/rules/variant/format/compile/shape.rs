//! Reading `shape`: the curved surface on which a board of three patches is shown.
//!
//! A shape does not change the rules. It is only accepted if the cells that touch on the surface are exactly
//! those that the file's seams glue together.
//!
//! A *patch* is one player's flat grid of cells. A *seam* glues two edges of patches together, and a *rim* is
//! an edge that is glued to nothing.

use crate::rules::variant::format::{FieldReader, Node};
use crate::rules::{Board, Cell, Side, SurfaceShape};

/// The number of patches that every shape is made of.
const PATCH_COUNT: usize = 3;

/// Reads a shape such as `(form: Pretzel, twisted: true)`. Returns `None` if there is none, or it does not
/// fit.
pub(super) fn read_shape(reader: &mut FieldReader, rules: &Node, board: &Board) -> Option<SurfaceShape> {
    let table = rules.get("shape")?;
    reader.check_keys(table, &["form", "twisted", "slit"]);

    let twisted = reader.read_flag(table.get("twisted"));
    let slit = reader.read_flag(table.get("slit"));
    let shapes_by_form = [
        ("Dome", SurfaceShape::Dome),
        ("Hub", SurfaceShape::Hub),
        ("Pretzel", SurfaceShape::Pretzel { twisted, slit }),
    ];
    let form = reader.require(table, "form");
    let shape = reader.read_word(form, &shapes_by_form)?;

    if let Err(reason) = check_board_fits(shape, board) {
        reader.report(&table.location, reason);
        return None;
    }
    Some(shape)
}

/// Checks that the board has the patches and the seams that a shape needs. If not, returns a reason for the
/// user.
fn check_board_fits(shape: SurfaceShape, board: &Board) -> Result<(), String> {
    if board.patches() != PATCH_COUNT || board.files() % 2 == 1 || board.ranks() < 2 {
        let reason = "a shape needs three patches, each with an even number of files and two ranks or more";
        return Err(reason.into());
    }

    for cell in board.cells() {
        for side in Side::ALL {
            let is_outer_side = board.cell_at_offset(cell, side.outward()).is_none();
            if is_outer_side {
                check_outer_side(shape, board, cell, side)?;
            }
        }
    }
    Ok(())
}

/// Checks that an outer side of a cell is glued to the cell that the shape puts there, or to none at a rim.
fn check_outer_side(shape: SurfaceShape, board: &Board, cell: Cell, side: Side) -> Result<(), String> {
    let glued_neighbour = board.crossing(cell, side).map(|crossing| crossing.to);
    let needed_neighbour = neighbour_on_shape(shape, board, cell, side);
    if glued_neighbour == needed_neighbour {
        return Ok(());
    }

    let neighbour = match needed_neighbour {
        Some(neighbour) => board.machine_name(neighbour),
        None => "nothing".into(),
    };
    let side = format!("{side:?}").to_lowercase();
    let cell = board.machine_name(cell);
    Err(format!("the seams do not fit this shape, which has {neighbour} beyond the {side} side of {cell}"))
}

/// Returns the cell that a shape puts against an outer side of `cell`, or `None` if that side is a rim.
///
/// The neighbour is always on the same rank and on the mirrored file, so only its patch depends on the shape.
fn neighbour_on_shape(shape: SurfaceShape, board: &Board, cell: Cell, side: Side) -> Option<Cell> {
    let place = board.coordinates(cell);

    // Where three patches meet, the right half of each joins the next patch, and the left half the one after
    // that. A twist exchanges the halves.
    let is_in_left_half = place.file() * 2 < board.files();
    // A join is the number of patches to count forward from the cell's own.
    let plain_join = if is_in_left_half { 2 } else { 1 };
    let twisted_join = if is_in_left_half { 1 } else { 2 };

    let patches_ahead = match (side, shape) {
        (Side::Top, _) => plain_join,
        (Side::Bottom, SurfaceShape::Pretzel { twisted: false, .. }) => plain_join,
        (Side::Bottom, SurfaceShape::Pretzel { twisted: true, .. }) => twisted_join,
        // The patch is rolled into a tube, so its left side meets its own right side.
        (Side::Left | Side::Right, SurfaceShape::Hub | SurfaceShape::Pretzel { slit: false, .. }) => 0,
        _ => return None,
    };

    let patch = (usize::from(place.patch) + patches_ahead) % PATCH_COUNT;
    let mirrored_file = board.files() - 1 - place.file();
    board.cell_at(patch, [mirrored_file as i32, place.rank() as i32, 0, 0])
}
