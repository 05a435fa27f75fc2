//! The widgets of the explorer's topics: the choice of piece, the findings, and each topic's options.
//!
//! The topics are:
//!
//! - `Reach`: the cells to which the piece can move.
//! - `Shells`: the layers of cells round the piece, at one, two and three king's steps.
//! - `Pawns`: three pawns side by side, as Ferdinand Maack, the inventor of Raumschach, gave them.
//! - `Distance`: how many moves the piece needs to get to each cell.
//! - `Mobility`: how many cells the piece reaches from each cell.
//! - `Tour`: a knight's tour of the board.
//! - `Ways`: the routes of a *rider*, which slides like a rook, over a board whose edges are glued.
//! - `Rim`: a walk round the edge of such a board.
//! - `Make`: a piece that the player designs. Its own widgets are in `piece_designer`.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Key, RichText, Sense, Ui, Vec2, vec2};

use super::board_choice::{change_board, change_board_to_suit};
use super::panel_state::PanelState;
use super::sums_chart;
use crate::app::controls::Control;
use crate::app::widgets::{
    Icon, Textures, ThemeColours, bind_to_control, blank_button, bold, button_enabled_if, card, checkbox,
    icon_button, named, note, primary_button, rgb_to_color32, right_to_left_row, section_heading,
    segmented_choice,
};
use crate::explorer::{
    BareBoard, Catalogue, Explorer, ExplorerChoices, Findings, Group, Topic, table_of_sums,
};
use crate::models::{PieceModel, SymbolColours};
use crate::rules::{Kind, Player};
use crate::text::{capitalised, with_curly_quotes};

/// The choice of shell that stands for all three at once.
const ALL_SHELLS: u8 = 0;

/// The number of cells of the 7×7×7 board, in whose middle even the longest leaps have space.
const LARGE_BOARD_CELLS: usize = 7 * 7 * 7;

/// The most characters in a typed move.
const MAX_TYPED_MOVE_LENGTH: usize = 40;

/// Changes the board, the piece or, as a last resort, the topic until they suit each other.
pub(super) fn correct_unsuitable_choices(explorer: &mut Explorer, state: &mut PanelState) {
    if explorer.choices.topic == Topic::Make {
        change_board_to_suit(Topic::Make, explorer, state);
        explorer.choices.blockers.clear();
    }

    match suitable_kind(&explorer.catalogue, &explorer.choices) {
        Some(kind) => explorer.choices.kind = kind,
        None => explorer.choices.topic = Topic::Reach,
    }
}

/// Returns a kind of piece that suits the chosen topic: the chosen one if it does, or else the
/// bishop, or else the first that does.
fn suitable_kind(catalogue: &Catalogue, choices: &ExplorerChoices) -> Option<Kind> {
    let is_suitable = |kind| suits_topic(catalogue, kind, choices.topic);
    if is_suitable(choices.kind) {
        return Some(choices.kind);
    }
    if let Some(bishop) = catalogue.kind_named("bishop")
        && is_suitable(bishop)
    {
        return Some(bishop);
    }
    catalogue.variant.kinds().find(|&kind| is_suitable(kind))
}

/// Returns whether a topic can be shown with a kind of piece.
///
/// The catalogue holds the variant's own pieces, and further ones that only the explorer offers.
fn suits_topic(catalogue: &Catalogue, kind: Kind, topic: Topic) -> bool {
    let group = catalogue.entries[kind.index()].group;
    let piece = catalogue.variant.piece(kind);
    match topic {
        // The designed piece will replace this one in a game, so it must be an officer of that game:
        // neither a king nor a pawn.
        Topic::Make => group == Group::Own && piece.is_officer() && catalogue.variant.is_in_play(kind),
        // Only a rider has a route to follow.
        Topic::Ways => piece.move_rules.iter().any(|rule| rule.range > 1),
        // Maack's three pawns have a topic to themselves.
        _ => group != Group::Pawn,
    }
}

/// Draws the widgets of the current topic.
pub(super) fn show_topic(
    ui: &mut Ui,
    explorer: &mut Explorer,
    findings: &Findings,
    state: &mut PanelState,
    textures: &mut Textures,
    controls: &mut MessageWriter<Control>,
) {
    let topic = explorer.choices.topic;
    let has_choice_of_piece = !matches!(topic, Topic::Pawns | Topic::Tour | Topic::Shells | Topic::Rim);
    if has_choice_of_piece {
        show_piece_palette(ui, &explorer.catalogue, &mut explorer.choices, textures);
    }
    match topic {
        Topic::Shells => show_shell_choice(ui, &mut explorer.choices),
        Topic::Tour | Topic::Ways | Topic::Rim => show_playback_buttons(ui, &explorer.choices, controls),
        _ => {}
    }
    show_findings(ui, findings);

    if needs_larger_board(explorer, findings) && primary_button(ui, "Show it on 7×7×7").clicked() {
        if let Some(large_board) = BareBoard::named("7×7×7") {
            change_board(&large_board.variant(), explorer, state);
        }
        return;
    }

    show_drawing_options(ui, explorer);
    if topic == Topic::Reach {
        show_comparison_list(ui, &explorer.catalogue, &mut explorer.choices);
    }
    if topic == Topic::Mobility {
        section_heading(ui, "Maack's table of sums, recomputed");
        let table = state.table_of_sums.get_or_insert_with(table_of_sums);
        sums_chart::show_chart(ui, table);
    }
    if matches!(topic, Topic::Reach | Topic::Distance | Topic::Mobility) {
        show_blocker_tools(ui, &mut explorer.choices);
        show_typed_piece_box(ui, explorer, state);
    }
}

/// Draws a button for each kind of piece that suits the topic.
fn show_piece_palette(
    ui: &mut Ui,
    catalogue: &Catalogue,
    choices: &mut ExplorerChoices,
    textures: &mut Textures,
) {
    let variant = &catalogue.variant;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        for entry in &catalogue.entries {
            if !suits_topic(catalogue, entry.kind, choices.topic) {
                continue;
            }

            let is_selected = choices.kind == entry.kind;
            let (response, _) = blank_button(ui, vec2(37.0, 37.0), is_selected);
            let model = PieceModel::for_kind(variant, entry.kind);
            let colours = SymbolColours::army(variant, Player::White);
            let emblem_size = 30.0;
            textures.paint_emblem(ui.painter(), model, colours, response.rect.center(), emblem_size);

            let name = capitalised(&variant.piece(entry.kind).name);
            if named(response, &name).on_hover_text(&name).clicked() {
                choices.kind = entry.kind;
            }
        }
    });
}

/// Draws the choice of which shell of cells round the piece is shown.
fn show_shell_choice(ui: &mut Ui, choices: &mut ExplorerChoices) {
    let shells = [(1, "First"), (2, "Second"), (3, "Third"), (ALL_SHELLS, "All")];
    segmented_choice(ui, &mut choices.shell, &shells);
}

/// Draws the buttons that play, pause and step through an animated topic.
fn show_playback_buttons(ui: &mut Ui, choices: &ExplorerChoices, controls: &mut MessageWriter<Control>) {
    let play_or_pause = if choices.is_playing { Icon::PAUSE } else { Icon::PLAY };
    let buttons = [
        (Icon::FIRST, Control::First),
        (Icon::BACK, Control::Back),
        (play_or_pause, Control::Replay),
        (Icon::FORWARD, Control::Forward),
        (Icon::LAST, Control::Last),
    ];

    let button_width = 46.0;
    let is_highlighted = false;
    ui.horizontal(|ui| {
        for (icon, control) in buttons {
            bind_to_control(icon_button(ui, icon, button_width, is_highlighted), control, controls);
        }
    });
}

/// Draws a card with what the topic has found, and a legend for the colours on the board.
fn show_findings(ui: &mut Ui, findings: &Findings) {
    let colours = ThemeColours::of(ui.ctx());
    card(ui, |ui| {
        ui.label(RichText::new(&findings.headline).font(bold(19.0)).color(colours.strong));
        for detail in &findings.details {
            note(ui, detail);
        }

        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        for (swatch_colour, meaning, number) in &findings.legend {
            ui.horizontal(|ui| {
                let (swatch, _) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::hover());
                let corner_radius = 3;
                ui.painter().rect_filled(swatch, corner_radius, rgb_to_color32(*swatch_colour));
                ui.label(meaning);
                right_to_left_row(ui, |ui| ui.label(number));
            });
        }
    });
}

/// Returns whether the piece is one of the explorer's extras, such as the giraffe, and cannot move
/// because it stands on a small three-dimensional board.
fn needs_larger_board(explorer: &Explorer, findings: &Findings) -> bool {
    let board = &explorer.base_variant.board;
    let is_small_board = board.axes() == 3 && board.cell_count() < LARGE_BOARD_CELLS;
    let is_extra_piece = explorer.catalogue.entries[explorer.choices.kind.index()].group == Group::Extra;
    findings.is_stuck && is_small_board && is_extra_piece
}

/// Draws the checkboxes for other ways to draw the board, as far as the board and the topic allow them.
fn show_drawing_options(ui: &mut Ui, explorer: &mut Explorer) {
    let board = &explorer.base_variant.board;
    let choices = &mut explorer.choices;
    let pieces_move_in_space = board.move_axes() > 2;

    if pieces_move_in_space && !matches!(choices.topic, Topic::Pawns | Topic::Make) {
        checkbox(ui, &mut choices.shows_lattice, "As Maack's lattice of rods");
    }
    if choices.topic != Topic::Reach {
        return;
    }

    // The targets form a shape that can be drawn only on a single grid of at most three dimensions.
    if board.patches() == 1 && board.axes() < 4 {
        checkbox(ui, &mut choices.shows_solid, "Join the targets into their solid");
    }
    if pieces_move_in_space {
        checkbox(ui, &mut choices.shows_cubes, "Show the cells as solid cubes");
    }
}

/// Draws the drop-down list in which a second piece is chosen, to compare its reach with the first's.
fn show_comparison_list(ui: &mut Ui, catalogue: &Catalogue, choices: &mut ExplorerChoices) {
    let list = egui::ComboBox::from_id_salt("rival")
        .width(ui.available_width())
        .truncate()
        .selected_text(format!("Compare with {}", comparison_name(catalogue, choices.compared_kind)));

    let shown = list.show_ui(ui, |ui| {
        let every_kind = catalogue.variant.kinds().map(Some);
        for option in std::iter::once(None).chain(every_kind) {
            let name = comparison_name(catalogue, option);
            let response = ui.selectable_value(&mut choices.compared_kind, option, capitalised(&name));
            named(response, &name);
        }
    });
    named(shown.response, "Compare");
}

/// Returns the words that follow "Compare with", such as "the rook".
fn comparison_name(catalogue: &Catalogue, kind: Option<Kind>) -> String {
    match kind {
        Some(kind) => format!("the {}", catalogue.variant.piece(kind).name),
        None => "no other piece".to_owned(),
    }
}

/// Draws the choice of whether a click moves the piece or puts a blocker in its path, and a button
/// that clears the blockers.
fn show_blocker_tools(ui: &mut Ui, choices: &mut ExplorerChoices) {
    section_heading(ui, "A click on the board");
    // The explored piece is always White's.
    let click_effects =
        [(None, "Moves it"), (Some(Player::White), "Adds friend"), (Some(Player::Black), "Adds foe")];
    segmented_choice(ui, &mut choices.new_blocker_owner, &click_effects);

    let has_blockers = !choices.blockers.is_empty();
    if button_enabled_if(ui, has_blockers, "Clear the blockers").clicked() {
        choices.blockers.clear();
    }
}

/// Draws the text box in which the player types a move, such as `3,2,0`. Enter adds a piece with
/// that move to the palette.
fn show_typed_piece_box(ui: &mut Ui, explorer: &mut Explorer, state: &mut PanelState) {
    section_heading(ui, "A piece of your own");
    let text_box = egui::TextEdit::singleline(&mut state.typed_move)
        .hint_text("3,2,0  or  ride 2,1,0")
        .char_limit(MAX_TYPED_MOVE_LENGTH)
        .margin(vec2(8.0, 6.0))
        .desired_width(f32::INFINITY);
    let response = named(ui.add(text_box), "Vector");

    let is_submitted = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if is_submitted {
        state.error = explorer.add_typed_piece(&state.typed_move).err();
    }
    if let Some(error) = &state.error {
        let colours = ThemeColours::of(ui.ctx());
        let message = with_curly_quotes(&capitalised(error));
        ui.label(RichText::new(message).size(13.0).color(colours.danger));
    }
}
