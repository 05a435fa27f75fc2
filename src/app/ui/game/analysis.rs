//! What the computer makes of the position, and of the whole game.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, RichText, Sense, Stroke, Ui, vec2};

use super::Play;
use crate::app::computer::practice_game;
use crate::app::controls::Control;
use crate::app::files::Request;
use crate::app::play::Command;
use crate::app::ui::theme::{Tones, bold, colour};
use crate::app::ui::widgets::{button, button_if, named, note, progress, wire};
use crate::art::Rgb;
use crate::engine::tables::{self, Material};
use crate::engine::{Score, Verdict};
use crate::rules::{Game, Player};

pub(super) fn verdict_style(verdict: Verdict, tones: Tones) -> (u8, &'static str, Color32) {
    match verdict {
        Verdict::Inaccuracy => (6, "An inaccuracy", tones.link),
        Verdict::Mistake => (2, "A mistake", tones.caution),
        Verdict::Blunder => (4, "A blunder", tones.danger),
    }
}

/// As White sees it in a game of two, which is the custom; among three, as `seen_by` does.
fn customary(game: &Game, score: Score, seen_by: Player) -> (Score, Player) {
    if game.variant().players().len() == 2 && seen_by == Player::Black {
        (-score, Player::White)
    } else {
        (score, seen_by)
    }
}

pub(super) fn show(ui: &mut Ui, play: &mut Play, controls: &mut MessageWriter<Control>) {
    ui.horizontal(|ui| {
        wire(
            ui.add(egui::Button::new("Analyse").selected(play.computer.analysing)),
            Control::Analyse,
            controls,
        );
        let has_moves = !play.desk.game().children(Game::ROOT).is_empty();
        if play.review.is_running() {
            button(ui, "Stop the review").clicked().then(|| play.review.stop());
        } else if button_if(ui, has_moves, "Review the game").clicked() {
            play.review.start(&play.desk, &play.computer, play.settings.notation, &play.waker);
        }
    });
    if play.computer.analysing && !play.review.is_running() {
        lines(ui, play);
    }
    if play.review.length > 0 {
        graph(ui, play);
    }
    if Material::of(play.desk.table.position()).is_some() && play.desk.game().outcome().is_none() {
        table(ui, play);
    }
}

fn lines(ui: &mut Ui, play: &mut Play) {
    let (game, tones) = (play.desk.game(), Tones::of(ui.ctx()));
    let turn = game.position().turn();
    // The room is kept while there is no opinion yet, so that the panel does not jump at every move.
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 88.0), Sense::hover());
    let bar = area.with_max_y(area.top() + 20.0);
    let opinion = play.computer.opinion.as_ref();
    let (score, side) =
        customary(game, opinion.map_or(Score::Centipawns(0), |opinion| opinion.0.score()), turn);
    let rest =
        if game.variant().players().len() == 2 { Rgb::army(Player::Black) } else { Rgb::hex(0x68727e) };
    ui.painter().rect(bar, 4, colour(rest), Stroke::new(1.0, tones.weak), egui::StrokeKind::Outside);
    ui.painter().rect_filled(
        bar.with_max_x(bar.left() + bar.width() * score.share()),
        4,
        colour(Rgb::army(side)),
    );
    ui.painter().vline(bar.center().x, bar.y_range(), Stroke::new(1.0, tones.accent));
    let Some((analysis, words)) = opinion else { return };
    let ink = |at: f32| colour(if score.share() > at { Rgb::army(side) } else { rest }.ink());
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
            ui.painter().rect_filled(row, 4, tones.button);
        }
        ui.painter().text(
            row.left_center() + vec2(2.0, 0.0),
            Align2::LEFT_CENTER,
            customary(game, line.score, turn).0,
            bold(13.0),
            tones.strong,
        );
        super::move_list::write(
            ui,
            row.with_min_x(row.left() + 44.0),
            words.clone(),
            crate::app::ui::theme::regular(13.0),
            tones.text,
        );
        play.commands.write_batch(response.clicked().then_some(Command::Play(line.moves[0])));
    }
}

fn graph(ui: &mut Ui, play: &mut Play) {
    let (game, review, tones) = (play.desk.game(), &play.review, Tones::of(ui.ctx()));
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 72.0), Sense::CLICK | Sense::DRAG);
    let (painter, inner) = (ui.painter(), area.shrink(6.0));
    painter.rect_filled(area, 4, Color32::from_rgb(0x6b, 0x77, 0x85));
    painter.hline(area.x_range(), area.center().y, Stroke::new(1.0, Color32::from_white_alpha(70)));
    let x = |index: usize| inner.left() + inner.width() * index as f32 / (review.length.max(2) - 1) as f32;
    let points: Vec<_> = review
        .findings
        .iter()
        .enumerate()
        .map(|(index, finding)| {
            let (score, side) = customary(game, finding.score, finding.mover);
            (Pos2::new(x(index), inner.bottom() - inner.height() * score.share()), side, finding)
        })
        .collect();
    for &player in game.variant().players() {
        let line = points.iter().filter(|point| point.1 == player).map(|point| point.0).collect();
        painter.add(egui::Shape::line(line, Stroke::new(2.0, colour(Rgb::army(player)))));
    }
    for &(at, _, finding) in &points {
        if finding.node == game.current() {
            painter.vline(at.x, area.y_range(), Stroke::new(1.5, Tones::DARK.link));
        }
        if let Some((verdict, _)) = finding.fault {
            painter.circle(
                at,
                2.5 + verdict as u8 as f32,
                verdict_style(verdict, Tones::DARK).2,
                Stroke::new(1.0, Color32::BLACK),
            );
        }
    }
    let nearest = |pointer: Pos2| {
        points.iter().min_by(|a, b| (a.0.x - pointer.x).abs().total_cmp(&(b.0.x - pointer.x).abs()))
    };
    let chosen = named(response, "Graph").interact_pointer_pos().and_then(nearest).map(|point| point.2.node);
    play.commands.write_batch(chosen.filter(|&node| node != game.current()).map(Command::GoTo));
    let count = |wanted| {
        review
            .findings
            .iter()
            .filter(|finding| finding.fault.as_ref().is_some_and(|fault| fault.0 == wanted))
            .count()
    };
    let (text, ink) = match review.finding(game.current()).and_then(|finding| finding.fault.as_ref()) {
        _ if review.is_running() => {
            (format!("Move {} of {}…", review.findings.len() + 1, review.length), tones.weak)
        }
        Some((verdict, better)) => (
            format!("{}. Better: {better}", verdict_style(*verdict, tones).1),
            verdict_style(*verdict, tones).2,
        ),
        None => {
            let [blunders, mistakes, slips] =
                [Verdict::Blunder, Verdict::Mistake, Verdict::Inaccuracy].map(count);
            (format!("Blunders {blunders}, mistakes {mistakes}, inaccuracies {slips}"), tones.weak)
        }
    };
    ui.add(egui::Label::new(RichText::new(text).size(13.0).color(ink)).truncate());
}

fn table(ui: &mut Ui, play: &mut Play) {
    let position = play.desk.table.position();
    let mover = position.turn().name();
    match play.endgames.look_up(&play.desk, &play.computer, play.settings.notation, &play.waker) {
        Err(share) => progress(ui, share, "Building the endgame table"),
        Ok(Err(error)) => note(ui, &crate::app::rulebook::capitalised(&format!("{error}."))),
        Ok(Ok((verdict, best))) => {
            ui.label(match verdict {
                tables::Verdict::Win(moves) => format!("By the table, {mover} mates in {moves}: {best}"),
                tables::Verdict::Draw => format!("By the table it is a draw: {best}"),
                tables::Verdict::Loss(moves) => format!("By the table, {mover} is mated in {moves}: {best}"),
            });
            if button(ui, "Practise against perfect play").clicked() {
                play.requests.write(Request::Start(Box::new(practice_game(position))));
            }
        }
    }
}
