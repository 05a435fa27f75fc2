//! The box for typing a move.

use bevy_egui::egui::{self, Event, Key, RichText, Ui};

use super::params::PlayParams;
use crate::app::board::takes_moves;
use crate::app::game::{GameCommand, GameNode};
use crate::app::requests::FileRequest;
use crate::app::widgets::{ThemeColours, named};
use crate::notation::{Style, cell_name, describe_state, has_letter, machine, read_move};
use crate::rules::{Move, Origin, Position};
use crate::text::{capitalised, quoted};

const LONGEST: usize = 80;

#[derive(Default)]
pub(crate) struct MoveBox {
    text: String,
    /// Why the text was refused, and in which position.
    fault: Option<(String, GameNode)>,
    /// A move of that position, to show how one is typed.
    example: Option<(String, GameNode)>,
}

/// With a move of this position, in letters that every keyboard has.
fn prompt(position: &Position, style: Style) -> String {
    let variant = position.variant();
    let latin_levels = style.latin_levels || !variant.board.level_label(0).is_ascii();
    let name = |cell| cell_name(variant, cell, Style { latin_levels, ..style });
    match position.legal_moves().first() {
        Some(&mv) => match (mv.from(), mv.promotion()) {
            (Origin::Cell(from), None)
                if variant.has_transfer()
                    && variant.board.same_level(from, position.target(mv))
                    && variant.board.square_name(mv.to())
                        == variant.board.square_name(position.target(mv)) =>
            {
                format!(
                    "Type a move, such as {}-{}",
                    variant.board.square_name(from),
                    variant.board.square_name(mv.to())
                )
            }
            (Origin::Cell(from), None) => {
                format!("Type a move, such as {}-{}", name(from), name(position.target(mv)))
            }
            _ => format!("Type a move, such as {}", machine(variant, mv)),
        },
        None => "Type a move".into(),
    }
}

impl MoveBox {
    pub(crate) fn show(&mut self, ui: &mut Ui, play: &mut PlayParams, takes_focus: bool) {
        let game = play.current.game();
        let here = play.current.place();
        let (example, _) = self
            .example
            .take()
            .filter(|example| example.1 == here)
            .unwrap_or_else(|| (prompt(game.position(), play.settings.notation), here));
        let id = ui.id().with("move box");
        // Who has just typed his own move still has the keyboard here when the answer comes.
        if ui.memory(|memory| memory.has_focus(id)) {
            let is_letter = |event: &mut Event| matches!(event, Event::Paste(text) if has_letter(text));
            for event in ui.input_mut(|input| input.events.extract_if(.., is_letter).collect::<Vec<_>>()) {
                if let Event::Paste(text) = event {
                    play.requests.write(FileRequest::Paste(text));
                }
            }
        }
        let field = egui::TextEdit::singleline(&mut self.text)
            .id(id)
            .hint_text(&example)
            .char_limit(LONGEST)
            .margin(egui::vec2(8.0, 6.0));
        let response =
            named(ui.add(field.desired_width(f32::INFINITY)), "Move box").on_hover_text("Type a move  (M)");
        self.example = Some((example, here));
        if self.fault.as_ref().is_some_and(|fault| fault.1 != here)
            || response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape))
        {
            (self.text, self.fault) = Default::default();
        }
        self.fault = self.fault.take().filter(|_| !response.changed());
        let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if entered && !self.text.trim().is_empty() {
            match self.read(play) {
                Ok(mv) => {
                    play.commands.write(GameCommand::Play(mv));
                    self.text.clear();
                }
                Err(reason) => self.fault = Some((quoted(&capitalised(&reason)), here)),
            }
            response.request_focus();
        } else if takes_focus {
            response.request_focus();
        }
        if let Some((reason, _)) = &self.fault {
            ui.label(RichText::new(reason).size(13.0).color(ThemeColours::of(ui.ctx()).danger));
        }
    }

    fn read(&self, play: &PlayParams) -> Result<Move, String> {
        let game = play.current.game();
        match takes_moves(game) {
            false => Err(format!("the game is over. {}.", describe_state(game))),
            true if play.current.awaits_computer() => Err("it is the computer's turn".into()),
            true => read_move(game.position(), &self.text).map_err(|error| {
                self.missing_promotion(game.position()).unwrap_or_else(|| error.to_string())
            }),
        }
    }

    /// Advice, if the text lacks only what a pawn becomes.
    fn missing_promotion(&self, position: &Position) -> Option<String> {
        let variant = position.variant();
        let endings = variant.promotions.iter().map(|&kind| format!("={}", variant.piece(kind).letter));
        let fits = |ending: &String| read_move(position, &format!("{}{ending}", self.text.trim())).is_ok();
        let endings: Vec<_> = endings.filter(fits).collect();
        (!endings.is_empty()).then(|| format!("add what the pawn becomes: {}", endings.join(", ")))
    }
}
