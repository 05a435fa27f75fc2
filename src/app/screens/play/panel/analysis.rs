//! What the computer makes of the position.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Align2, Rect, Sense, Stroke, Ui, vec2};

use super::params::PlayParams;
use crate::app::computer::practice_game;
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::app::requests::FileRequest;
use crate::app::screens::play::coach::customary;
use crate::app::widgets::{
    ThemeColours, bold, button, button_if, colour, named, note, progress, regular, texts, wire,
};
use crate::engine::Score;
use crate::engine::tablebase::{self, Material};
use crate::models::Rgb;
use crate::rules::{Game, Player};
use crate::text::capitalised;

pub(crate) fn show(ui: &mut Ui, play: &mut PlayParams, controls: &mut MessageWriter<Control>) {
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 7.0);
        wire(
            ui.add(egui::Button::new("Analyse").selected(play.computer.analysing)),
            Control::Analyse,
            controls,
        );
        wire(
            ui.add(egui::Button::new("Try moves").selected(play.current.is_analysing())),
            Control::TryMoves,
            controls,
        );
        let has_moves = !play.current.game().children(Game::ROOT).is_empty();
        wire(button_if(ui, has_moves, "Review"), Control::Review, controls);
    });
    if play.computer.analysing && !play.review.is_running() {
        lines(ui, play);
    }
    if Material::of(play.current.position()).is_some() && play.current.game().outcome().is_none() {
        table(ui, play);
    }
}

fn lines(ui: &mut Ui, play: &mut PlayParams) {
    let (game, colours) = (play.current.game(), ThemeColours::of(ui.ctx()));
    let turn = game.position().turn();
    // The room is kept while there is no opinion yet, so that the panel does not jump at every move.
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 88.0), Sense::hover());
    let bar = area.with_max_y(area.top() + 20.0);
    let opinion = play.computer.opinion.as_ref();
    let (score, side) =
        customary(game, opinion.map_or(Score::Centipawns(0), |opinion| opinion.0.score()), turn);
    let rest = if game.variant().players().len() == 2 {
        Rgb::army(game.variant(), Player::Black)
    } else {
        Rgb::hex(0x68727e)
    };
    ui.painter().rect(bar, 4, colour(rest), Stroke::new(1.0, colours.weak), egui::StrokeKind::Outside);
    ui.painter().rect_filled(
        bar.with_max_x(bar.left() + bar.width() * score.share()),
        4,
        colour(Rgb::army(game.variant(), side)),
    );
    ui.painter().vline(bar.center().x, bar.y_range(), Stroke::new(1.0, colours.accent));
    let Some((analysis, words)) = opinion else { return };
    let ink = |at: f32| colour(if score.share() > at { Rgb::army(game.variant(), side) } else { rest }.ink());
    ui.painter().text(bar.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, score, bold(13.0), ink(0.1));
    let depth = format!("depth {}{}", analysis.depth, if play.computer.is_thinking() { "…" } else { "" });
    ui.painter().text(bar.right_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, depth, bold(11.0), ink(0.9));
    for (index, (line, words)) in
        analysis.lines.iter().zip(words).enumerate().filter(|(_, (line, _))| !line.moves.is_empty())
    {
        let row =
            Rect::from_min_size(area.min + vec2(0.0, 24.0 + 21.0 * index as f32), vec2(area.width(), 21.0));
        let response =
            named(ui.interact(row, ui.id().with(index), Sense::click()), &format!("Line {}", index + 1))
                .on_hover_text(words);
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(row, 4, colours.button);
        }
        ui.painter().text(
            row.left_center() + vec2(2.0, 0.0),
            Align2::LEFT_CENTER,
            customary(game, line.score, turn).0,
            bold(13.0),
            colours.strong,
        );
        texts::line(ui, row.with_min_x(row.left() + 44.0), words.clone(), regular(13.0), colours.text);
        play.commands.write_batch(
            response.clicked().then_some(GameCommand::Line(play.current.place(), vec![line.moves[0]])),
        );
    }
}

fn table(ui: &mut Ui, play: &mut PlayParams) {
    let position = play.current.position();
    let mover = position.variant().player_name(position.turn());
    match play.endgames.look_up(&play.current, &play.computer, play.settings.notation, &play.waker) {
        Err(share) => progress(ui, share, "Building the endgame table"),
        Ok(Err(error)) => note(ui, &capitalised(&format!("{error}."))),
        Ok(Ok((verdict, best))) => {
            ui.label(match verdict {
                tablebase::Dtm::Win(moves) => format!("By the table, {mover} mates in {moves}: {best}"),
                tablebase::Dtm::Draw => format!("By the table it is a draw: {best}"),
                tablebase::Dtm::Loss(moves) => format!("By the table, {mover} is mated in {moves}: {best}"),
            });
            if button(ui, "Practise against perfect play").clicked() {
                play.requests.write(FileRequest::Start(Box::new(practice_game(position))));
            }
        }
    }
}
