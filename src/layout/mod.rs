//! Says where the cells of a board are in space.
//!
//! A [`Layout`] gives each cell one or more poses. Drawing, picking and animation know nothing else of the
//! board's form. An [`Arrangement`] holds the settings from which the poses are worked out.
//!
//! # Terms
//!
//! - A **tile** is one drawn square: a cell, a ghost of a cell, or a place in a tray.
//! - A **plate** is a group of tiles that moves as one: a level, a player's third of a three-player board,
//!   or a **tray**, which holds a player's reserve of pieces to drop.
//! - A **pose** says where a tile is, which way it faces, and how large a piece on it is.
//! - A **seam** is a line along which two edges of the board are glued together, so that pieces cross it.
//!   A flat picture has to cut some seams open.
//! - A **ghost** is a dim copy of a cell, drawn beyond a cut seam to show where a step across it leads.
//! - The **spread** says how far the plates are apart. It runs from 0 to 3 through the stops of
//!   [`Spread`]: cube, stack, staircase and side by side.
//! - A **flight** is one run of steps in the staircase of a large board, which has several above each other.
//! - A **sheet** is a board without levels. It is made of one to three flat **patches**, each a plate.
//! - A **satellite** is a small plate that stands on a post over a larger one, its **base**.
//!
//! # Axes
//!
//! Lengths are in cells. In space, as White sees a flat board:
//!
//! - x points to the right, towards the higher files;
//! - y points up, towards the higher levels;
//! - z points towards White, so the ranks rise towards -z.
//!
//! *Tile coordinates* name a point within a tile. They run from -0.5 to 0.5, x towards the higher files and
//! y towards the higher ranks. On the screen, x points right and y down.
//!
//! # Files
//!
//! | Job | Files |
//! | --- | --- |
//! | The layout and its settings | `board_layout`, `arrangement`, `spread` |
//! | Its parts | `location`, `tile`, `plate`, `pose`, `border` |
//! | Boards with levels | `stack`, `level_spacing`, `flights`, `offset_plates`, `satellites`, `rows` |
//! | Boards without levels | `sheet`, `seams`, `surface` |
//! | What lies round the board | `trays`, `table`, `captured`, `badges`, `coordinates` |
//! | The paths of moves | `routes` |
//! | The camera | `projection`, `seats`, `hull`, `fitting` |

mod arrangement;
mod badges;
mod board_layout;
mod border;
mod captured;
mod coordinates;
mod fitting;
mod flights;
mod hull;
mod level_spacing;
mod location;
mod offset_plates;
mod plate;
mod pose;
mod projection;
mod routes;
mod rows;
mod satellites;
mod seams;
mod seats;
mod sheet;
mod spread;
mod stack;
mod surface;
mod table;
mod tile;
mod trays;

pub(crate) use arrangement::Arrangement;
pub(crate) use board_layout::Layout;
pub(crate) use border::{Beyond, Border, SEAM_WIDTH};
pub(crate) use fitting::fit_between;
pub(crate) use flights::flight_length;
pub(crate) use location::Location;
pub(crate) use plate::{FRAME, Plate, PlateState, panels, plate_count, plate_of};
pub(crate) use pose::{KING_HEIGHT, Pose};
pub(crate) use projection::{Orbit, ViewProjection};
pub(crate) use routes::{Waypoint, is_leap, is_spelt_out_leap, route_of_arrow};
pub(crate) use rows::{is_large, level_scales};
pub(crate) use satellites::bases;
pub(crate) use sheet::is_sheet;
pub(crate) use spread::Spread;
pub(crate) use tile::{Point, Tile, grid};
pub(crate) use trays::tray_count;
