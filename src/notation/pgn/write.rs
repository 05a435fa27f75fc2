//! Writing a game with its whole tree.
//!
//! On a flat board the moves are in SAN, for other programs. Elsewhere they are in machine form: it means
//! the same whatever the reader's settings, and needs no position to write.

use super::comment::{ANALYSIS_FOLLOWS, write_comment, write_event};
use super::escape::escape_tag;
use super::header::FORMAT;
use super::lexer::is_name_char;
use super::lines::Lines;
use super::tag::{self, is_derived};
use crate::notation::read_move::Resolver;
use crate::notation::score::score_without;
use crate::notation::write_move::{has_san, mark_text, portable};
use crate::notation::{Style, machine, write_fen, write_position};
use crate::rules::{Action, Game, Move, NodeId, Notes, Outcome, Player, Position};

/// The game as PGN. The tags of [`tag::AUTOSAVE`] are left out, since they tell of this computer.
pub(crate) fn write_game(game: &Game) -> String {
    let end = game.main_line_end();
    let result = result(game, end);
    let walker = has_san(game.variant()).then(|| game.clone());
    let mut writer = MovetextWriter { game, end, walker, lines: Lines::default(), round: None };
    writer.notes(game.notes(Game::ROOT));
    writer.tree();
    writer.lines.word(&result);
    let escape_lines: String = game.escape_lines.iter().map(|line| format!("%{line}\n")).collect();
    let result_tag = match &game.unusual_result {
        Some(unusual) if unusual.end == end => &unusual.text,
        _ => &result,
    };
    format!("{escape_lines}{}\n{}", tags(game, result_tag), writer.lines.finish())
}

/// Adds to a written game the tag by which its autosave finds the player's file.
pub(crate) fn with_autosave_source(written: &str, source: &str) -> String {
    const VARIANT_LINE: &str = "\n[Variant ";
    let tag = write_tag(tag::AUTOSAVE_SOURCE, source);
    written.replacen(VARIANT_LINE, &format!("\n{}{VARIANT_LINE}", tag.trim_end()), 1)
}

/// The score of the line that ends at this node.
pub(crate) fn result(game: &Game, end: NodeId) -> String {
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

/// The children of a node that are written in a variation that repeats its move. These are the analysis
/// after the main line's `end`, and, where other programs will read the game, the alternatives to an event.
/// Those programs see a mere comment in an event, so to them a variation after it replaces the move before.
pub(super) fn repeated_sequel(game: &Game, node: NodeId, end: NodeId) -> &[NodeId] {
    let is_move = |node| matches!(game.action(node), Some(Action::Move(_) | Action::NullMove(..)));
    match game.children(node) {
        analysis if node == end && node != Game::ROOT => analysis,
        [event, others @ ..] if is_move(node) && !is_move(*event) && has_san(game.variant()) => others,
        _ => &[],
    }
}

/// Whether reading the result alone brings the main line's last node back.
fn result_says_it_all(game: &Game, end: NodeId) -> bool {
    let Some(parent) = game.parent(end) else { return false };
    let is_implied = match game.action(end) {
        Some(Action::AgreeDraw) => game.outcome_at(parent).is_none(),
        action => matches!(action, Some(Action::Award(_))),
    };
    let has_variations = game.children(parent).len() > 1 + repeated_sequel(game, parent, end).len();
    is_implied && !has_variations && *game.notes(end) == Notes::default()
}

pub(in crate::notation) fn write_tag(name: &str, value: &str) -> String {
    format!("[{name} \"{}\"]\n", escape_tag(value))
}

fn tags(game: &Game, result: &str) -> String {
    let mut tags = Vec::new();
    for (name, value) in &game.tags {
        let name = name.replace(|c| !is_name_char(c), "_");
        if !name.is_empty() && !is_derived(&name) && !tag::is_among(&tag::AUTOSAVE, &name) {
            tags.push((name, value.clone()));
        }
    }
    let roster = tags.iter().take_while(|(name, _)| tag::is_among(&tag::ROSTER, name)).count();
    tags.insert(roster, (tag::RESULT.into(), result.into()));
    let mut rules = rule_tags(game);
    let carried = rules.split_off(rules.len() - game.variant().definition.own_texts().count());
    // Other programs need FEN, and `Position` says what FEN cannot.
    if rules.iter().any(|(name, _)| name == "Position")
        && let Some(fen) = write_fen(game.start())
    {
        rules.push((tag::SET_UP.into(), "1".into()));
        rules.push((tag::FEN.into(), fen));
    }
    rules.push((tag::FORMAT.into(), FORMAT.to_string()));
    rules.extend(carried);
    tags.iter().chain(&rules).map(|(name, value)| write_tag(name, value)).collect()
}

/// The tags that give the game's variant and its first position.
pub(in crate::notation) fn rule_tags(game: &Game) -> Vec<(String, String)> {
    let variant = game.variant();
    let mut tags = vec![("Variant".into(), variant.id().into())];
    let options: Vec<_> = variant.choices().iter().map(|(key, value)| format!("{key}={value}")).collect();
    tags.extend((!options.is_empty()).then(|| ("Options".into(), options.join(" "))));
    if *game.start() != Position::start(variant) {
        tags.push(("Position".into(), write_position(game.start())));
    }
    let carried = (1..).zip(variant.definition.own_texts());
    tags.extend(carried.map(|(number, text)| (format!("{}{number}", tag::CARRIED), text.into())));
    tags
}

/// What is left to write. A list of these takes the place of recursion, so any depth is safe.
enum WriteStep<'a> {
    /// Everything that follows a node.
    Sequel(NodeId),
    /// Siblings with their sequels: the first goes on with the line, and the others are its variations.
    Alternatives(&'a [NodeId]),
    /// A node with its sequel, in brackets.
    Variation(NodeId),
    /// A node again, in brackets, to carry its [`repeated_sequel`].
    Repeat(NodeId),
    Close,
}

struct MovetextWriter<'a> {
    game: &'a Game,
    /// The end of the main line.
    end: NodeId,
    /// A copy whose cursor finds the positions, where the moves are written in SAN.
    walker: Option<Game>,
    lines: Lines,
    /// The move number that still holds, unless something has interrupted the moves.
    round: Option<u32>,
}

impl MovetextWriter<'_> {
    fn tree(&mut self) {
        let game = self.game;
        if self.end == Game::ROOT && !game.children(Game::ROOT).is_empty() {
            self.lines.word(ANALYSIS_FOLLOWS);
        }
        let mut steps = vec![WriteStep::Sequel(Game::ROOT)];
        while let Some(step) = steps.pop() {
            match step {
                WriteStep::Sequel(node) => {
                    let children = game.children(node);
                    let repeated = repeated_sequel(game, node, self.end);
                    steps.push(WriteStep::Alternatives(&children[..children.len() - repeated.len()]));
                    if !repeated.is_empty() {
                        steps.push(WriteStep::Repeat(node));
                    }
                }
                WriteStep::Alternatives([]) => {}
                WriteStep::Alternatives([last, ..])
                    if *last == self.end && result_says_it_all(game, *last) => {}
                WriteStep::Alternatives([first, others @ ..]) => {
                    self.continuation(*first);
                    Self::schedule(*first, others, &mut steps);
                }
                WriteStep::Variation(node) => {
                    self.open_variation(node);
                    self.action(node);
                    self.notes(game.notes(node));
                    steps.push(WriteStep::Close);
                    steps.push(WriteStep::Sequel(node));
                }
                WriteStep::Repeat(node) => {
                    let [first, others @ ..] = repeated_sequel(game, node, self.end) else { continue };
                    self.open_variation(*first);
                    self.action(node);
                    self.action(*first);
                    self.notes(game.notes(*first));
                    steps.push(WriteStep::Close);
                    Self::schedule(*first, others, &mut steps);
                }
                WriteStep::Close => {
                    self.lines.close_variation();
                    self.round = None;
                }
            }
        }
    }

    /// Arranges for what follows a written node: the variations that replace it, and then its own sequel.
    fn schedule(node: NodeId, variations: &[NodeId], steps: &mut Vec<WriteStep>) {
        steps.push(WriteStep::Sequel(node));
        steps.extend(variations.iter().rev().map(|&variation| WriteStep::Variation(variation)));
    }

    /// Writes the bracket, and the preface of the variation's first new node.
    fn open_variation(&mut self, first_new: NodeId) {
        self.lines.open_variation();
        self.round = None;
        if let Some(preface) = &self.game.notes(first_new).preface {
            self.notes(preface);
        }
    }

    /// Writes a node that goes on with its line. It has a preface if it once opened a variation. The words
    /// of that stay before the move, but glyphs and commands would pass to the previous move there.
    fn continuation(&mut self, node: NodeId) {
        let notes = self.game.notes(node);
        let Some(preface) = &notes.preface else {
            self.action(node);
            self.notes(notes);
            return;
        };
        self.notes(&Notes::of_comment(&preface.comment));
        self.action(node);
        let mut merged = notes.clone();
        merged.append(Notes { comment: String::new(), ..Notes::clone(preface) });
        self.notes(&merged);
    }

    /// With its space, or nothing while the last one holds.
    fn number(&mut self, player: Player, round: u32) -> String {
        let dots = if player == self.game.variant().order[0] { "." } else { "..." };
        if self.round.replace(round) == Some(round) { String::new() } else { format!("{round}{dots} ") }
    }

    fn move_text(&mut self, node: NodeId, mv: Move) -> String {
        let Some((walker, parent)) = self.walker.as_mut().zip(self.game.parent(node)) else {
            return machine(self.game.variant(), mv);
        };
        walker.go_to(parent);
        portable(&Resolver::new(walker.position()), mv)
    }

    fn action(&mut self, node: NodeId) {
        let text = match self.game.action(node) {
            Some(Action::Move(played)) => {
                let mark = mark_text(played.mark, Style { plus_marks: true, ..Style::default() });
                self.number(played.player, played.round) + &self.move_text(node, played.mv) + mark
            }
            Some(Action::NullMove(player, round)) => self.number(player, round) + "--",
            event => {
                self.round = None;
                event.and_then(write_event).unwrap_or_default()
            }
        };
        self.lines.word(&text);
    }

    /// Writes all but the preface.
    fn notes(&mut self, notes: &Notes) {
        for glyph in &notes.glyphs {
            self.lines.word(&format!("${glyph}"));
        }
        if let Some(comment) = write_comment(&self.game.variant().board, notes) {
            self.lines.word(&comment);
            self.round = None;
        }
        for line in &notes.escape_lines {
            self.lines.escape_line(line);
        }
    }
}
