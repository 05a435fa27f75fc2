//! The Notes drawer, in which the player annotates the move on the board.
//!
//! A move can get a comment, a glyph such as `!?`, and a camera view. Its line can be made the main line, or
//! be deleted.

use bevy_egui::egui::{self, Ui};

use super::params::PlayParams;
use crate::app::game::{CurrentGame, GameCommand, GameNode};
use crate::app::widgets::{button, button_enabled_if, named, note, toggle_button};
use crate::notation::{MAX_COMMENT_CHARS, glyph_text};
use crate::rules::{Action, Game};
use crate::session::Rewrite;

/// The height of one row of text in a comment field, in points.
const TEXT_ROW_HEIGHT: f32 = 18.0;
/// The space between a comment field's edge and its text, in points.
const FIELD_MARGIN: f32 = 6.0;

/// A glyph with which the player can judge a move.
struct GlyphButton {
    /// The glyph's number in PGN, where it is called a numeric annotation glyph.
    glyph: u8,
    meaning: &'static str,
}

/// The glyphs from the best to the worst: `!!`, `!`, `!?`, `?!`, `?` and `??`.
const GLYPH_BUTTONS: [GlyphButton; 6] = [
    GlyphButton { glyph: 3, meaning: "Brilliant" },
    GlyphButton { glyph: 1, meaning: "Good" },
    GlyphButton { glyph: 5, meaning: "Interesting" },
    GlyphButton { glyph: 6, meaning: "Dubious" },
    GlyphButton { glyph: 2, meaning: "A mistake" },
    GlyphButton { glyph: 4, meaning: "A blunder" },
];

/// The Notes drawer, with what it remembers between frames.
#[derive(Default)]
pub(super) struct NotesEditor {
    draft: Option<CommentDraft>,
}

impl NotesEditor {
    /// Shows the drawer for the move on the board.
    pub(super) fn show(&mut self, ui: &mut Ui, play: &mut PlayParams) {
        self.show_comment_fields(ui, play);
        show_glyph_buttons(ui, play);
        ui.horizontal_wrapped(|ui| {
            show_camera_button(ui, play);
            show_editing_buttons(ui, play);
        });
    }

    /// Shows the fields for the move's comments, and sends every edit to the game.
    fn show_comment_fields(&mut self, ui: &mut Ui, play: &mut PlayParams) {
        let place = play.current.shown_node();
        let node = place.node;

        // The draft is kept only while the player types about this move. Otherwise it follows the game.
        let is_typing = ui.ctx().text_edit_focused();
        let is_for_this_move = self.draft.as_ref().is_some_and(|draft| draft.place == place);
        if !is_typing || !is_for_this_move {
            self.draft = None;
        }
        let draft = self.draft.get_or_insert_with(|| CommentDraft::from_game(&play.current));

        if let Some(preface) = &mut draft.preface {
            let field =
                CommentField { name: "Comment before the move", hint: "A comment before this move", rows: 1 };
            if let Some(edited) = field.show(ui, preface) {
                play.commands.write(GameCommand::SetPreface(node, edited));
            }
        }

        let hint = if node == Game::ROOT { "A comment on the game" } else { "A comment on this move" };
        let field = CommentField { name: "Comment", hint, rows: 3 };
        if let Some(edited) = field.show(ui, &mut draft.comment) {
            play.commands.write(GameCommand::SetComment(node, edited));
        }
    }
}

/// The comments on a move as they are being typed. The fields need a copy of their own, since the game hears
/// of each edit only a frame later.
struct CommentDraft {
    place: GameNode,
    comment: String,
    /// The comment before the move. Only a move that already has such a comment gets a field for it.
    preface: Option<String>,
}

impl CommentDraft {
    /// Returns a draft with the comments that the game holds for the move on the board.
    fn from_game(current: &CurrentGame) -> CommentDraft {
        let place = current.shown_node();
        let notes = current.game().notes(place.node);
        CommentDraft {
            place,
            comment: notes.comment.clone(),
            preface: notes.preface.as_ref().map(|preface| preface.comment.clone()),
        }
    }
}

/// A scrolling text field for a comment.
struct CommentField {
    /// The name by which screen readers and tests find the field.
    name: &'static str,
    /// What the field shows while it is empty.
    hint: &'static str,
    /// The field's height, in rows of text.
    rows: usize,
}

impl CommentField {
    /// Shows the field, and returns the edited text if the player has changed it.
    ///
    /// An edit that makes the comment too long is returned too, so that the game can refuse it with a
    /// message, but `text` then stays as it was.
    fn show(&self, ui: &mut Ui, text: &mut String) -> Option<String> {
        if is_too_long(text) {
            note(ui, "This comment is too long to be edited here.");
            return None;
        }

        let mut edited = text.clone();
        // The field allows one character too many, so that an overlong text is noticed, not silently cut.
        let field = egui::TextEdit::multiline(&mut edited)
            .hint_text(self.hint)
            .char_limit(MAX_COMMENT_CHARS + 1)
            .desired_rows(self.rows)
            .desired_width(f32::INFINITY)
            .margin(FIELD_MARGIN);
        let height = self.rows as f32 * TEXT_ROW_HEIGHT + 2.0 * FIELD_MARGIN;
        let scroll_area =
            egui::ScrollArea::vertical().id_salt(self.name).max_height(height).min_scrolled_height(height);

        let response = scroll_area.show(ui, |ui| named(ui.add(field), self.name)).inner;
        if !response.changed() {
            return None;
        }
        if !is_too_long(&edited) {
            text.clone_from(&edited);
        }
        Some(edited)
    }
}

/// Returns whether a comment has more characters than the game accepts. It stops counting at the limit.
fn is_too_long(comment: &str) -> bool {
    comment.chars().nth(MAX_COMMENT_CHARS).is_some()
}

/// Shows a toggle for each glyph. They are disabled at the start of the game and on an event.
fn show_glyph_buttons(ui: &mut Ui, play: &mut PlayParams) {
    let game = play.current.game();
    let node = game.current();
    let is_move = matches!(game.action(node), Some(Action::Move(_)));

    ui.add_enabled_ui(is_move, |ui| {
        ui.horizontal(|ui| {
            for GlyphButton { glyph, meaning } in GLYPH_BUTTONS {
                let is_set = game.notes(node).glyphs.contains(&glyph);
                if toggle_button(ui, is_set, &glyph_text(glyph)).on_hover_text(meaning).clicked() {
                    let new_glyph = if is_set { None } else { Some(glyph) };
                    play.commands.write(GameCommand::SetJudgement(node, new_glyph));
                }
            }
        });
    });
}

/// Shows the button that stores the camera's view with the move, or forgets the view that is stored.
fn show_camera_button(ui: &mut Ui, play: &mut PlayParams) {
    let game = play.current.game();
    let has_view = game.notes(game.current()).camera().is_some();

    let text = if has_view { "Forget the view" } else { "Keep this view" };
    let tooltip = "An exhibit of this game (F5) shows the move from the view that is kept with it.";
    if button(ui, text).on_hover_text(tooltip).clicked() {
        let new_view = if has_view { None } else { Some(play.view.viewpoint(play.orbit_camera.orbit)) };
        play.commands.write(GameCommand::SetViewpoint(new_view));
    }
}

/// Shows the buttons that clear the move's arrows, make its line the main line, and delete it.
fn show_editing_buttons(ui: &mut Ui, play: &mut PlayParams) {
    let game = play.current.game();
    let node = game.current();

    let has_drawings = !game.notes(node).drawings.is_empty();
    let clear_arrows = button_enabled_if(ui, has_drawings, "Clear arrows");
    if clear_arrows.on_disabled_hover_text("Drag with the right button to draw one.").clicked() {
        play.commands.write(GameCommand::ClearDrawings);
    }

    let is_in_variation = !play.move_list.is_on_main_line;
    if button_enabled_if(ui, is_in_variation, "Make main line").clicked() {
        play.commands.write(GameCommand::Rewrite(Rewrite::ContinueFrom(game.line_end(node))));
    }

    let can_delete = node != Game::ROOT;
    if button_enabled_if(ui, can_delete, "Delete from here").clicked() {
        play.commands.write(GameCommand::Rewrite(Rewrite::Delete(node)));
    }
}
