//! Writing a game's moves, comments and variations.
//!
//! On a flat board the moves are in Standard Algebraic Notation (SAN), such as `Nf3`, so that other programs
//! can read them. Elsewhere they are in machine form, such as `Ab1Ac3`: that means the same whatever the
//! reader's settings, and it can be written without knowing the position.
//!
//! The tree is walked depth first. A stack of [`WriteStep`]s takes the place of recursion, so any
//! depth is safe.

use super::child_groups::ChildGroups;
use super::lines::LineFiller;
use crate::notation::pgn::comment::{ANALYSIS_FOLLOWS, write_comment, write_event};
use crate::notation::read_move::Resolver;
use crate::notation::write_move::{has_san, mark_text, portable_text};
use crate::notation::{NotationStyle, machine_text};
use crate::rules::{Action, Game, Move, NodeId, Notes, Player};

/// How PGN writes a null move, by which a player passes.
const NULL_MOVE: &str = "--";

/// Returns the movetext of a game whose main line ends at `main_line_end`, with `score` as its last word.
pub(super) fn write_movetext(game: &Game, main_line_end: NodeId, score: &str) -> String {
    let game_for_san = if has_san(game.variant()) { Some(game.clone()) } else { None };
    let mut writer = MovetextWriter {
        game,
        main_line_end,
        game_for_san,
        pending_steps: Vec::new(),
        lines: LineFiller::default(),
        current_move_number: None,
    };

    writer.write_notes(game.notes(Game::ROOT));
    writer.write_tree();
    writer.lines.push_word(score);
    writer.lines.finish()
}

/// A part of the tree that is still to be written.
enum WriteStep<'a> {
    /// Everything that follows a node which has been written already.
    Descendants(NodeId),
    /// Siblings with their descendants. The first continues the line, and the others are its variations.
    Alternatives(&'a [NodeId]),
    /// A node with its descendants, in brackets.
    Variation(NodeId),
    /// A variation that repeats the move of `node`, and then goes on with `children`. See [`ChildGroups`].
    RepeatingVariation { node: NodeId, children: &'a [NodeId] },
    /// The bracket that closes a variation.
    CloseVariation,
}

/// The state of writing one game's movetext.
struct MovetextWriter<'a> {
    game: &'a Game,
    main_line_end: NodeId,
    /// A copy of the game whose cursor is moved about to find the position before each move, which SAN
    /// depends on. It is `None` if the moves are written in machine form.
    game_for_san: Option<Game>,
    /// What is left to write. This is a stack, so the step that is pushed last is written first.
    pending_steps: Vec<WriteStep<'a>>,
    lines: LineFiller,
    /// The move number that was written last. It is `None` once a comment, an event or a bracket has
    /// interrupted the moves, so that the next move gets its number again.
    current_move_number: Option<u32>,
}

impl MovetextWriter<'_> {
    /// Writes every node of the game but the root.
    fn write_tree(&mut self) {
        let has_only_analysis =
            self.main_line_end == Game::ROOT && !self.game.children(Game::ROOT).is_empty();
        if has_only_analysis {
            self.lines.push_word(ANALYSIS_FOLLOWS);
        }

        self.pending_steps.push(WriteStep::Descendants(Game::ROOT));
        while let Some(step) = self.pending_steps.pop() {
            match step {
                WriteStep::Descendants(node) => self.schedule_children(node),
                WriteStep::Alternatives(siblings) => self.start_alternatives(siblings),
                WriteStep::Variation(node) => self.start_variation(node),
                WriteStep::RepeatingVariation { node, children } => {
                    self.start_repeating_variation(node, children);
                }
                WriteStep::CloseVariation => self.close_variation(),
            }
        }
    }

    /// Schedules a node's children. A variation that repeats the node's move is written before the others.
    fn schedule_children(&mut self, node: NodeId) {
        let children = ChildGroups::of_node(self.game, node, self.main_line_end);

        self.pending_steps.push(WriteStep::Alternatives(children.direct));
        if !children.after_repeat.is_empty() {
            self.pending_steps.push(WriteStep::RepeatingVariation { node, children: children.after_repeat });
        }
    }

    /// Schedules what follows a node that has just been written: its `variations`, and then its descendants.
    fn schedule_after(&mut self, node: NodeId, variations: &[NodeId]) {
        self.pending_steps.push(WriteStep::Descendants(node));
        for &variation in variations.iter().rev() {
            self.pending_steps.push(WriteStep::Variation(variation));
        }
    }

    /// Writes the first of some siblings, and schedules the others as its variations.
    fn start_alternatives(&mut self, siblings: &[NodeId]) {
        let Some((&continuation, variations)) = siblings.split_first() else { return };
        if continuation == self.main_line_end && self.is_last_node_implied_by_score() {
            return;
        }

        self.write_continuation(continuation);
        self.schedule_after(continuation, variations);
    }

    /// Opens a variation, writes its first node, and schedules the rest of it.
    fn start_variation(&mut self, node: NodeId) {
        self.open_variation(node);
        self.write_action(node);
        self.write_notes(self.game.notes(node));

        self.pending_steps.push(WriteStep::CloseVariation);
        self.pending_steps.push(WriteStep::Descendants(node));
    }

    /// Opens a variation, writes `repeated_node` again with the first of its `children`, and
    /// schedules the rest.
    fn start_repeating_variation(&mut self, repeated_node: NodeId, children: &[NodeId]) {
        let Some((&first_child, other_children)) = children.split_first() else { return };

        self.open_variation(first_child);
        self.write_action(repeated_node);
        self.write_action(first_child);
        self.write_notes(self.game.notes(first_child));

        self.pending_steps.push(WriteStep::CloseVariation);
        self.schedule_after(first_child, other_children);
    }

    /// Whether the main line's last node can be left out, because reading the game's score brings it back.
    ///
    /// That is so for an agreed draw and for a win without a reason, unless the node has notes or variations.
    fn is_last_node_implied_by_score(&self) -> bool {
        let game = self.game;
        let last_node = self.main_line_end;
        let Some(parent) = game.parent(last_node) else { return false };

        let is_implied = match game.action(last_node) {
            // Where the game is drawn already, as by repetition, the score of a draw adds no node.
            Some(Action::AgreeDraw) => game.outcome_at(parent).is_none(),
            Some(Action::Award(_)) => true,
            _ => false,
        };
        let has_variations = ChildGroups::of_node(game, parent, last_node).direct.len() > 1;
        let has_notes = *game.notes(last_node) != Notes::default();
        is_implied && !has_variations && !has_notes
    }

    /// Writes an opening bracket, and the notes that stand before the variation's first new node.
    fn open_variation(&mut self, first_new_node: NodeId) {
        self.lines.open_variation();
        self.current_move_number = None;

        if let Some(preface) = &self.game.notes(first_new_node).preface {
            self.write_notes(preface);
        }
    }

    /// Writes a closing bracket.
    fn close_variation(&mut self) {
        self.lines.close_variation();
        self.current_move_number = None;
    }

    /// Writes a node that continues its line, with its notes.
    fn write_continuation(&mut self, node: NodeId) {
        let notes = self.game.notes(node);
        let Some(preface) = &notes.preface else {
            self.write_action(node);
            self.write_notes(notes);
            return;
        };

        // A node that once opened a variation has a preface: notes that stand before its move. Their words
        // stay there. Their glyphs and commands go after the move, since before it they would be read as
        // belonging to the previous move.
        let preface_words = Notes::from_comment(&preface.comment);
        let preface_without_words = Notes { comment: String::new(), ..Notes::clone(preface) };
        let mut notes_after_move = notes.clone();
        notes_after_move.append(preface_without_words);

        self.write_notes(&preface_words);
        self.write_action(node);
        self.write_notes(&notes_after_move);
    }

    /// Writes a node's move with its number and its sign of check, or else the comment for the node's event.
    fn write_action(&mut self, node: NodeId) {
        // A number and its move are pushed as one word, so that no line break parts them.
        let text = match self.game.action(node) {
            Some(Action::Move(played)) => {
                let number = self.take_move_number(played.player, played.round);
                let move_text = self.move_text(node, played.mv);
                let pgn_style = NotationStyle { plus_marks: true, ..NotationStyle::default() };
                let check_sign = mark_text(played.mark, pgn_style);
                number + &move_text + check_sign
            }
            Some(Action::NullMove(player, move_number)) => {
                self.take_move_number(player, move_number) + NULL_MOVE
            }
            event => {
                self.current_move_number = None;
                event.and_then(write_event).unwrap_or_default()
            }
        };
        self.lines.push_word(&text);
    }

    /// Returns the number to write before a player's move, such as `12. ` or `12... `, and remembers it.
    ///
    /// Returns an empty string if that number has just been written for the previous player's move.
    fn take_move_number(&mut self, player: Player, move_number: u32) -> String {
        if self.current_move_number == Some(move_number) {
            return String::new();
        }
        self.current_move_number = Some(move_number);

        let first_player = self.game.variant().turn_order[0];
        let dots = if player == first_player { "." } else { "..." };
        format!("{move_number}{dots} ")
    }

    /// Returns the move `mv` of a node in SAN or in machine form, without a sign of check.
    fn move_text(&mut self, node: NodeId, mv: Move) -> String {
        if let Some(game_for_san) = &mut self.game_for_san
            && let Some(parent) = self.game.parent(node)
        {
            game_for_san.go_to(parent);
            let resolver = Resolver::new(game_for_san.position());
            return portable_text(&resolver, mv);
        }
        machine_text(self.game.variant(), mv)
    }

    /// Writes the glyphs, the comment and the `%` lines of some notes, but not their preface.
    fn write_notes(&mut self, notes: &Notes) {
        for glyph in &notes.glyphs {
            self.lines.push_word(&format!("${glyph}"));
        }
        if let Some(comment) = write_comment(&self.game.variant().board, notes) {
            self.lines.push_word(&comment);
            self.current_move_number = None;
        }
        for line in &notes.escape_lines {
            self.lines.push_escape_line(line);
        }
    }
}
