//! A description of the window in a text file, for the tests and scripts that drive it from outside.
//!
//! If the environment variable `RAUMSCHACH_REPORT` names a file, that file is written anew after every frame.
//! A script can thus wait for a state, and knows where to click. Each line is one fact: its name, a tab, and
//! its value. A place is given as x and y in the window's physical pixels. For example:
//!
//! ```text
//! screen<TAB>Play
//! selected<TAB>Bc2
//! cell Cc2<TAB>912 604
//! button Hint<TAB>1710 988
//! ```

use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::app::board::{BoardState, CurrentLayout, PointerState, ProjectedBoard};
use crate::app::dialog::Dialog;
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::online::Online;
use crate::app::persistence::FileQueue;
use crate::app::platform::{Redraw, Viewport, redraw};
use crate::app::schedule::Screen;
use crate::app::screens::play::MoveList;
use crate::app::widgets::WidgetNames;
use crate::layout::Location;
use crate::notation::describe_state;

/// The most moves that the report lists, counted from the start of the game.
const MAX_LISTED_MOVES: usize = 200;

/// Starts reporting, if `RAUMSCHACH_REPORT` is set.
pub(crate) fn plugin(app: &mut App) {
    let Some(path) = std::env::var_os("RAUMSCHACH_REPORT") else {
        return;
    };
    app.insert_resource(Report { path: path.into(), frames: 0, button_releases: 0 });
    app.add_systems(Last, write_report.after(redraw::end_frame));
}

/// The report's file, and the counters that run on from frame to frame.
#[derive(Resource)]
struct Report {
    path: PathBuf,
    /// How many frames have been reported.
    frames: u64,
    /// How often a mouse button has been released, so that a script can tell when its click has arrived.
    button_releases: usize,
}

/// Describes the frame that has just ended, and writes the description to the report's file.
fn write_report(
    mut report: ResMut<Report>,
    mouse_buttons: Res<ButtonInput<MouseButton>>,
    mut state: ReportedState,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    report.frames += 1;
    report.button_releases += mouse_buttons.get_just_released().count();

    let mut facts = Facts { text: String::new(), scale_factor: window.scale_factor() };
    facts.add("frames", report.frames);
    facts.add("releases", report.button_releases);
    state.describe_interface(&mut facts);
    state.describe_board(&mut facts);
    state.describe_notices(&mut facts);
    state.describe_game_by_link(&mut facts);
    state.describe_moves(&mut facts);
    state.locate_cells(&mut facts);
    state.locate_buttons(&mut facts);

    // A failure is ignored, since the next frame writes the file again.
    let _ = replace_file(&report.path, &facts.text);
}

/// Writes a draft and renames it to `path`, so that a reader never sees half a report.
fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    let draft = path.with_added_extension("draft");
    std::fs::write(&draft, text)?;
    std::fs::rename(&draft, path)
}

/// The text of a report, as it is being put together.
struct Facts {
    text: String,
    /// The window's physical pixels for each logical pixel.
    scale_factor: f32,
}

impl Facts {
    /// Adds the line for one fact.
    fn add(&mut self, name: &str, value: impl ToString) {
        let value_on_one_line = value.to_string().replace('\n', " ");
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.text, "{name}\t{value_on_one_line}");
    }

    /// Adds the line for a place in the window, which is given in logical pixels.
    fn add_place(&mut self, name: &str, place: Vec2) {
        let pixel = (place * self.scale_factor).round();
        self.add(name, format!("{} {}", pixel.x, pixel.y));
    }
}

/// Everything in the app that the report describes.
#[derive(SystemParam)]
struct ReportedState<'w> {
    current: Res<'w, CurrentGame>,
    move_list: ResMut<'w, MoveList>,
    board_state: Res<'w, BoardState>,
    screen: Res<'w, State<Screen>>,
    current_layout: Res<'w, CurrentLayout>,
    projected: Res<'w, ProjectedBoard>,
    pointer: Res<'w, PointerState>,
    viewport: Res<'w, Viewport>,
    redraw: Res<'w, Redraw>,
    dialog: Res<'w, Dialog>,
    notices: Res<'w, Notices>,
    file_queue: Res<'w, FileQueue>,
    online: Res<'w, Online>,
}

impl ReportedState<'_> {
    /// Reports what the window shows, and whether it has come to rest.
    fn describe_interface(&self, facts: &mut Facts) {
        let is_typing = self.viewport.egui_context.as_ref().is_some_and(|ctx| ctx.text_edit_focused());
        let is_settled =
            self.redraw.is_settled() && !self.file_queue.is_busy() && !self.online.is_beginning();

        facts.add("typing", is_typing);
        facts.add("settled", is_settled);
        facts.add("screen", format!("{:?}", self.screen.get()));
        facts.add("dialog", self.dialog.is_open());
    }

    /// Reports the visible board, how the current game stands, and the selected and the hovered location.
    fn describe_board(&self, facts: &mut Facts) {
        let selected = self.board_state.selected.map(|location| self.location_name(location));
        let hovered = self.pointer.hover().map(|location| self.location_name(location));

        facts.add("variant", self.board_state.variant.id());
        facts.add("curved", self.current_layout.layout.is_curved());
        facts.add("state", describe_state(self.current.game()));
        facts.add("live", self.current.is_live());
        facts.add("selected", selected.unwrap_or_default());
        facts.add("hover", hovered.unwrap_or_default());
    }

    /// Reports the texts of all notices, on one line.
    fn describe_notices(&self, facts: &mut Facts) {
        let texts: Vec<&str> = self.notices.texts().collect();
        facts.add("notices", texts.join(" | "));
    }

    /// Reports the connection, the player's sides and the links to pass on, if the game is played by link.
    fn describe_game_by_link(&self, facts: &mut Facts) {
        let Some(remote) = &self.current.remote else {
            return;
        };
        let sides: Vec<&str> = remote.sides.iter().map(|side| side.name()).collect();
        facts.add("connection", format!("{:?}", remote.connection));
        facts.add("sides", sides.join(" "));
        facts.add("own turn", remote.is_own_turn());
        facts.add("game number", self.current.session.game_number());

        for link in self.online.shared_links(self.current.game().variant()) {
            facts.add(&format!("link {}", link.side.map_or("Watch", |side| side.name())), link.text);
        }
    }

    /// Reports the moves of the current line as the move list labels them, if the Play screen is visible.
    fn describe_moves(&mut self, facts: &mut Facts) {
        if *self.screen.get() != Screen::Play {
            return;
        }
        let game = self.current.game();
        let nodes = game.current_line().into_iter().take(MAX_LISTED_MOVES);
        let labels: Vec<_> = nodes.map(|node| self.move_list.label(game, node)).collect();
        facts.add("moves", labels.join(", "));
    }

    /// Reports where each tile is: each cell, each place in a reserve, and each ghost cell (a dim copy of a
    /// cell, drawn beyond a seam at which two edges of the board are glued together).
    fn locate_cells(&self, facts: &mut Facts) {
        let tiles = &self.current_layout.layout.tiles;
        for (tile, projected_tile) in tiles.iter().zip(&self.projected.tiles) {
            let kind = if tile.is_ghost { "ghost" } else { "cell" };
            let name = self.location_name(tile.location);
            facts.add_place(&format!("{kind} {name}"), projected_tile.centre);
        }
    }

    /// Reports where each named widget is.
    fn locate_buttons(&self, facts: &mut Facts) {
        let Some(ctx) = &self.viewport.egui_context else {
            return;
        };
        for (name, centre) in WidgetNames::take(ctx) {
            let in_logical_pixels = Vec2::new(centre.x, centre.y) * ctx.zoom_factor();
            facts.add_place(&format!("button {name}"), in_logical_pixels);
        }
    }

    /// Returns a cell's name, such as `Cc3`, or the owner and the piece letter of a place in a reserve.
    fn location_name(&self, location: Location) -> String {
        let variant = &self.board_state.variant;
        match location {
            Location::Cell(cell) => variant.board.machine_name(cell),
            Location::Reserve(owner, kind) => format!("{} {}", owner.name(), variant.piece(kind).letter),
        }
    }
}
