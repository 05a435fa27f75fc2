//! The position editor's side panel: the tools, the player to move, the reserves, and a footer
//! that starts the game or says why the position cannot be played.

use bevy::prelude::{DetectChangesMut, MessageWriter, ResMut};
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::state::{Editor, Tool};
use crate::app::controls::Control;
use crate::app::requests::FileRequest;
use crate::app::schedule::Screen;
use crate::app::widgets::{
    Docking, Icon, Textures, ThemeColours, bind_to_control, blank_button, button, checkbox, footer, heading,
    icon_button, named, note, primary_button, right_to_left_row, section_heading, segmented_choice,
    vertical_scroll_area,
};
use crate::layout::Location;
use crate::models::{PieceModel, SymbolColours};
use crate::rules::{Game, Kind, Piece, Player, Position, Setup};
use crate::text::capitalised;

/// The most reasons that the footer lists for an unplayable position, so that it stays small.
const MAX_FAULTS_SHOWN: usize = 4;

/// The most characters in the name of a new variant.
const MAX_NAME_LENGTH: usize = 60;

/// The instructions at the top of the panel.
const PIECE_HELP: &str = "Choose a piece and click where it goes. \
    To remove one, drag it off the board, right-click it or press Delete.";

/// The instructions below the platform tools.
const PLATFORM_HELP: &str = "With Move, click an empty cell of one to move it with its pieces. \
    To add or remove one, choose its owner and click its place.";

/// Draws the editor's side panel.
pub(super) fn show_panel(
    mut docking: ResMut<Docking>,
    mut textures: ResMut<Textures>,
    mut editor: ResMut<Editor>,
    mut controls: MessageWriter<Control>,
    mut requests: MessageWriter<FileRequest>,
) {
    // The widgets borrow the editor mutably in every frame, which Bevy would count as a change. So
    // change detection is bypassed, and a real change is found by comparison afterwards.
    let tool_before = editor.tool;
    let setup_before = editor.setup.clone();

    docking.dock_side_panel(|ui| {
        let editor = editor.bypass_change_detection();
        show_title(ui, editor);
        footer(ui, "verdict", |ui| show_footer(ui, editor, &mut controls, &mut requests));
        vertical_scroll_area(ui, "editor", |ui| show_tools(ui, editor, &mut textures));
    });

    if editor.tool != tool_before || editor.setup != setup_before {
        editor.set_changed();
    }
}

/// Draws the heading and, for a new variant, the text box for its name.
fn show_title(ui: &mut Ui, editor: &mut Editor) {
    let Some(name) = &mut editor.new_variant_name else {
        heading(ui, "Set up a position");
        return;
    };

    heading(ui, "Set up your own armies");
    let name_box = egui::TextEdit::singleline(name)
        .hint_text("Its name")
        .char_limit(MAX_NAME_LENGTH)
        .margin(vec2(8.0, 6.0))
        .desired_width(f32::INFINITY);
    named(ui.add(name_box), "Variant's name");
}

/// Draws the reasons why the position cannot be played, if any, and the Undo, Cancel and play buttons.
fn show_footer(
    ui: &mut Ui,
    editor: &Editor,
    controls: &mut MessageWriter<Control>,
    requests: &mut MessageWriter<FileRequest>,
) {
    let request = play_request(editor);
    if let Err(faults) = &request {
        let colours = ThemeColours::of(ui.ctx());
        for fault in faults.iter().take(MAX_FAULTS_SHOWN) {
            let sentence = capitalised(fault) + ".";
            ui.label(RichText::new(sentence).color(colours.caution));
        }
    }

    let play_label = if editor.new_variant_name.is_some() { "Save and play" } else { "Play from here" };
    right_to_left_row(ui, |ui| {
        let play_button = ui.add_enabled_ui(request.is_ok(), |ui| primary_button(ui, play_label)).inner;
        if play_button.clicked()
            && let Ok(request) = request
        {
            requests.write(request);
        }
        if button(ui, "Cancel").clicked() {
            controls.write(Control::Show(Screen::Play));
        }
        bind_to_control(button(ui, "Undo"), Control::Undo, controls);
    });
}

/// Returns the request that starts a game from the edited position, or the reasons why none can start.
fn play_request(editor: &Editor) -> Result<FileRequest, Vec<String>> {
    if let Some(name) = &editor.new_variant_name {
        return editor.new_variant_request(name);
    }
    let game = Game::new(editor.position()?);
    Ok(FileRequest::PlayFrom(Box::new(game)))
}

/// Draws the scrolling middle of the panel, with everything that changes the setup.
fn show_tools(ui: &mut Ui, editor: &mut Editor, textures: &mut Textures) {
    note(ui, PIECE_HELP);
    segmented_choice(ui, &mut editor.tool, &[(Tool::Move, "Move"), (Tool::Remove, "Remove")]);
    for &owner in editor.variant.players() {
        show_piece_palette(ui, editor, owner, textures);
    }
    if editor.variant.has_platforms() {
        show_platform_tools(ui, editor);
    }
    show_reset_buttons(ui, editor);

    // In a new variant the usual player starts and no piece has moved, so there is nothing to choose.
    if editor.new_variant_name.is_none() {
        show_turn_choice(ui, editor);
        show_first_move_rights(ui, editor);
    }

    if editor.variant.has_reserves() {
        for &owner in editor.variant.players() {
            show_reserve(ui, editor, owner);
        }
    }
}

/// Draws a button for each kind of piece of one player. A click chooses that piece for placing, and
/// a second click goes back to the Move tool.
fn show_piece_palette(ui: &mut Ui, editor: &mut Editor, owner: Player, textures: &mut Textures) {
    let variant = &editor.variant;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
        for kind in variant.kinds() {
            let tool = Tool::Place(Piece::new(owner, kind));
            let is_selected = editor.tool == tool;

            let (response, _) = blank_button(ui, vec2(37.0, 38.0), is_selected);
            let model = PieceModel::for_kind(variant, kind);
            let colours = SymbolColours::army(variant, owner);
            let emblem_size = 31.0;
            textures.paint_emblem(ui.painter(), model, colours, response.rect.center(), emblem_size);

            let name = format!("{} {}", variant.player_name(owner), variant.piece(kind).name);
            if named(response, &name).on_hover_text(&name).clicked() {
                editor.tool = if is_selected { Tool::Move } else { tool };
            }
        }
    });
}

/// Draws a tool for each player that adds and removes that player's movable platforms.
fn show_platform_tools(ui: &mut Ui, editor: &mut Editor) {
    let variant = &editor.variant;
    section_heading(ui, &capitalised(variant.platform_name()));

    let owners = variant.players();
    let labels: Vec<String> =
        owners.iter().map(|&owner| format!("{}'s", variant.player_name(owner))).collect();
    let mut options = Vec::new();
    for (&owner, label) in owners.iter().zip(&labels) {
        options.push((Tool::Platform(owner), label.as_str()));
    }
    segmented_choice(ui, &mut editor.tool, &options);

    note(ui, PLATFORM_HELP);
}

/// Draws the buttons that empty the board and that bring back the starting position.
fn show_reset_buttons(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| {
        if button(ui, "Clear the board").clicked() {
            let Setup { turn, platforms, .. } = editor.setup;
            editor.setup = Setup { turn, platforms, ..Setup::default() };
        }
        if button(ui, "Starting position").clicked() {
            editor.setup = Position::start(&editor.variant).to_setup();
        }
    });
}

/// Draws the choice of the player to move.
fn show_turn_choice(ui: &mut Ui, editor: &mut Editor) {
    section_heading(ui, "To move");

    let variant = &editor.variant;
    let options: Vec<_> =
        variant.turn_order.iter().map(|&player| (player, variant.player_name(player))).collect();
    let mut turn = editor.setup.turn;
    let has_changed = segmented_choice(ui, &mut turn, &options);
    if has_changed {
        editor.set_turn(turn);
    }
}

/// Draws the checkbox that gives or takes first-move rights, such as castling, for all pieces on
/// their starting cells. It is left out if no piece on the board could have such a right.
fn show_first_move_rights(ui: &mut Ui, editor: &mut Editor) {
    let mut pieces_at_home = Vec::new();
    for (cell, piece) in &mut editor.setup.pieces {
        let can_have_rights = editor.variant.never_moved_piece(piece.owner, piece.kind, *cell).unmoved;
        if can_have_rights {
            pieces_at_home.push(piece);
        }
    }
    if pieces_at_home.is_empty() {
        return;
    }

    let mut are_unmoved = pieces_at_home.iter().any(|piece| piece.unmoved);
    let response = checkbox(ui, &mut are_unmoved, "Starting pieces count as unmoved")
        .on_hover_text("A piece on its starting cell may still castle or step twice.");
    if response.changed() {
        for piece in pieces_at_home {
            piece.unmoved = are_unmoved;
        }
    }
}

/// Draws a player's reserve, the pieces that they can drop on the board, with a row for each kind.
fn show_reserve(ui: &mut Ui, editor: &mut Editor, owner: Player) {
    let variant = editor.variant.clone();
    section_heading(ui, &format!("{}'s reserve", variant.player_name(owner)));
    egui::Grid::new(owner).spacing(vec2(8.0, 0.0)).show(ui, |ui| {
        for kind in variant.kinds() {
            ui.label(capitalised(&variant.piece(kind).name));
            show_reserve_counter(ui, editor, owner, kind);
            ui.end_row();
        }
    });
}

/// Draws the number of pieces of one kind in a reserve, between a minus and a plus button.
fn show_reserve_counter(ui: &mut Ui, editor: &mut Editor, owner: Player, kind: Kind) {
    let reserve = Location::Reserve(owner, kind);
    let button_width = 28.0;
    let is_highlighted = false;

    if icon_button(ui, Icon::MINUS, button_width, is_highlighted).clicked() {
        editor.remove_piece(reserve);
    }
    let count = editor.reserve_count(owner, kind);
    ui.centered_and_justified(|ui| ui.label(count.to_string()));
    if icon_button(ui, Icon::PLUS, button_width, is_highlighted).clicked() {
        editor.put_piece(reserve, Piece::new(owner, kind));
    }
}
