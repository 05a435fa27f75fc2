//! Who plays, whose turn it is, the clocks, and what each has taken.

use std::time::Instant;

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Align2, Pos2, Rect, RichText, Sense, Ui, vec2};

use super::params::PlayParams;
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::screens::play::aids::NET_LEGEND;
use crate::app::widgets::{
    BODY, Icon, RADIUS, ThemeColours, bold, from_right, icon_button, keys_of, named, note, patch_of_board,
    regular, spoken, toggle, wire,
};
use crate::models::{PieceModel, SymbolColours};
use crate::notation::cell_name;
use crate::rules::{Player, Position};
use crate::session::{Seat, distinct_title};
use crate::text::listed;

const CARD: f32 = 46.0;

pub(crate) fn show(
    ui: &mut Ui,
    play: &mut PlayParams,
    controls: &mut MessageWriter<Control>,
    is_expanded: &mut bool,
) {
    let variant = play.current.game().variant().clone();
    let colours = ThemeColours::of(ui.ctx());
    from_right(ui, |ui| {
        let more = toggle(ui, false, if *is_expanded { "Less" } else { "More" });
        *is_expanded ^=
            more.on_hover_text("Resign, offer a draw, type a move, take notes, analyse").clicked();
        if *is_expanded {
            wire(icon_button(ui, Icon::CLOCK, 28.0, false), Control::Players, controls);
        }
        if let Some(runs) = play.current.session.runs() {
            wire(
                toggle(
                    ui,
                    !runs,
                    if runs {
                        "Pause"
                    } else if play.current.session.is_paused() {
                        "Go on"
                    } else {
                        "Start"
                    },
                ),
                Control::Pause,
                controls,
            );
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            // The buttons take their room from the name.
            let size = (ui.available_width() * 1.7 / variant.about.name.chars().count() as f32)
                .clamp(12.0, 18.0)
                .floor();
            let name =
                egui::Label::new(RichText::new(&variant.about.name).font(bold(size)).color(colours.strong))
                    .truncate();
            let response = ui
                .add(name.sense(Sense::click()))
                .on_hover_text(format!("Choose another variant  ({})", keys_of(ui.ctx(), Control::NewGame)));
            controls.write_batch(
                response
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .clicked()
                    .then_some(Control::NewGame),
            );
        });
    });
    let changed = variant.options.iter().filter(|option| option.chosen != option.default);
    let choices: Vec<_> = changed.map(|option| option.choices[option.chosen].name.as_str()).collect();
    if !choices.is_empty() {
        ui.add(
            egui::Label::new(RichText::new(choices.join(" · ")).size(12.5).color(colours.link)).truncate(),
        );
    }
    ui.spacing_mut().item_spacing.y = 4.0;
    for &player in &variant.order {
        let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), CARD), Sense::CLICK);
        card(ui, area, play, player);
        controls.write_batch(
            named(spoken(response, variant.player_name(player)), player.name())
                .clicked()
                .then_some(Control::Players),
        );
    }
    ui.spacing_mut().item_spacing.y = 6.0;
    if play.current.session.is_in_match() {
        ui.label(
            RichText::new(format!(
                "Game {}  ·  {}",
                play.current.session.game_number(),
                play.current.session.match_score()
            ))
            .size(13.0)
            .color(colours.link),
        );
    }
    ui.add_space(2.0);
    status(ui, play);
}

fn material(position: &Position, player: Player) -> i32 {
    let piece = |kind| position.variant().piece(kind);
    let value = |kind| if piece(kind).royal { 0 } else { i32::from(piece(kind).value) };
    let standing: i32 = position
        .pieces()
        .filter(|(_, piece)| piece.owner == player)
        .map(|(_, piece)| value(piece.kind))
        .sum();
    standing + position.reserve(player).map(|(kind, count)| value(kind) * i32::from(count)).sum::<i32>()
}

fn card(ui: &Ui, area: Rect, play: &mut PlayParams, player: Player) {
    let (game, painter, colours) = (play.current.game(), ui.painter(), ThemeColours::of(ui.ctx()));
    let position = game.position();
    let painter = &mut painter.clone();
    painter.multiply_opacity(if position.is_out(player) { 0.5 } else { 1.0 });
    let on_turn = play.current.session.turn() == Some(player);
    painter.rect_filled(area, RADIUS, if on_turn { colours.wash } else { colours.well });
    if on_turn {
        painter.rect_stroke(area, RADIUS, egui::Stroke::new(1.5, colours.link), egui::StrokeKind::Inside);
    }
    play.textures.emblem(
        painter,
        PieceModel::Named("king"),
        SymbolColours::army(game.variant(), player),
        area.left_center() + vec2(23.0, 0.0),
        34.0,
    );

    let (seat, mut right) = (Seat::of(game, player), area.right() - 10.0);
    // A computer's level needs the whole of the second line.
    let clock_y = if seat.computer.is_some() { area.top() + 16.0 } else { area.center().y };
    if let Some(clocks) = play.current.session.clocks() {
        let now = Instant::now();
        let is_short = clocks.left(player, now).as_secs() < (clocks.control.base.as_secs() / 8).clamp(10, 60);
        let ink = if is_short {
            colours.danger
        } else if clocks.running() == Some(player) {
            colours.strong
        } else {
            colours.weak
        };
        // Each digit has a place of its own, so that the face stands still as it counts.
        for letter in clocks.face(player, now).chars().rev() {
            let width = if letter.is_ascii_digit() { 14.5 } else { 7.0 };
            painter.text(
                Pos2::new(right - width / 2.0, clock_y),
                Align2::CENTER_CENTER,
                letter,
                bold(23.0),
                ink,
            );
            right -= width;
        }
    }
    let text = Rect::from_x_y_ranges(area.left() + 51.0..=right - 4.0, area.y_range());
    let mut taken: Vec<_> = play
        .move_list
        .captured
        .iter()
        .filter(|&&(captor, _)| captor == player)
        .map(|&(_, piece)| piece)
        .collect();
    taken.sort_by_key(|piece| {
        (std::cmp::Reverse(game.variant().piece(piece.kind).value), piece.kind, piece.owner)
    });
    let others = position.players_in().filter(|&other| other != player);
    let strongest = others.map(|other| material(position, other)).max().unwrap_or(i32::MAX);
    let lead =
        Some(material(position, player) - strongest).filter(|&lead| lead > 0 && !position.is_out(player));
    let has_second_line = !taken.is_empty() || lead.is_some() || seat.computer.is_some();

    let name = format!(
        "{}{}",
        if position.is_out(player) { "Out: " } else { "" },
        seat.title(game.variant().player_name(player))
    );
    let mut job = egui::text::LayoutJob::simple_singleline(
        name,
        bold(BODY),
        if on_turn { colours.strong } else { colours.text },
    );
    job.wrap = egui::text::TextWrapping::truncate_at_width(text.width());
    let galley = painter.layout_job(job);
    painter.galley(
        Pos2::new(text.left(), text.center().y - if has_second_line { 20.0 } else { galley.size().y / 2.0 }),
        galley,
        colours.text,
    );

    let mut text = text;
    if let Some(level) = seat.computer {
        let words = if seat.name.is_empty() { level.name() } else { format!("Computer, {}", level.name()) };
        let galley = painter.layout_no_wrap(words, regular(12.5), colours.weak);
        painter.galley(
            Pos2::new(text.left(), text.center().y + 10.5 - galley.size().y / 2.0),
            galley.clone(),
            colours.weak,
        );
        text =
            Rect::from_x_y_ranges(text.left() + galley.size().x + 8.0..=area.right() - 4.0, area.y_range());
    }
    let step = ((text.width() - 52.0) / taken.len().max(1) as f32).clamp(1.0, 15.0);
    let strip = Rect::from_min_size(
        Pos2::new(text.left(), text.center().y + 1.0),
        vec2(step * (taken.len() as f32 - 1.0) + 21.0, 19.0),
    );
    if !taken.is_empty() {
        painter.rect_filled(strip, 4, patch_of_board());
    }
    for (index, &piece) in taken.iter().enumerate() {
        play.textures.piece(
            painter,
            game.variant(),
            piece,
            strip.left_center() + vec2(10.5 + step * index as f32, 0.0),
            18.0,
        );
    }
    if let Some(lead) = lead {
        let left = if taken.is_empty() { strip.left() } else { strip.right() + 5.0 };
        painter.text(
            Pos2::new(left, strip.center().y),
            Align2::LEFT_CENTER,
            format!("+{lead}"),
            regular(13.0),
            colours.text,
        );
    }
}

/// How the game stands, whatever is on show.
fn headline(current: &CurrentGame) -> String {
    let (session, position) = (&current.session, current.session.live_position());
    let (turn, name) = (position.turn(), |player| distinct_title(current.game(), player));
    if let Some((headline, reason)) = session.ending() {
        return format!("{headline}: {reason}");
    }
    let side = |player| position.variant().player_name(player);
    let state = match session.draw_awaits() {
        Some(player) => format!("{} weighs the draw…", name(player)),
        None if session.is_paused() => format!("{} to move. Paused.", side(turn)),
        None if current.computer_on_turn().is_some() => format!("{} is thinking…", side(turn)),
        None if position.players_in().count() > 2 => {
            format!("{} to move, then {}", side(turn), side(position.next_after(turn)))
        }
        None if position.must_capture() => format!("{} must capture", side(turn)),
        None => format!("{} to move", side(turn)),
    };
    if current.is_live() { state } else { format!("In the game: {state}") }
}

fn status(ui: &mut Ui, play: &PlayParams) {
    let (game, colours) = (play.current.game(), ThemeColours::of(ui.ctx()));
    let (position, variant) = (game.position(), game.variant());
    if play.walkthrough.sideline.is_some() {
        ui.label(RichText::new("Away from the game").font(bold(15.0)).color(colours.weak));
        return;
    }
    let ink = if play.current.is_live() { colours.strong } else { colours.weak };
    ui.label(RichText::new(headline(&play.current)).font(bold(15.0)).color(ink));
    if play.settings.aids.net && position.players_in().any(|player| position.in_check(player)) {
        note(ui, NET_LEGEND);
    }
    for player in
        position.players_in().filter(|&player| game.outcome().is_none() && position.in_check(player))
    {
        let checker = |cell| {
            let piece = position.piece_on(cell)?;
            let owner = if variant.players().len() > 2 {
                format!("{}'s", variant.player_name(piece.owner))
            } else {
                "the".into()
            };
            Some(format!(
                "{owner} {} on {}",
                variant.piece(piece.kind).name,
                cell_name(variant, cell, play.settings.notation)
            ))
        };
        let checkers = listed(position.checkers(player).into_iter().filter_map(checker), "and");
        ui.label(
            RichText::new(format!("{} is in check from {checkers}.", variant.player_name(player)))
                .size(13.0)
                .color(colours.danger),
        );
    }
}
