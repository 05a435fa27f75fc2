//! Writing on the move on show: a comment, a mark, a camera, and what becomes of its line.

use bevy_egui::egui::{self, Ui};

use super::params::PlayParams;
use crate::app::game::{GameCommand, GameNode};
use crate::app::widgets::{button, button_if, named, note, toggle};
use crate::notation::{MAX_COMMENT_CHARS, glyph_text};
use crate::rules::{Action, Game};
use crate::session::Rewrite;

const MARKS: [(u8, &str); 6] =
    [(3, "Brilliant"), (1, "Good"), (5, "Interesting"), (6, "Dubious"), (2, "A mistake"), (4, "A blunder")];

/// The comments on a move as they are being typed, since the game hears of them a frame later.
#[derive(Default)]
pub(crate) struct CommentDraft(Option<TypedComments>);

struct TypedComments {
    place: GameNode,
    comment: String,
    /// The comment before the move. Only a move that has come with one gets a box for it.
    preface: Option<String>,
}

/// Shows a box for a comment, and returns the text if it has changed. A change that makes the text too long
/// is returned too, so that the game can refuse it in words, but the box keeps the old text.
fn comment_box(ui: &mut Ui, name: &str, hint: &str, rows: usize, text: &mut String) -> Option<String> {
    const ROW_HEIGHT: f32 = 18.0;
    const MARGIN: f32 = 6.0;

    if text.chars().nth(MAX_COMMENT_CHARS).is_some() {
        note(ui, "This comment is too long to be edited here.");
        return None;
    }
    let mut typed = text.clone();
    let field = egui::TextEdit::multiline(&mut typed)
        .hint_text(hint)
        .char_limit(MAX_COMMENT_CHARS + 1)
        .desired_rows(rows)
        .desired_width(f32::INFINITY)
        .margin(MARGIN);
    let height = rows as f32 * ROW_HEIGHT + 2.0 * MARGIN;
    let scroll = egui::ScrollArea::vertical().id_salt(name).max_height(height).min_scrolled_height(height);
    if !scroll.show(ui, |ui| named(ui.add(field), name)).inner.changed() {
        return None;
    }
    if typed.chars().count() <= MAX_COMMENT_CHARS {
        text.clone_from(&typed);
    }
    Some(typed)
}

pub(crate) fn show(ui: &mut Ui, play: &mut PlayParams, state: &mut CommentDraft) {
    let game = play.current.game();
    let node = game.current();
    let notes = game.notes(node);
    let place = play.current.place();
    let is_typing = ui.ctx().text_edit_focused();
    state.0.take_if(|draft| draft.place != place || !is_typing);
    let draft = state.0.get_or_insert_with(|| TypedComments {
        place,
        comment: notes.comment.clone(),
        preface: notes.preface.as_ref().map(|preface| preface.comment.clone()),
    });
    if let Some(preface) = &mut draft.preface
        && let Some(typed) =
            comment_box(ui, "Comment before the move", "A comment before this move", 1, preface)
    {
        play.commands.write(GameCommand::Preface(node, typed));
    }
    let hint = if node == Game::ROOT { "A comment on the game" } else { "A comment on this move" };
    if let Some(typed) = comment_box(ui, "Comment", hint, 3, &mut draft.comment) {
        play.commands.write(GameCommand::Comment(node, typed));
    }
    ui.add_enabled_ui(matches!(game.action(node), Some(Action::Move(_))), |ui| {
        ui.horizontal(|ui| {
            for (glyph, meaning) in MARKS {
                let is_set = notes.glyphs.contains(&glyph);
                if toggle(ui, is_set, &glyph_text(glyph)).on_hover_text(meaning).clicked() {
                    play.commands.write(GameCommand::Judge(node, Some(glyph).filter(|_| !is_set)));
                }
            }
        });
    });
    ui.horizontal_wrapped(|ui| {
        let camera = if notes.camera().is_some() { "Forget the view" } else { "Keep this view" };
        if button(ui, camera)
            .on_hover_text("An exhibit of this game (F5) shows the move from the view that is kept with it.")
            .clicked()
        {
            play.commands.write(GameCommand::Camera(
                notes.camera().is_none().then(|| play.view.camera(play.orbit_camera.orbit)),
            ));
        }
        let arrows = button_if(ui, !notes.drawings.is_empty(), "Clear arrows");
        let offers = [
            (
                arrows.on_disabled_hover_text("Drag with the right button to draw one."),
                GameCommand::ClearDrawings,
            ),
            (
                button_if(ui, !play.move_list.on_main_line, "Make main line"),
                GameCommand::Rewrite(Rewrite::ContinueFrom(game.line_end(node))),
            ),
            (
                button_if(ui, node != Game::ROOT, "Delete from here"),
                GameCommand::Rewrite(Rewrite::Delete(node)),
            ),
        ];
        play.commands.write_batch(offers.into_iter().filter(|offer| offer.0.clicked()).map(|offer| offer.1));
    });
}
