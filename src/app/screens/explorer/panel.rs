//! The explorer's panel.

use std::sync::Arc;

use bevy::prelude::{DetectChangesMut, Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Key, RichText, Sense, Ui, vec2};

use super::boards::{board_for, choose_board};
use super::state::{CurrentFindings, Exploration};
use super::{chart, illustrations, piece_designer};
use crate::app::board::CameraCommand;
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::persistence::OwnVariants;
use crate::app::requests::FileRequest;
use crate::app::widgets::{
    Docking, Icon, Textures, ThemeColours, bold, button, button_if, card, check, choice, colour, footer,
    from_right, icon_button, named, note, primary, scrolling, section, tile, toggle, wire,
};
use crate::explorer::{BareBoard, Catalogue, Explorer, ExplorerChoices, Findings, Group, Sums, Topic};
use crate::layout::Spread;
use crate::models::{PieceModel, SymbolColours};
use crate::notation::Viewpoint;
use crate::rules::{Kind, Player, Variant};
use crate::text::{capitalised, quoted};

const TOPICS: [(Topic, &str); 9] = [
    (Topic::Reach, "Reach"),
    (Topic::Shells, "Shells"),
    (Topic::Pawns, "Pawns"),
    (Topic::Distance, "Distance"),
    (Topic::Mobility, "Mobility"),
    (Topic::Tour, "Knight's tour"),
    (Topic::Ways, "Forks"),
    (Topic::Rim, "Rim"),
    (Topic::Make, "Make a piece"),
];

#[derive(Default)]
pub(crate) struct ExplorerUiState {
    vector: String,
    piece_name: String,
    fault: Option<String>,
    sums: Option<Vec<Sums>>,
}

pub(crate) fn panel(
    (mut docking, mut textures): (ResMut<Docking>, ResMut<Textures>),
    mut exploration: ResMut<Exploration>,
    (findings, current, variants): (Res<CurrentFindings>, Res<CurrentGame>, Res<OwnVariants>),
    (mut controls, mut camera, mut requests): (
        MessageWriter<Control>,
        MessageWriter<CameraCommand>,
        MessageWriter<FileRequest>,
    ),
    mut state: Local<ExplorerUiState>,
) {
    let state_of = |Exploration { explorer, illustration }: &Exploration| {
        (explorer.choices.clone(), Arc::as_ptr(&explorer.catalogue.variant), illustration.clone())
    };
    let before = state_of(&exploration);
    let Exploration { explorer, illustration } = exploration.bypass_change_detection();
    docking.side(|ui| {
        footer(ui, "keep", |ui| {
            ui.horizontal(|ui| {
                for control in [Control::AddToExhibit, Control::Export] {
                    wire(button(ui, control.name()), control, &mut controls);
                }
            });
        });
        scrolling(ui, "explorer", |ui| {
            tabs(ui, "Why pieces move so", |ui| illustrations::tabs(ui, illustration));
            tabs(ui, "On a board", |ui| {
                for (topic, name) in TOPICS {
                    if toggle(ui, illustration.is_none() && explorer.choices.topic == topic, name).clicked() {
                        change_board(board_for(topic, explorer), explorer, &mut state);
                        (*illustration, explorer.choices.topic) = (None, topic);
                    }
                }
            });
            ui.separator();
            if let Some(illustration) = illustration {
                return illustrations::choose(ui, illustration, &mut textures);
            }
            change_board(choose_board(ui, explorer, &current, &variants), explorer, &mut state);
            settle(explorer, &mut state);
            topic(ui, explorer, &findings.0, &mut state, &mut textures, &mut controls);
            if explorer.choices.topic == Topic::Make {
                piece_designer::show(ui, explorer, &mut state.piece_name, &mut requests);
            }
        });
    });
    let (choices, board) = (&mut explorer.choices, &explorer.base.board);
    let is_new_board = before.1 != Arc::as_ptr(&explorer.catalogue.variant);
    if (choices.topic, choices.kind) != (before.0.topic, before.0.kind) {
        (choices.steps, choices.touring) = (0, true);
    }
    // Rods and solids are true only in the cube, and four dimensions read best as a row of stacks.
    let switches = |choices: &ExplorerChoices| [choices.lattice, choices.solid, choices.cubes];
    let wants_cube = switches(choices)
        .into_iter()
        .zip(switches(&before.0))
        .any(|(is_on, was_on)| is_on && (!was_on || is_new_board));
    let wants_stack =
        is_new_board && board.axes() == 4 || choices.topic == Topic::Pawns && before.0.topic != Topic::Pawns;
    let spread = wants_cube.then_some(Spread::Cube).or(wants_stack.then_some(Spread::Stack));
    camera.write_batch(
        spread.map(|spread| {
            CameraCommand::Restore(Viewpoint { spread: spread.amount(), ..Viewpoint::default() })
        }),
    );
    if state_of(&exploration) != before {
        exploration.set_changed();
    }
}

fn tabs(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    section(ui, title);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        contents(ui);
    });
}

/// Whether the topic can be shown with this kind. A new piece takes the place of an officer of the game.
fn is_offered(catalogue: &Catalogue, topic: Topic, kind: Kind) -> bool {
    let (group, piece) = (catalogue.entries[kind.index()].group, catalogue.variant.piece(kind));
    match topic {
        Topic::Make => group == Group::Own && piece.is_officer() && catalogue.variant.is_in_play(kind),
        Topic::Ways => piece.move_rules.iter().any(|rule| rule.range > 1),
        _ => group != Group::Pawn,
    }
}

/// Keeps the topic to a board and a piece that it can show.
fn settle(explorer: &mut Explorer, state: &mut ExplorerUiState) {
    if explorer.choices.topic == Topic::Make {
        change_board(board_for(Topic::Make, explorer), explorer, state);
        explorer.choices.blockers.clear();
    }
    let (catalogue, choices) = (&explorer.catalogue, &mut explorer.choices);
    let mut kinds =
        [choices.kind].into_iter().chain(catalogue.named("bishop")).chain(catalogue.variant.kinds());
    match kinds.find(|&kind| is_offered(catalogue, choices.topic, kind)) {
        Some(kind) => choices.kind = kind,
        None => choices.topic = Topic::Reach,
    }
}

fn change_board(board: Option<Arc<Variant>>, explorer: &mut Explorer, state: &mut ExplorerUiState) {
    match board.map(|board| Explorer::new(&board, Some(explorer))) {
        Some(Ok(moved)) => (*explorer, state.fault) = (moved, None),
        Some(Err(fault)) => state.fault = Some(fault),
        None => {}
    }
}

fn topic(
    ui: &mut Ui,
    explorer: &mut Explorer,
    findings: &Findings,
    state: &mut ExplorerUiState,
    textures: &mut Textures,
    controls: &mut MessageWriter<Control>,
) {
    let (topic, is_solid) = (explorer.choices.topic, explorer.base.board.move_axes() > 2);
    if !matches!(topic, Topic::Pawns | Topic::Tour | Topic::Shells | Topic::Rim) {
        pieces(ui, &explorer.catalogue, &mut explorer.choices, textures);
    }
    match topic {
        Topic::Shells => drop(choice(
            ui,
            &mut explorer.choices.shell,
            &[(1, "First"), (2, "Second"), (3, "Third"), (0, "All")],
        )),
        Topic::Tour | Topic::Ways | Topic::Rim => drop(ui.horizontal(|ui| {
            let replay = if explorer.choices.touring { Icon::PAUSE } else { Icon::PLAY };
            let icons = [Icon::FIRST, Icon::BACK, replay, Icon::FORWARD, Icon::LAST];
            for (icon, control) in icons.into_iter().zip([
                Control::First,
                Control::Back,
                Control::Replay,
                Control::Forward,
                Control::Last,
            ]) {
                wire(icon_button(ui, icon, 46.0, false), control, controls);
            }
        })),
        _ => {}
    }
    report(ui, findings);
    let is_small = explorer.base.board.axes() == 3 && explorer.base.board.cell_count() < 343;
    let is_extra = explorer.catalogue.entries[explorer.choices.kind.index()].group == Group::Extra;
    if findings.is_stuck && is_small && is_extra && primary(ui, "Show it on 7×7×7").clicked() {
        return change_board(BareBoard::named("7×7×7").map(BareBoard::variant), explorer, state);
    }
    if is_solid && !matches!(topic, Topic::Pawns | Topic::Make) {
        check(ui, &mut explorer.choices.lattice, "As Maack's lattice of rods");
    }
    if topic == Topic::Reach {
        if explorer.base.board.patches() == 1 && explorer.base.board.axes() < 4 {
            check(ui, &mut explorer.choices.solid, "Join the targets into their solid");
        }
        if is_solid {
            check(ui, &mut explorer.choices.cubes, "Show the cells as solid cubes");
        }
        rival(ui, &explorer.catalogue, &mut explorer.choices);
    }
    if topic == Topic::Mobility {
        section(ui, "Maack's table of sums, recomputed");
        chart::show(ui, state.sums.get_or_insert_with(crate::explorer::table_of_sums));
    }
    if matches!(topic, Topic::Reach | Topic::Distance | Topic::Mobility) {
        section(ui, "A click on the board");
        let choices = &mut explorer.choices;
        choice(
            ui,
            &mut choices.placing,
            &[(None, "Moves it"), (Some(Player::White), "Adds friend"), (Some(Player::Black), "Adds foe")],
        );
        if button_if(ui, !choices.blockers.is_empty(), "Clear the blockers").clicked() {
            choices.blockers.clear();
        }
        invent(ui, explorer, state);
    }
}

fn pieces(ui: &mut Ui, catalogue: &Catalogue, choices: &mut ExplorerChoices, textures: &mut Textures) {
    let variant = &catalogue.variant;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        let topic = choices.topic;
        for entry in catalogue.entries.iter().filter(|entry| is_offered(catalogue, topic, entry.kind)) {
            let (response, _) = tile(ui, vec2(37.0, 37.0), choices.kind == entry.kind);
            textures.emblem(
                ui.painter(),
                PieceModel::of(variant, entry.kind),
                SymbolColours::army(variant, Player::White),
                response.rect.center(),
                30.0,
            );
            let name = capitalised(&variant.piece(entry.kind).name);
            if named(response, &name).on_hover_text(&name).clicked() {
                choices.kind = entry.kind;
            }
        }
    });
}

fn report(ui: &mut Ui, findings: &Findings) {
    card(ui, |ui| {
        ui.label(RichText::new(&findings.headline).font(bold(19.0)).color(ThemeColours::of(ui.ctx()).strong));
        findings.details.iter().for_each(|text| note(ui, text));
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (18.0, 2.0);
        for (rgb, meaning, figure) in &findings.legend {
            ui.horizontal(|ui| {
                let (swatch, _) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::hover());
                ui.painter().rect_filled(swatch, 3, colour(*rgb));
                ui.label(meaning);
                from_right(ui, |ui| ui.label(figure));
            });
        }
    });
}

fn rival(ui: &mut Ui, catalogue: &Catalogue, choices: &mut ExplorerChoices) {
    let name = |kind: Option<Kind>| {
        kind.map_or("no other piece".into(), |kind| format!("the {}", catalogue.variant.piece(kind).name))
    };
    let list = egui::ComboBox::from_id_salt("rival").width(ui.available_width()).truncate();
    let shown = list.selected_text(format!("Compare with {}", name(choices.rival))).show_ui(ui, |ui| {
        for kind in [None].into_iter().chain(catalogue.variant.kinds().map(Some)) {
            named(ui.selectable_value(&mut choices.rival, kind, capitalised(&name(kind))), &name(kind));
        }
    });
    named(shown.response, "Compare");
}

fn invent(ui: &mut Ui, explorer: &mut Explorer, state: &mut ExplorerUiState) {
    section(ui, "A piece of your own");
    let field = egui::TextEdit::singleline(&mut state.vector)
        .hint_text("3,2,0  or  ride 2,1,0")
        .char_limit(40)
        .margin(vec2(8.0, 6.0));
    let response = named(ui.add(field.desired_width(f32::INFINITY)), "Vector");
    if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        state.fault = explorer.invent(&state.vector).err();
    }
    if let Some(fault) = &state.fault {
        ui.label(
            RichText::new(quoted(&capitalised(fault))).size(13.0).color(ThemeColours::of(ui.ctx()).danger),
        );
    }
}
