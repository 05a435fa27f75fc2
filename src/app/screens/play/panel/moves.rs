//! The move list, with one column for each player, and variations set in below their moves.

use bevy_egui::egui::{self, Align2, Color32, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};

use super::params::PlayParams;
use crate::app::game::GameCommand;
use crate::app::screens::play::coach::judgement_ink;
use crate::app::screens::play::move_list::MoveListRow;
use crate::app::widgets::{RADIUS, ThemeColours, button, line, named, regular};
use crate::rules::NodeId;
use crate::session::{Rewrite, clock_face};

const ROW: f32 = 26.0;
const NUMBER: f32 = 30.0;
const INDENT: f32 = 7.0;
const DEEPEST_INDENT: usize = 4;

/// The game and move that were last brought into view, and the height of the list then.
#[derive(Default)]
pub(crate) struct ListScroll(Option<(u64, NodeId, f32)>);

pub(crate) fn show(ui: &mut Ui, play: &mut PlayParams, state: &mut ListScroll) {
    let colours = ThemeColours::of(ui.ctx());
    let area = ui.available_rect_before_wrap();
    if area.height() < ROW {
        return;
    }
    ui.painter().rect_filled(area, RADIUS, colours.well);
    if play.move_list.rows.is_empty() {
        let galley = ui.painter().layout(
            "Click a piece to see where it can go.".into(),
            regular(13.0),
            colours.weak,
            area.width() - 24.0,
        );
        return ui.painter().galley(area.center() - galley.size() / 2.0, galley, colours.weak);
    }
    let now = Some((play.current.serial, play.current.game().current(), area.height()));
    let has_moved = std::mem::replace(&mut state.0, now) != now;
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = egui::ScrollArea::vertical().id_salt("moves").auto_shrink(false).min_scrolled_height(0.0);
    list.show_viewport(ui, |ui, viewport| {
        let (top, count) = (ui.max_rect().min, play.move_list.rows.len());
        ui.set_height(count as f32 * ROW);
        let place = |ui: &Ui, row: usize| {
            Rect::from_min_size(top + vec2(0.0, row as f32 * ROW), vec2(ui.max_rect().width(), ROW))
        };
        if has_moved {
            ui.scroll_to_rect(
                place(ui, play.move_list.current.unwrap_or(0))
                    .expand2(vec2(0.0, ROW.min(area.height() / 4.0))),
                None,
            );
        }
        for index in
            (viewport.top().max(0.0) / ROW) as usize..((viewport.bottom() / ROW) as usize + 1).min(count)
        {
            let row = play.move_list.rows[index].clone();
            draw_row(ui, place(ui, index), &row, play);
        }
    });
}

fn draw_row(ui: &Ui, area: Rect, row: &MoveListRow, play: &mut PlayParams) {
    let colours = ThemeColours::of(ui.ctx());
    let (MoveListRow::Round { depth, .. }
    | MoveListRow::Event { depth, .. }
    | MoveListRow::Comment { depth, .. }) = *row;
    let indent = INDENT * depth.min(DEEPEST_INDENT) as f32;
    for level in 0..depth.min(DEEPEST_INDENT) {
        let gap = if level + 1 == depth && matches!(row, MoveListRow::Round { opens_branch: true, .. }) {
            6.0
        } else {
            0.0
        };
        let x = area.left() + 6.0 + INDENT * level as f32;
        ui.painter().vline(x, area.top() + gap..=area.bottom(), egui::Stroke::new(2.0, colours.hover));
    }
    let rest = area.with_min_x(area.left() + NUMBER + indent);
    let (size, ink) = if depth == 0 { (14.0, colours.text) } else { (13.0, colours.weak) };
    match *row {
        MoveListRow::Round { number, moves, .. } => {
            let digits = if number > 999 { 9.0 } else { 12.0 };
            ui.painter().text(
                rest.left_center() - vec2(5.0, 0.0),
                Align2::RIGHT_CENTER,
                number,
                regular(digits),
                colours.weak,
            );
            let columns = play.current.game().variant().players().len();
            let width = rest.width() / columns as f32;
            for (column, node) in moves.into_iter().enumerate().take(columns) {
                let cell = Rect::from_min_size(rest.min + vec2(width * column as f32, 0.0), vec2(width, ROW));
                match node {
                    Some(node) => draw_move(ui, cell, node, (size, ink), play),
                    None if moves[column..].iter().any(Option::is_some) => {
                        line(ui, cell, "…".into(), regular(size), colours.weak)
                    }
                    None => {}
                }
            }
        }
        MoveListRow::Event { node, .. } => draw_move(ui, rest, node, (size, colours.caution), play),
        MoveListRow::Comment { node, ref text, .. } => {
            line(ui, rest, text.clone(), regular(13.0), colours.good);
            let response = ui.interact(rest, ui.id().with((node, area.top() as i32)), Sense::CLICK);
            play.commands.write_batch(response.clicked().then_some(GameCommand::GoTo(node)));
        }
    }
}

fn draw_move(ui: &Ui, area: Rect, node: NodeId, (size, ink): (f32, Color32), play: &mut PlayParams) {
    let (game, colours) = (play.current.game(), ThemeColours::of(ui.ctx()));
    let mut label = play.move_list.label(game, node);
    let judgement = play.review.of(node).and_then(|review| review.judgement());
    label.extend(
        judgement
            .filter(|_| game.notes(node).glyphs.is_empty())
            .map(|judgement| crate::notation::glyph_text(judgement.glyph())),
    );
    let ink = judgement.map_or(ink, |judgement| judgement_ink(judgement, colours));
    let response = named(ui.interact(area, ui.id().with(node), Sense::CLICK), &label);
    let response = match game.notes(node).clock {
        Some(left) => {
            response.on_hover_ui(|ui| drop(ui.label(format!("{} left after this move", clock_face(left)))))
        }
        None => response,
    };
    let is_current = node == game.current();
    // Where the game stands, and so where to click to return to it.
    if node == play.current.session.live() && !is_current {
        ui.painter().rect_stroke(
            area.shrink(1.0),
            RADIUS - 2,
            Stroke::new(1.0, colours.link),
            StrokeKind::Inside,
        );
    }
    let (fill, current_ink) = if play.current.is_live() {
        (colours.accent, Color32::WHITE)
    } else {
        (ThemeColours::DARK.caution, Color32::BLACK)
    };
    if is_current || response.hovered() {
        ui.painter().rect_filled(
            area.shrink(1.0),
            RADIUS - 2,
            if is_current { fill } else { colours.button },
        );
    }
    let ink = if is_current { current_ink } else { ink };
    let galley = ui.painter().layout_no_wrap(label, regular(size), ink);
    // A long move is set smaller rather than cut.
    match (area.width() - 8.0) / galley.size().x {
        1.0.. => ui.painter().galley(area.left_center() + vec2(5.0, galley.size().y / -2.0), galley, ink),
        share => line(ui, area, galley.text().into(), regular((size * share).floor().max(9.0)), ink),
    }
    play.commands.write_batch(response.clicked().then_some(GameCommand::GoTo(node)));
    if response.secondary_clicked() || egui::Popup::is_any_open(ui.ctx()) {
        menu(&response, node, play);
    }
}

fn menu(response: &Response, node: NodeId, play: &mut PlayParams) {
    response.context_menu(|ui| {
        let game = play.current.game();
        let offers = [
            (
                "Make this the main line",
                Rewrite::ContinueFrom(game.line_end(node)),
                !game.is_on_main_line(node),
            ),
            ("Continue from this move", Rewrite::ContinueFrom(node), node != play.current.session.live()),
            ("Delete from here", Rewrite::Delete(node), true),
        ];
        for (text, rewrite, fits) in offers {
            if fits && button(ui, text).clicked() {
                play.commands.write(GameCommand::Rewrite(rewrite));
            }
        }
    });
}
