//! Playing a game's movetext into its tree: the moves, comments, variations and result below the tags.
//!
//! The [`MovetextReader`] takes one token after another, and acts on the game at its cursor. A move advances
//! the cursor, a `(` steps it back by one move, and the matching `)` returns it to where it was.
//!
//! This file has the reader's state and its main loop. The others each deal with one kind of token:
//!
//! - `moves` plays moves, and `move_warnings` points out those that may be miscopied.
//! - `phrase` and `read_phrase` find where a move ends, since it may have spaces in it.
//! - `lone_letter` tells a letter that is an annotator's sign from one that names a piece.
//! - `notes` attaches comments, commands and glyphs to their moves.
//! - `variations` opens and closes variations.
//! - `results` ends a line with its result, and `resignation` reads words such as `Black resigns`.

mod lone_letter;
mod move_warnings;
mod moves;
mod notes;
mod phrase;
mod read_phrase;
mod resignation;
mod results;
mod variations;

use std::collections::HashSet;
use std::ops::Range;

use variations::OpenVariation;

use super::lexer::{Lexer, SpannedToken, Token};
use super::limits::TreeSize;
use super::report::{PgnFault, PgnReport};
use super::result_forms::ResultTag;
use crate::notation::score::RecordedResult;
use crate::rules::{Drawing, Game, NodeId};

/// The most warnings that are kept for one game's movetext.
const MAX_WARNINGS: usize = 100;

/// Reads movetext into a game.
pub(super) struct MovetextReader<'a> {
    game: &'a mut Game,
    lexer: Lexer<'a>,
    /// What the game's `Result` tag says, if it has one.
    result_tag: Option<ResultTag>,
    /// The faults and warnings so far.
    report: PgnReport,
    /// The size of what has been read so far, which must stay within the limits.
    size: TreeSize,

    /// The variations that have been opened and not yet closed, the innermost last. They are kept here rather
    /// than on the call stack, which a deeply nested file would overflow.
    open_variations: Vec<OpenVariation>,
    /// The node at which an `[%analysis]` command has ended the main line, so that what follows is analysis.
    analysis_start: Option<NodeId>,

    /// The result that stands after the main line's moves, once it has been read.
    result_after_moves: Option<RecordedResult>,
    /// The node that this result has added to the tree, if the moves had not ended the game by themselves.
    result_node: Option<NodeId>,
    /// The span of the first title line that no tag or move has followed yet.
    dangling_title: Option<Range<usize>>,

    /// The span of the move number that stands before the next move.
    pending_move_number: Option<Range<usize>>,
    /// How far the text's first move number was ahead of the game's own count. A text need not begin at 1.
    numbering_offset: Option<i64>,
    /// Whether nothing but marks and glyphs has come since the last move.
    is_just_after_move: bool,
    /// Whether some move has named its piece by a capital. After that, `bxc3` can only be a pawn's move.
    has_seen_capital_piece: bool,
    /// The arrows and circles that each node has so far, so that the same one twice counts once.
    seen_drawings: HashSet<(NodeId, Drawing)>,
}

impl<'a> MovetextReader<'a> {
    /// Returns a reader that plays the lexer's tokens into `game`, from the game's cursor on.
    pub(super) fn new(
        game: &'a mut Game,
        lexer: Lexer<'a>,
        result_tag: Option<ResultTag>,
    ) -> MovetextReader<'a> {
        let lexer = lexer.with_board(&game.variant().board);
        MovetextReader {
            game,
            lexer,
            result_tag,
            report: PgnReport::default(),
            size: TreeSize::default(),
            open_variations: Vec::new(),
            analysis_start: None,
            result_after_moves: None,
            result_node: None,
            dangling_title: None,
            pending_move_number: None,
            numbering_offset: None,
            is_just_after_move: false,
            has_seen_capital_piece: false,
            seen_drawings: HashSet::new(),
        }
    }

    /// Reads the whole text, and leaves the game's cursor at the end of the main line.
    ///
    /// A fault in the main line ends the reading. A fault in a variation skips only the rest of that
    /// variation, and reading goes on until `max_faults` faults have been found.
    pub(super) fn read(mut self, max_faults: usize) -> PgnReport {
        let has_reached_end = self.read_tokens(max_faults);
        if has_reached_end && let Err(fault) = self.finish() {
            self.report.faults.push(fault);
        }

        self.settle_main_line();
        self.report
    }

    /// Reads one token after another. Returns whether it got to the end of the text, rather than giving up.
    fn read_tokens(&mut self, max_faults: usize) -> bool {
        while let Some(SpannedToken { token, span }) = self.lexer.next() {
            let Err(fault) = self.read_token(token, &span) else { continue };
            self.report.faults.push(fault);

            let has_enough_faults = self.report.faults.len() >= max_faults;
            let is_too_large = self.size.check().is_err();
            if has_enough_faults || is_too_large {
                return false;
            }

            let has_recovered = self.abandon_variation(token);
            if !has_recovered {
                return false;
            }
        }
        true
    }

    /// Acts on one token, and on any that follow if they belong to the same move or result.
    fn read_token(&mut self, token: Token, span: &Range<usize>) -> Result<(), PgnFault> {
        self.clear_stale_state(token);

        if !token.is_comment_or_escape_line() && self.skip_repeated_result_tag(span.start) {
            return Ok(());
        }

        let fault_here = |reason: String| PgnFault::new(span, reason);
        match token {
            Token::Tag { .. } | Token::Setup(_) => self.skip_header_token(span)?,
            Token::Title(title) => self.read_title(title, span)?,
            Token::Comment(text) => self.read_comment(text, span).map_err(fault_here)?,
            Token::EscapeLine(line) => self.add_escape_line(line),
            Token::MoveNumber => self.pending_move_number = Some(span.clone()),
            Token::Word(word) => self.read_word(word, span)?,
            Token::OpenBracket => self.read_opening_bracket(span).map_err(fault_here)?,
            Token::CloseBracket => self.close_variation().map_err(fault_here)?,
            Token::Score(score) => self.read_score(score).map_err(fault_here)?,
            Token::Malformed(reason) => return Err(PgnFault::new(span, reason)),
        }
        self.check_size().map_err(fault_here)
    }

    /// Forgets the title, the move or the move number just before `token`, unless it still matters after that
    /// token.
    fn clear_stale_state(&mut self, token: Token) {
        if !self.lexer.is_in_header() {
            self.dangling_title = None;
        }

        let is_word = matches!(token, Token::Word(_));
        if !is_word {
            self.is_just_after_move = false;
        }

        // A comment may stand between a move number and its move.
        if !is_word && !token.is_comment_or_escape_line() {
            self.pending_move_number = None;
        }
    }

    /// Skips a tag or a position, which the header has dealt with. Fails if the moves have begun.
    fn skip_header_token(&mut self, span: &Range<usize>) -> Result<(), PgnFault> {
        if !self.lexer.is_in_header() {
            return Err(PgnFault::new(span, "a tag cannot stand among the moves"));
        }
        self.dangling_title = None;

        // The `%` lines so far stood above this tag, so they are kept with the tags rather than
        // with the moves.
        let escape_lines = std::mem::take(&mut self.game.notes_mut(Game::ROOT).escape_lines);
        self.game.escape_lines.extend(escape_lines);
        Ok(())
    }

    /// Acts on a `(`, which opens a variation unless it only encloses the game's result, as in
    /// `2. Qh5 (1-0)`.
    fn read_opening_bracket(&mut self, span: &Range<usize>) -> Result<(), String> {
        match self.take_bracketed_result() {
            Some(verdict) => self.apply_result(verdict),
            None => self.open_variation(span),
        }
    }

    /// Checks what can only be checked at the end of the text, and gives the game its final result.
    fn finish(&mut self) -> Result<(), PgnFault> {
        if let Some(variation) = self.open_variations.last() {
            return Err(PgnFault::new(&variation.bracket_span, "this variation has no `)`"));
        }
        if let Some(span) = self.dangling_title.take() {
            self.read_title_as_result(&span).map_err(|reason| PgnFault::new(&span, reason))?;
        }

        self.leave_analysis();
        self.apply_final_result()
    }

    /// Puts the cursor at the last node of the main line that was read, and makes the path there
    /// the main line.
    fn settle_main_line(&mut self) {
        // Reading may have stopped within a variation.
        if let Some(outermost) = self.open_variations.first() {
            self.game.go_to(outermost.resume_at);
        }
        self.leave_analysis();

        // The main line's nodes need not be first among their siblings yet: a variation that repeats one of
        // its moves has added its own continuation earlier.
        let last_node = self.game.current();
        if self.game.children(last_node).is_empty() {
            self.game.promote_line();
        } else {
            self.game.end_main_line_at(last_node);
        }
    }

    /// Returns the cursor to the end of the main line, if an `[%analysis]` command has ended that earlier.
    fn leave_analysis(&mut self) {
        if let Some(main_line_end) = self.analysis_start.take() {
            self.game.go_to(main_line_end);
        }
    }

    /// Whether the reader is within a variation, rather than in the main line.
    fn is_in_variation(&self) -> bool {
        !self.open_variations.is_empty()
    }

    /// Returns the part of the text that a span covers.
    fn text_in(&self, span: &Range<usize>) -> &'a str {
        &self.lexer.text()[span.clone()]
    }

    /// Fails with the reason if what has been read so far exceeds one of the limits.
    fn check_size(&self) -> Result<(), String> {
        self.size.check().map_err(|reason| reason.to_string())
    }

    /// Adds a warning about a part of the text, unless there are [`MAX_WARNINGS`] already.
    fn warn(&mut self, span: &Range<usize>, reason: &str) {
        if self.report.warnings.len() < MAX_WARNINGS {
            self.report.warnings.push(PgnFault::new(span, reason));
        }
    }
}
