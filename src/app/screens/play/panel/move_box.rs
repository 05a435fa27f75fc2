//! The move box: a text field in which the player types a move and plays it with Enter.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Event, Key, Response, RichText, Ui};

use super::params::PlayParams;
use crate::app::board::accepts_moves;
use crate::app::game::{CurrentGame, GameCommand, GameNode};
use crate::app::requests::FileRequest;
use crate::app::widgets::{ThemeColours, named};
use crate::notation::{NotationStyle, cell_name, describe_state, has_letter, machine_text, read_move};
use crate::rules::{Move, Origin, Position};
use crate::text::{capitalised, with_curly_quotes};

/// The most characters that the field accepts, which is far more than any move needs.
const MAX_CHARS: usize = 80;

/// The move box, with what it remembers between frames.
#[derive(Default)]
pub(super) struct MoveBox {
    /// What the player has typed.
    text: String,
    /// Why the typed move was refused, if it was.
    refusal: Option<TextForPosition>,
    /// The hint in the empty field. It is cached, because finding its example move generates all legal moves.
    hint: Option<TextForPosition>,
    /// Whether the field is to take the keyboard focus when it is next shown.
    wants_focus: bool,
}

/// A text that applies only while one position is on the board.
struct TextForPosition {
    text: String,
    place: GameNode,
}

impl MoveBox {
    /// Makes the field take the keyboard focus when it is next shown.
    pub(super) fn request_focus(&mut self) {
        self.wants_focus = true;
    }

    /// Shows the field, plays the typed move on Enter, and shows the reason if the move is refused.
    pub(super) fn show(&mut self, ui: &mut Ui, play: &mut PlayParams) {
        let id = ui.id().with("move box");
        if ui.memory(|memory| memory.has_focus(id)) {
            divert_pasted_letters(ui, &mut play.requests);
        }
        let response = self.show_field(ui, id, play);

        let here = play.current.shown_node();
        let is_refusal_outdated = self.refusal.as_ref().is_some_and(|refusal| refusal.place != here);
        if is_refusal_outdated || was_left_with(Key::Escape, &response) {
            self.text.clear();
            self.refusal = None;
        }
        if response.changed() {
            self.refusal = None;
        }

        let is_submitted = was_left_with(Key::Enter, &response) && !self.text.trim().is_empty();
        if is_submitted {
            self.submit(play);
        }
        // Enter makes the field lose the keyboard focus, which is taken back for the next move.
        if is_submitted || self.wants_focus {
            response.request_focus();
            self.wants_focus = false;
        }

        if let Some(refusal) = &self.refusal {
            ui.label(RichText::new(&refusal.text).size(13.0).color(ThemeColours::of(ui.ctx()).danger));
        }
    }

    /// Shows the text field itself, with a hint that suits the position on the board.
    fn show_field(&mut self, ui: &mut Ui, id: egui::Id, play: &PlayParams) -> Response {
        let here = play.current.shown_node();
        if self.hint.as_ref().is_some_and(|hint| hint.place != here) {
            self.hint = None;
        }
        let hint = self.hint.get_or_insert_with(|| TextForPosition {
            text: hint_text(play.current.position(), play.settings.notation),
            place: here,
        });

        let field = egui::TextEdit::singleline(&mut self.text)
            .id(id)
            .hint_text(&hint.text)
            .char_limit(MAX_CHARS)
            .margin(egui::vec2(8.0, 6.0))
            .desired_width(f32::INFINITY);
        named(ui.add(field), "Move box").on_hover_text("Type a move  (M)")
    }

    /// Plays the typed move and empties the field, or keeps the reason why the move cannot be played.
    fn submit(&mut self, play: &mut PlayParams) {
        match read_typed_move(&self.text, &play.current) {
            Ok(mv) => {
                play.commands.write(GameCommand::Play(mv));
                self.text.clear();
            }
            Err(reason) => {
                let text = with_curly_quotes(&capitalised(&reason));
                self.refusal = Some(TextForPosition { text, place: play.current.shown_node() });
            }
        }
    }
}

/// Returns whether the player has just left the field by pressing `key`.
fn was_left_with(key: Key, field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(key))
}

/// Takes any pasted letter (a correspondence move) out of this frame's input, and has it opened as usual.
///
/// A player who has just typed their own move still has the keyboard focus in this field when the answer
/// arrives. The letter would otherwise be pasted into the field.
fn divert_pasted_letters(ui: &Ui, requests: &mut MessageWriter<FileRequest>) {
    let is_pasted_letter = |event: &mut Event| matches!(event, Event::Paste(text) if has_letter(text));
    let events: Vec<Event> = ui.input_mut(|input| input.events.extract_if(.., is_pasted_letter).collect());

    for event in events {
        if let Event::Paste(text) = event {
            requests.write(FileRequest::Paste(text));
        }
    }
}

/// Returns the move that `text` names in the position on the board, or the reason why it cannot be played.
fn read_typed_move(text: &str, current: &CurrentGame) -> Result<Move, String> {
    let game = current.game();
    if !accepts_moves(game) {
        return Err(format!("the game is over. {}.", describe_state(game)));
    }
    if current.awaits_opponent() {
        return Err("it is not your turn".into());
    }

    let error = match read_move(game.position(), text) {
        Ok(mv) => return Ok(mv),
        Err(error) => error,
    };
    let suffixes = completing_promotions(text, game.position());
    if suffixes.is_empty() {
        Err(error.to_string())
    } else {
        Err(format!("add what the pawn becomes: {}", suffixes.join(", ")))
    }
}

/// Returns the promotion suffixes, such as "=Q", that would turn `text` into a legal move.
fn completing_promotions(text: &str, position: &Position) -> Vec<String> {
    let variant = position.variant();

    let mut suffixes = Vec::new();
    for &kind in &variant.promotions {
        let suffix = format!("={}", variant.piece(kind).letter);
        let completed = format!("{}{suffix}", text.trim());
        if read_move(position, &completed).is_ok() {
            suffixes.push(suffix);
        }
    }
    suffixes
}

/// Returns the hint for the empty field, with a legal move of `position` as an example if there is one.
fn hint_text(position: &Position, style: NotationStyle) -> String {
    match position.legal_moves().first() {
        Some(&mv) => format!("Type a move, such as {}", typable_move(position, mv, style)),
        None => "Type a move".into(),
    }
}

/// Writes a move as it can be typed, in characters that every keyboard has.
fn typable_move(position: &Position, mv: Move, style: NotationStyle) -> String {
    let variant = position.variant();
    let board = &variant.board;

    // Drops, moves of a platform and promotions need more than two cells' names.
    let Origin::Cell(from) = mv.from() else {
        return machine_text(variant, mv);
    };
    if mv.promotion().is_some() {
        return machine_text(variant, mv);
    }

    // With a transfer, as in Alice Chess, a piece moves on its own level and then passes to another. If it
    // ends on the same square there, the names of the squares are enough.
    let target = position.target(mv);
    let can_omit_levels = variant.has_transfer()
        && board.are_on_same_level(from, target)
        && board.square_name(mv.to()) == board.square_name(target);
    if can_omit_levels {
        return format!("{}-{}", board.square_name(from), board.square_name(target));
    }

    // Levels with Greek letters are written with Latin ones.
    let latin_levels = style.latin_levels || !board.level_label(0).is_ascii();
    let style = NotationStyle { latin_levels, ..style };
    format!("{}-{}", cell_name(variant, from, style), cell_name(variant, target, style))
}
