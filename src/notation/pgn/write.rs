//! Writing a game with its whole tree.
//!
//! Moves are in machine form: it means the same whatever the reader's settings, and needs no
//! position to write, so that saving after every move stays cheap.

use super::comment::{write_comment, write_event};
use super::escape::escape_tag;
use super::header::{CARRIED_TAG, FORMAT, FORMAT_TAG, is_derived};
use super::lexer::is_name_char;
use crate::notation::score::score_without;
use crate::notation::write_move::mark_text;
use crate::notation::{Style, machine, write_position};
use crate::rules::{Action, Game, NodeId, Notes, Outcome, Position};

const LINE_WIDTH: usize = 80;

pub(crate) fn write_game(game: &Game) -> String {
    let end = game.main_line_end();
    let result = result(game, end);
    let mut writer = Writer { game, text: tags(game, &result) + "\n", column: 0, round: None };
    writer.notes(Game::ROOT);
    writer.tree(Some(end).filter(|&end| result_says_it_all(game, end)));
    writer.word(&result);
    writer.text + "\n"
}

fn result(game: &Game, end: NodeId) -> String {
    let (outcome, players) = (game.outcome_at(end), game.variant().players().len());
    let at_end = matches!(outcome, Some(Outcome::Draw(_)) if players > 2).then(|| {
        let mut game = game.clone();
        game.go_to(end);
        game
    });
    score_without(outcome, players, |player| {
        at_end.as_ref().is_some_and(|game| game.position().is_out(player))
    })
}

/// Whether reading the result alone brings the main line's last node back.
fn result_says_it_all(game: &Game, end: NodeId) -> bool {
    let Some(parent) = game.parent(end) else { return false };
    let is_implied = match game.action(end) {
        Some(Action::AgreeDraw) => game.outcome_at(parent).is_none(),
        action => matches!(action, Some(Action::Award(_))),
    };
    is_implied && *game.notes(end) == Notes::default() && game.children(parent).len() == 1
}

fn tags(game: &Game, result: &str) -> String {
    let variant = game.variant();
    let mut text = String::new();
    let mut tag = |name: &str, value: &str| text += &format!("[{name} \"{}\"]\n", escape_tag(value));
    for (name, value) in &game.tags {
        let name = name.replace(|c| !is_name_char(c), "_");
        if !name.is_empty() && !is_derived(&name) {
            tag(&name, value);
        }
    }
    tag("Result", result);
    tag("Variant", variant.id());
    let options: Vec<_> = variant.choices().iter().map(|(key, value)| format!("{key}={value}")).collect();
    if !options.is_empty() {
        tag("Options", &options.join(" "));
    }
    let has_foreign_start = game.tag("FEN").is_some();
    if *game.start() != Position::start(variant) || has_foreign_start {
        tag("Position", &write_position(game.start()));
    }
    tag(FORMAT_TAG, &FORMAT.to_string());
    for (number, carried) in (1..).zip(variant.recipe.own_texts()) {
        tag(&format!("{CARRIED_TAG}{number}"), carried);
    }
    text
}

/// What is left to write. A list of these takes the place of recursion, so any depth is safe.
enum Step {
    /// Everything that follows a node.
    Sequel(NodeId),
    /// A node with its sequel, in brackets.
    Variation(NodeId),
    Close,
}

struct Writer<'a> {
    game: &'a Game,
    text: String,
    column: usize,
    /// The move number that still holds, unless something has interrupted the moves.
    round: Option<u32>,
}

impl Writer<'_> {
    fn word(&mut self, word: &str) {
        let length = word.chars().count();
        if self.column > 0 && self.column + 1 + length > LINE_WIDTH {
            self.text.push('\n');
            self.column = 0;
        } else if self.column > 0 {
            self.text.push(' ');
            self.column += 1;
        }
        self.text += word;
        self.column += length;
    }

    fn tree(&mut self, unwritten: Option<NodeId>) {
        let mut steps = vec![Step::Sequel(Game::ROOT)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Sequel(node) => match self.game.children(node) {
                    [main, others @ ..] if Some(*main) != unwritten => {
                        self.node(*main, "");
                        steps.push(Step::Sequel(*main));
                        steps.extend(others.iter().rev().map(|&other| Step::Variation(other)));
                    }
                    _ => {}
                },
                Step::Variation(node) => {
                    self.round = None;
                    self.node(node, "(");
                    steps.extend([Step::Close, Step::Sequel(node)]);
                }
                Step::Close => {
                    self.text.push(')');
                    self.column += 1;
                    self.round = None;
                }
            }
        }
    }

    fn node(&mut self, node: NodeId, opening: &str) {
        let variant = self.game.variant();
        let text = match self.game.action(node) {
            Some(Action::Move(played)) => {
                let dots = if played.piece.owner == variant.order[0] { "." } else { "..." };
                let is_numbered = self.round.replace(played.round) != Some(played.round);
                let number = if is_numbered { format!("{}{dots} ", played.round) } else { String::new() };
                let mark = mark_text(played.mark, Style { plus_marks: true, ..Style::default() });
                format!("{number}{}{mark}", machine(variant, played.mv))
            }
            event => {
                self.round = None;
                event.and_then(write_event).unwrap_or_default()
            }
        };
        self.word(&format!("{opening}{text}"));
        self.notes(node);
    }

    fn notes(&mut self, node: NodeId) {
        let notes = self.game.notes(node);
        for glyph in &notes.glyphs {
            self.word(&format!("${glyph}"));
        }
        if let Some(comment) = write_comment(&self.game.variant().board, notes) {
            self.word(&comment);
            self.round = None;
        }
    }
}
