//! If `RAUMSCHACH_REPORT` names a file, the window describes itself there after every frame, so
//! that a test or a script can wait for a state and knows where to click.

use std::fmt::Write;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::app::board::{BoardState, CurrentLayout, PointerState, ProjectedBoard};
use crate::app::dialog::Dialog;
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::persistence::FileQueue;
use crate::app::platform::{Redraw, Viewport, redraw};
use crate::app::schedule::Screen;
use crate::app::screens::play::MoveList;
use crate::app::widgets::WidgetNames;
use crate::layout::Location;
use crate::notation::describe_state;

pub(crate) fn plugin(app: &mut App) {
    if let Some(path) = std::env::var_os("RAUMSCHACH_REPORT") {
        app.insert_resource(Report { path: path.into(), frames: 0, releases: 0 })
            .add_systems(Last, write.after(redraw::end_frame));
    }
}

#[derive(Resource)]
struct Report {
    path: PathBuf,
    frames: u64,
    /// Of mouse buttons, so that a script can tell when its click has arrived.
    releases: usize,
}

fn location_name(board_state: &BoardState, location: Location) -> String {
    match location {
        Location::Cell(cell) => board_state.variant.board.machine_name(cell),
        Location::Reserve(owner, kind) => {
            format!("{} {}", owner.name(), board_state.variant.piece(kind).letter)
        }
    }
}

/// One line for each fact: its name, a tab, and its value. Places are in the window's pixels.
fn write(
    (mut report, buttons): (ResMut<Report>, Res<ButtonInput<MouseButton>>),
    (current, mut move_list, board_state, screen): (
        Res<CurrentGame>,
        ResMut<MoveList>,
        Res<BoardState>,
        Res<State<Screen>>,
    ),
    (current_layout, projected, pointer, viewport): (
        Res<CurrentLayout>,
        Res<ProjectedBoard>,
        Res<PointerState>,
        Res<Viewport>,
    ),
    (redraw, dialog, notices, files): (Res<Redraw>, Res<Dialog>, Res<Notices>, Res<FileQueue>),
    window: Single<&Window, With<PrimaryWindow>>,
) {
    report.frames += 1;
    report.releases += buttons.get_just_released().count();
    let game = current.game();
    let mut text = String::new();
    let mut fact = |name: &str, value: &str| _ = writeln!(text, "{name}\t{}", value.replace('\n', " "));
    let name = |location: Option<Location>| {
        location.map(|location| location_name(&board_state, location)).unwrap_or_default()
    };
    fact("frames", &report.frames.to_string());
    fact("releases", &report.releases.to_string());
    fact("typing", &viewport.panels.as_ref().is_some_and(|ctx| ctx.text_edit_focused()).to_string());
    fact("settled", &(redraw.is_settled() && !files.is_busy()).to_string());
    fact("screen", &format!("{:?}", *screen.get()));
    fact("dialog", &dialog.is_open().to_string());
    fact("variant", board_state.variant.id());
    fact("curved", &current_layout.layout.is_curved().to_string());
    fact("state", &describe_state(game));
    fact("live", &current.is_live().to_string());
    fact("selected", &name(board_state.selected));
    fact("hover", &name(pointer.hover()));
    fact("notices", &notices.0.iter().map(|notice| &*notice.text).collect::<Vec<_>>().join(" | "));
    if *screen.get() == Screen::Play {
        fact(
            "moves",
            &game
                .line()
                .into_iter()
                .take(200)
                .map(|node| move_list.label(game, node))
                .collect::<Vec<_>>()
                .join(", "),
        );
    }
    let mut place = |name: String, at: Vec2| {
        let at = (at * window.scale_factor()).round();
        fact(&name, &format!("{} {}", at.x, at.y));
    };
    for (tile, seen) in current_layout.layout.tiles.iter().zip(&projected.tiles) {
        place(
            format!(
                "{} {}",
                if tile.ghost { "ghost" } else { "cell" },
                location_name(&board_state, tile.location)
            ),
            seen.centre,
        );
    }
    if let Some(ctx) = &viewport.panels {
        for (name, at) in WidgetNames::take(ctx) {
            place(format!("button {name}"), Vec2::new(at.x, at.y) * ctx.zoom_factor());
        }
    }
    let draft = report.path.with_added_extension("draft");
    let _ = std::fs::write(&draft, text).and_then(|()| std::fs::rename(&draft, &report.path));
}
