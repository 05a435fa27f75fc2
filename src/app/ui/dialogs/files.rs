//! Lists of games to open, and what to do about one that cannot be read.

use std::time::Duration;

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::modal;
use crate::app::dialog::Dialog;
use crate::app::files::Request;
use crate::app::store::{Memory, RecentGame};
use crate::app::ui::Chrome;
use crate::app::ui::theme::Tones;
use crate::app::ui::widgets::{button, card, from_right, list_row, note, primary, scrolling, section};
use crate::rules::{Action, Game};
use crate::text::{counted, excerpt, quoted};

pub(super) fn show(
    (chrome, memory): (Res<Chrome>, Res<Memory>),
    mut dialog: ResMut<Dialog>,
    mut requests: MessageWriter<Request>,
) {
    let mut request = None;
    let closed = match &*dialog {
        Dialog::Recent(games) => modal(
            &chrome.ctx,
            "Recent games",
            vec2(680.0, ((games.len() + memory.recent_files.len()) as f32 * 32.0 + 124.0).min(560.0)),
            |ui| {
                request = scrolling(ui, "recent", |ui| recent(ui, games, &memory));
                false
            },
        ),
        Dialog::Games(file, path) => modal(
            &chrome.ctx,
            &format!("Choose one of {} games", file.len()),
            vec2(680.0, (file.len() as f32 * 36.0 + 50.0).min(560.0)),
            |ui| {
                egui::ScrollArea::vertical().auto_shrink(false).show_rows(
                    ui,
                    30.0,
                    file.len(),
                    |ui, rows| {
                        for index in rows {
                            if list_row(ui, false, &format!("{}. {}", index + 1, file.title(index)), "")
                                .clicked()
                            {
                                request = Some(Request::Pick(file.clone(), path.clone(), index));
                            }
                        }
                    },
                );
                false
            },
        ),
        Dialog::Unreadable(reason, part) => {
            let part = part.as_deref().filter(|game| !game.children(Game::ROOT).is_empty());
            let title =
                if part.is_some() { "This game cannot be read to its end" } else { "This cannot be opened" };
            modal(&chrome.ctx, title, vec2(600.0, 0.0), |ui| unreadable(ui, reason, part, &mut request))
        }
        _ => return,
    };
    if closed || request.is_some() {
        *dialog = Dialog::None;
    }
    requests.write_batch(request);
}

fn age(age: Duration) -> String {
    let (count, unit) = match age.as_secs() {
        ..60 => return "just now".into(),
        seconds @ ..3600 => (seconds / 60, "minute"),
        seconds @ ..86_400 => (seconds / 3600, "hour"),
        seconds => (seconds / 86_400, "day"),
    };
    counted(count as usize, unit) + " ago"
}

fn recent(ui: &mut Ui, games: &[RecentGame], memory: &Memory) -> Option<Request> {
    let mut request = None;
    ui.spacing_mut().item_spacing.y = 2.0;
    if !memory.recent_files.is_empty() {
        section(ui, "Files");
    }
    for path in &memory.recent_files {
        let folder = excerpt(&path.parent().unwrap_or(path).to_string_lossy());
        if list_row(ui, false, &path.file_name().unwrap_or_default().to_string_lossy(), &folder).clicked() {
            request = Some(Request::Open(path.clone()));
        }
    }
    section(ui, "Played here");
    for game in games {
        if list_row(ui, false, &game.title, &age(game.age)).clicked() {
            request = Some(Request::Resume(game.path.clone()));
        }
    }
    if games.is_empty() {
        note(ui, "When you start another game, the one in hand is kept here.");
    }
    request
}

fn unreadable(ui: &mut Ui, reason: &str, part: Option<&Game>, request: &mut Option<Request>) -> bool {
    card(ui, |ui| {
        let reason = RichText::new(quoted(reason)).color(Tones::of(ui.ctx()).danger);
        egui::ScrollArea::vertical()
            .max_height(300.0)
            .show(ui, |ui| ui.add(egui::Label::new(reason).selectable(true)));
    });
    note(ui, "The game in hand and the file are as they were.");
    from_right(ui, |ui| {
        if let Some(game) = part {
            let last = game.action(game.main_line_end());
            let round =
                if let Some(Action::Move(played)) = last { played.round } else { game.position().round() };
            let offer = format!("Open it as far as move {round}");
            *request = primary(ui, &offer).clicked().then(|| Request::Start(Box::new(game.clone())));
        }
        button(ui, "Close").clicked()
    })
}
