//! Playing a game's moves, variations and comments into its tree.

use std::collections::HashSet;
use std::ops::Range;

use super::PgnFault;
use super::comment::{CommentPart, add_notes, read_comment};
use super::ending::{ResultTag, result_in_words};
use super::lexer::{Lexer, Token};
use super::limits::TreeSize;
use super::phrase::{Certainty, Phrase, read_phrase, stands_alone};
use crate::notation::marks::{NOVELTY, lettered_glyph, only_suffixes, split_suffixes};
use crate::notation::read_move::{MoveError, Resolver};
use crate::notation::readings::{claims_capture, is_null_move};
use crate::notation::score::{Recorded, read_score};
use crate::notation::{describe_outcome, names};
use crate::rules::{
    Action, CheckMark, Draw, Drawing, Elimination, Game, Move, NodeId, Notes, Outcome, Player, UnusualResult,
};

const MAX_WARNINGS: usize = 100;
/// A shorter game is read sooner without attack tables than with making them.
const MOVES_WORTH_TABLES: usize = 500;
const MISNUMBERED: &str = "this numbers another player's move";
const RESIGNS: [&str; 5] = ["resigns", "resigned", "resign", "aufgegeben", "aufg"];

/// What reading a game has found to say.
#[derive(Default)]
pub(super) struct PgnReport {
    pub faults: Vec<PgnFault>,
    /// The game is read, but perhaps not as its writer meant.
    pub warnings: Vec<PgnFault>,
}

/// A variation that has been opened.
struct OpenVariation {
    /// Where the line that it interrupts goes on.
    resume: NodeId,
    bracket: Range<usize>,
    /// What stands between the bracket and the first move. It goes to the variation's first new move,
    /// since the variation may begin by repeating known ones.
    preface: Notes,
    /// The variation has had a move or an event, be it a known one.
    has_begun: bool,
    /// The variation has added a node to the tree.
    has_diverged: bool,
}

pub(super) struct Movetext<'a> {
    game: &'a mut Game,
    lexer: Lexer<'a>,
    /// Innermost last. Kept here and not on the call stack, which a deep file would overflow.
    branches: Vec<OpenVariation>,
    size: TreeSize,
    /// Where a command has ended the main line, so that the rest is analysis.
    end: Option<NodeId>,
    /// The result that stands after the main line, if there is one.
    verdict: Option<Recorded>,
    /// The node that such a result has added. What follows the result is said of the move before it.
    result_node: Option<NodeId>,
    /// A title that no move has followed yet.
    idle_title: Option<Range<usize>>,
    result_tag: Option<ResultTag>,
    /// Nothing but its marks has come since the last move.
    follows_move: bool,
    /// Some piece has been given by a capital.
    has_capitals: bool,
    /// The same arrow twice is one arrow.
    drawn: HashSet<(NodeId, Drawing)>,
    /// The number before the move that comes next.
    number: Option<Range<usize>>,
    /// How far the text's first number was ahead of the game's own.
    numbering: Option<i64>,
    warnings: Vec<PgnFault>,
}

impl<'a> Movetext<'a> {
    pub(super) fn new(game: &'a mut Game, lexer: Lexer<'a>) -> Movetext<'a> {
        Movetext {
            lexer: lexer.on(&game.variant().board),
            game,
            branches: Vec::new(),
            size: TreeSize::default(),
            end: None,
            verdict: None,
            result_node: None,
            idle_title: None,
            result_tag: None,
            follows_move: false,
            has_capitals: false,
            drawn: HashSet::new(),
            number: None,
            numbering: None,
            warnings: Vec::new(),
        }
    }

    /// Reads on from the game's cursor, and leaves it at the end of the main line. A fault in a
    /// variation costs only that variation, until `most_faults` have been found.
    pub(super) fn play(mut self, result_tag: Option<ResultTag>, most_faults: usize) -> PgnReport {
        self.result_tag = result_tag;
        let mut faults = Vec::new();
        let is_read = loop {
            let Some((token, span)) = self.lexer.next() else { break true };
            let Err(fault) = self.take(token, span) else { continue };
            faults.push(fault);
            let past_limit = self.size.check().is_err();
            if faults.len() >= most_faults || past_limit || !self.skip_branch(token == Token::Open) {
                break false;
            }
        };
        if is_read {
            faults.extend(self.finish().err());
        }
        if let Some(outermost) = self.branches.first() {
            self.game.go_to(outermost.resume);
        }
        self.leave_analysis();
        // A variation that repeats the main line's move has put its sequel first.
        match self.game.current() {
            end if self.game.children(end).is_empty() => self.game.promote_line(),
            end => self.game.end_main_line_at(end),
        }
        PgnReport { faults, warnings: self.warnings }
    }

    fn warn(&mut self, span: &Range<usize>, reason: &str) {
        self.warnings.extend((self.warnings.len() < MAX_WARNINGS).then(|| PgnFault::new(span, reason)));
    }

    fn leave_analysis(&mut self) {
        if let Some(end) = self.end.take() {
            self.game.go_to(end);
        }
    }

    fn take(&mut self, token: Token, span: Range<usize>) -> Result<(), PgnFault> {
        let fault = |reason: String| PgnFault::new(&span, reason);
        if !self.lexer.in_head() {
            self.idle_title = None;
        }
        if !matches!(token, Token::Word(_)) {
            self.follows_move = false;
            if !token.is_aside() {
                self.number = None;
            }
        }
        if !token.is_aside() && self.skips_unusual_result(span.start) {
            return Ok(());
        }
        match token {
            Token::Tag { .. } | Token::Setup(_) if self.lexer.in_head() => {
                self.idle_title = None;
                let above = std::mem::take(&mut self.game.notes_mut(Game::ROOT).escape_lines);
                self.game.escape_lines.extend(above);
            }
            Token::Tag { .. } | Token::Setup(_) => {
                return Err(fault("a tag cannot stand among the moves".into()));
            }
            // `Knight Ac3` looks like words.
            Token::Title(title) => match self.resolver().resolve(title) {
                Err(MoveError::Malformed(_)) => {
                    self.idle_title.get_or_insert(span.clone());
                    self.annotate(Notes::of_comment(title));
                }
                read => {
                    self.idle_title = None;
                    self.play_move(Phrase { span: span.clone(), lexer: self.lexer.clone() }, read)?;
                }
            },
            Token::Comment(text) => {
                if self.lexer.text[span.clone()].starts_with(';') && self.plays_on(text) {
                    self.warn(&span, "`;` makes the rest of the line a comment, so this is not played");
                }
                self.comment(text).map_err(fault)?
            }
            Token::Escape(line) => {
                self.annotate(Notes { escape_lines: vec![line.into()], ..Notes::default() })
            }
            Token::Number => self.number = Some(span.clone()),
            Token::Word(word) => self.word(word, &span)?,
            Token::Open => match self.take_bracketed_result() {
                Some(verdict) => self.take_result(verdict).map_err(fault)?,
                None => self.open(&span).map_err(fault)?,
            },
            Token::Close => self.close().ok_or_else(|| fault("this closes no variation".into()))?,
            Token::Score(text) => {
                let verdict = read_score(text, self.game.variant().players().len()).map_err(fault)?;
                self.take_result(verdict).map_err(fault)?;
            }
            Token::Broken(reason) => return Err(fault(reason.into())),
        }
        self.size.check().map_err(|reason| PgnFault::new(&span, reason))
    }

    /// Passes over the tag's unusual result if it stands here again, after the last move. By itself, `0-0`
    /// would be a castling and `+/-` a glyph.
    fn skips_unusual_result(&mut self, at: usize) -> bool {
        let Some(ResultTag { unusual: Some(result), .. }) = &self.result_tag else { return false };
        if !self.branches.is_empty() || self.number.is_some() || !self.lexer.text[at..].starts_with(result) {
            return false;
        }
        let mut after = self.lexer.clone();
        after.skip_to(at + result.len());
        let is_last = after.clone().all(|(token, _)| token.is_aside());
        if is_last {
            self.lexer = after;
        }
        is_last
    }

    /// Reads on from an opening bracket, if it holds nothing but the game's result, as in `2. Qh5 (1-0)`.
    fn take_bracketed_result(&mut self) -> Option<Recorded> {
        if !self.branches.is_empty() {
            return None;
        }
        let mut ahead = self.lexer.clone();
        let (Some((Token::Score(text), _)), Some((Token::Close, _))) = (ahead.next(), ahead.next()) else {
            return None;
        };
        let ends_the_game =
            ahead.clone().all(|(token, _)| token.is_aside() || matches!(token, Token::Score(_)));
        if !ends_the_game {
            return None;
        }
        let verdict = read_score(text, self.game.variant().players().len()).ok()?;
        self.lexer = ahead;
        Some(verdict)
    }

    /// Ends a line with the result that stands after its moves.
    fn take_result(&mut self, verdict: Recorded) -> Result<(), String> {
        if !self.branches.is_empty() {
            return self.conclude(verdict);
        }
        self.leave_analysis();
        // The `*` in `White wins *` takes nothing back.
        if verdict != Recorded::Open || self.verdict.is_none() {
            self.verdict = Some(verdict);
        }
        let last = self.game.current();
        self.conclude(verdict)?;
        if self.game.current() != last {
            self.result_node = Some(self.game.current());
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), PgnFault> {
        if let Some(branch) = self.branches.last() {
            return Err(PgnFault::new(&branch.bracket, "this variation has no `)`"));
        }
        if let Some(span) = self.idle_title.take() {
            self.take_title_as_result(&span).map_err(|reason| PgnFault::new(&span, reason))?;
        }
        self.leave_analysis();
        let result_tag = self.result_tag.take();
        if let Some(result_tag) = &result_tag {
            self.follow_result_tag(result_tag).map_err(|reason| PgnFault::new(&result_tag.span, reason))?;
        }
        let verdicts: Vec<_> = self.verdict.into_iter().chain(result_tag.map(|tag| tag.verdict)).collect();
        if !verdicts.is_empty() && verdicts.iter().all(|&verdict| verdict == Recorded::Open) {
            self.game.waive_draw();
        }
        Ok(())
    }

    /// Where a game has tags and no moves, a line such as `White wins` is no title.
    fn take_title_as_result(&mut self, span: &Range<usize>) -> Result<(), String> {
        let title = &self.lexer.text[span.clone()];
        match result_in_words(title, self.game.variant()) {
            Some(words) if words.text == title && self.result_tag.is_some() => {
                self.take_result(words.verdict)
            }
            _ => Err("not a move, nor a title with moves below it".into()),
        }
    }

    fn follow_result_tag(&mut self, result_tag: &ResultTag) -> Result<(), String> {
        let after_moves = self.verdict.unwrap_or(Recorded::Open);
        let verdicts = [result_tag.verdict, after_moves];
        if result_tag.verdict != after_moves && !verdicts.contains(&Recorded::Open) {
            return Err("the result after the moves is a different one".into());
        }
        self.conclude(result_tag.verdict)?;
        if let Some(text) = &result_tag.unusual {
            self.game.unusual_result = Some(UnusualResult { text: text.clone(), end: self.game.current() });
            if result_tag.verdict == Recorded::Open {
                self.warn(
                    &result_tag.span,
                    "this result names no winner and no draw; the tag is kept as it is",
                );
            }
        }
        Ok(())
    }

    fn resolver(&self) -> Resolver<'_> {
        let mut resolver = Resolver::new(self.game.position());
        resolver.minds_case = self.has_capitals;
        resolver
    }

    /// Whether a comment opens with a legal move or a result.
    fn plays_on(&self, comment: &str) -> bool {
        let mut lexer = Lexer::of_moves(comment).on(&self.game.variant().board);
        match lexer.find(|(token, _)| *token != Token::Number) {
            Some((Token::Word(_), span)) => read_phrase(&self.resolver(), Phrase { span, lexer }).1.is_ok(),
            first => matches!(first, Some((Token::Score(_), _))),
        }
    }

    fn word(&mut self, word: &str, span: &Range<usize>) -> Result<(), PgnFault> {
        let glyphs = |glyphs| Notes { glyphs, ..Notes::default() };
        if let Some(found) = only_suffixes(word) {
            self.annotate(glyphs(found));
            self.verify_ending(word, span);
            return Ok(());
        } else if is_null_move(word.trim_end_matches(['!', '?'])) {
            return self.null_move(word, span);
        } else if self.ending_in_words(word, span.start).map_err(|reason| PgnFault::new(span, reason))? {
            return Ok(());
        }
        let (resolver, first) = (self.resolver(), Phrase { span: span.clone(), lexer: self.lexer.clone() });
        let (phrase, read) = read_phrase(&resolver, first.clone());
        let Err(error) = &read else { return self.play_move(phrase, read) };
        if let Some(glyph) = lettered_glyph(word).filter(|_| self.follows_move)
            && let Some(certainty) = stands_alone(&resolver, &first, error)
        {
            if certainty == Certainty::Doubtful {
                self.warn(
                    span,
                    "this is taken as an annotator's sign, since no such piece can make the next move",
                );
            }
            self.annotate(glyphs(vec![glyph]));
        } else if let Some(text) =
            phrase.text().strip_suffix('N').filter(|text| text.ends_with(char::is_numeric))
            && !self.game.variant().board.has_plates()
            && let Some(mv) = resolver.resolve(text).ok().filter(|mv| mv.promotion().is_none())
        {
            if self.is_pawn_move(mv) {
                self.warn(
                    &phrase.span,
                    "`N` is taken as the sign of a novelty, since the move is no promotion",
                );
            }
            self.play_move(phrase, Ok(mv))?;
            self.annotate(glyphs(vec![NOVELTY]));
        } else {
            self.play_move(phrase, read)?;
        }
        Ok(())
    }

    fn is_pawn_move(&self, mv: Move) -> bool {
        self.game.position().mover(mv.from()).is_some_and(|piece| self.game.variant().piece(piece.kind).pawn)
    }

    fn play_move(&mut self, phrase: Phrase<'a>, read: Result<Move, MoveError>) -> Result<(), PgnFault> {
        let position = self.game.position();
        let (player, round) = (position.variant().player_name(position.turn()).to_owned(), position.round());
        let fault =
            |reason: String| PgnFault::new(&phrase.span, format!("{player}'s move {round} is {reason}"));
        let over = || fault("illegal: the game is over".into());
        let mv = read.map_err(|error| fault(error.to_string()))?;
        let letter = position.mover(mv.from()).map(|piece| position.variant().piece(piece.kind).letter);
        self.has_capitals |= phrase.text().chars().next() == letter;
        if position.captured_by(mv).is_none() && claims_capture(position.variant(), phrase.text()) {
            self.warn(&phrase.span, "this is written as a capture, but takes nothing");
        }
        self.verify_number();
        self.size.moves += 1;
        self.size.check().map_err(|reason| PgnFault::new(&phrase.span, reason))?;
        if self.size.moves == MOVES_WORTH_TABLES {
            self.game.variant().compile_tables();
        }
        self.advance(|game| game.try_play(mv)).ok_or_else(over)?;
        self.annotate(Notes { glyphs: split_suffixes(phrase.text()).1, ..Notes::default() });
        self.verify_ending(phrase.text(), &phrase.span);
        (self.lexer, self.follows_move) = (phrase.lexer, true);
        Ok(())
    }

    /// Where a move is missing, the next may be legal for the wrong player. Only its number shows that.
    fn verify_number(&mut self) {
        let Some(span) = self.number.take() else { return };
        let (text, position) = (&self.lexer.text[span.clone()], self.game.position());
        let Some((number, dots)) = names::number(text) else { return };
        let (ahead, turn) = (i64::from(number) - i64::from(position.round()), position.turn());
        let is_misplaced = match turn == position.variant().order[0] {
            true => dots.contains('…') || dots.matches('.').count() > 1,
            false => self.numbering.is_some_and(|usual| ahead > usual),
        };
        self.numbering.get_or_insert(ahead);
        // Every later number would say the same.
        if is_misplaced && self.warnings.iter().all(|warning| !warning.reason.starts_with(MISNUMBERED)) {
            self.warn(
                &span,
                &format!(
                    "{MISNUMBERED}, but {} is to move; a move may be missing",
                    position.variant().player_name(turn)
                ),
            );
        }
    }

    /// A mate or stalemate that is none shows that the game was played by other rules, or is miscopied.
    fn verify_ending(&mut self, marked: &str, span: &Range<usize>) {
        let Some(Action::Move(played)) = self.game.action(self.game.current()) else { return };
        if (marked.contains('#') || marked.contains("†††")) && played.mark != Some(CheckMark::Mate) {
            self.warn(span, "this is marked as mate, but is none");
        } else if marked.contains('≡') && self.game.outcome() != Some(Outcome::Draw(Draw::Stalemate)) {
            self.warn(span, "this is marked as stalemate, but is none");
        }
    }

    fn null_move(&mut self, word: &str, span: &Range<usize>) -> Result<(), PgnFault> {
        let refusal = || PgnFault::new(span, "a null move cannot be made in check, or once the game is over");
        self.number = None;
        self.advance(Game::null_move).ok_or_else(refusal)?;
        self.size.moves += 1;
        if self.branches.is_empty() && self.end.is_none() {
            self.warn(span, "this is a null move in the main line: the player passes");
        }
        self.annotate(Notes { glyphs: split_suffixes(word).1, ..Notes::default() });
        Ok(())
    }

    /// Takes an ending such as `Black resigns`, `White wins` or `Draw`, and says whether one begins with
    /// this word, which stands at the offset `at`.
    fn ending_in_words(&mut self, word: &str, at: usize) -> Result<bool, String> {
        if let Some(words) = result_in_words(&self.lexer.text[at..], self.game.variant()) {
            self.lexer.skip_to(at + words.text.len());
            if words.gives_reason {
                self.annotate(Notes::of_comment(words.text));
            }
            self.take_result(words.verdict)?;
            return Ok(true);
        }
        let Some(loser) = self.take_resignation(word) else { return Ok(false) };
        self.size.events += 1;
        self.enact(Action::Retire(loser, Elimination::Resigned))?;
        Ok(true)
    }

    /// The player who gives up, if `Resigns` or `Black resigns` begins with this word.
    fn take_resignation(&mut self, word: &str) -> Option<Player> {
        let is_among = |word: &str, words: &[&str]| {
            words.iter().any(|known| known.eq_ignore_ascii_case(word.trim_end_matches(['.', '!'])))
        };
        if is_among(word, &RESIGNS) {
            return Some(self.unnamed_loser());
        }
        let is_named =
            |&player: &Player| is_among(word, &[player.name(), self.game.variant().player_name(player)]);
        let player = Player::ALL.into_iter().find(is_named)?;
        let mut ahead = self.lexer.clone();
        match ahead.next() {
            Some((Token::Word(next), _)) if is_among(next, &RESIGNS) => {
                self.lexer = ahead;
                Some(player)
            }
            _ => None,
        }
    }

    /// The player on turn, unless the result says that he has won: one may resign after one's own move.
    fn unnamed_loser(&self) -> Player {
        let position = self.game.position();
        let players = self.game.variant().players().len();
        let result = match self.lexer.clone().find(|(token, _)| !token.is_aside()) {
            Some((Token::Score(text), _)) if text != "*" => read_score(text, players).ok(),
            _ if self.branches.is_empty() => self.result_tag.as_ref().map(|tag| tag.verdict),
            _ => None,
        };
        let has_won = players == 2 && result == Some(Recorded::Win(position.turn()));
        if has_won { position.next_after(position.turn()) } else { position.turn() }
    }

    fn comment(&mut self, text: &str) -> Result<(), String> {
        for part in read_comment(&self.game.variant().board, text)? {
            match part {
                CommentPart::Text(comment) => self.annotate(Notes::of_comment(comment)),
                CommentPart::Drawings(drawings) => self.annotate(Notes { drawings, ..Notes::default() }),
                CommentPart::Review(review) => {
                    self.annotate(Notes { review: Some(review), ..Notes::default() })
                }
                CommentPart::Camera(camera) => {
                    let mut notes = Notes::default();
                    notes.set_camera(Some(camera));
                    self.annotate(notes);
                }
                CommentPart::Clock(left) => self.annotate(Notes { clock: Some(left), ..Notes::default() }),
                CommentPart::Foreign(command) => {
                    self.annotate(Notes { foreign_commands: vec![command], ..Notes::default() })
                }
                CommentPart::AnalysisFollows if self.branches.is_empty() => {
                    _ = self.end.get_or_insert(self.game.current())
                }
                CommentPart::AnalysisFollows => {}
                CommentPart::Event(event) => {
                    self.size.events += 1;
                    self.size.check().map_err(|reason| reason.to_string())?;
                    self.enact(event)?;
                }
            }
        }
        Ok(())
    }

    fn enact(&mut self, event: Action) -> Result<(), String> {
        if self.advance(|game| game.enact(event)).is_some() {
            return Ok(());
        }
        match self.game.outcome() {
            Some(outcome) => Err(format!(
                "the game has ended otherwise ({})",
                describe_outcome(outcome, self.game.variant())
            )),
            None => Err("that player is not in the game".into()),
        }
    }

    /// Goes on by one move or event, which `step` makes. Fails if that does.
    fn advance(&mut self, step: impl FnOnce(&mut Game) -> Option<NodeId>) -> Option<()> {
        let newest = self.game.newest();
        let node = step(self.game)?;
        let Some(branch) = self.branches.last_mut() else { return Some(()) };
        branch.has_begun = true;
        if branch.has_diverged {
            // An inner variation that repeats the last move has put its own sequel first.
            self.game.put_first(node);
        } else if node > newest {
            branch.has_diverged = true;
            let preface = std::mem::take(&mut branch.preface);
            if preface != Notes::default() {
                self.annotate(Notes { preface: Some(Box::new(preface)), ..Notes::default() });
            }
        }
        Some(())
    }

    /// Ends the line with a recorded result, unless its moves have brought that about.
    fn conclude(&mut self, verdict: Recorded) -> Result<(), String> {
        match (verdict, self.game.outcome()) {
            (Recorded::Open, _) | (Recorded::Draw, Some(Outcome::Draw(_))) => Ok(()),
            (Recorded::Win(named), Some(Outcome::Win { winner, .. })) if named == winner => Ok(()),
            (Recorded::Win(winner), _) => self.enact(Action::Award(winner)),
            (Recorded::Draw, _) => self.enact(Action::AgreeDraw),
        }
    }

    fn annotate(&mut self, mut more: Notes) {
        if let Some(branch) = self.branches.last_mut()
            && !branch.has_begun
        {
            add_notes(&mut branch.preface, more);
            return;
        }
        let mut node = self.game.current();
        if self.result_node == Some(node) {
            node = self.game.parent(node).unwrap_or(node);
        }
        more.drawings.retain(|&drawing| self.drawn.insert((node, drawing)));
        add_notes(self.game.notes_mut(node), more);
        self.size.count_annotations(self.game.notes(node));
    }

    fn open(&mut self, bracket: &Range<usize>) -> Result<(), String> {
        let resume = self.game.current();
        let follows_move = self.branches.last().is_none_or(|branch| branch.has_begun);
        let parent = match self.game.parent(resume) {
            Some(parent) if follows_move => parent,
            _ => return Err("a variation must follow the move that it replaces".into()),
        };
        self.branches.push(OpenVariation {
            resume,
            bracket: bracket.clone(),
            preface: Notes::default(),
            has_begun: false,
            has_diverged: false,
        });
        self.size.depth = self.branches.len();
        self.size.check().map_err(|reason| reason.to_string())?;
        self.game.go_to(parent);
        Ok(())
    }

    /// Leaves the innermost variation. If it had no new move, its preface is said of the move that it follows.
    fn close(&mut self) -> Option<()> {
        let branch = self.branches.pop()?;
        self.game.go_to(branch.resume);
        self.annotate(branch.preface);
        Some(())
    }

    /// Passes over the rest of the innermost variation. Fails in the main line.
    fn skip_branch(&mut self, after_bracket: bool) -> bool {
        let mut depth = 1 + usize::from(after_bracket);
        while depth > 0 && !self.branches.is_empty() {
            match self.lexer.next() {
                Some((Token::Open, _)) => depth += 1,
                Some((Token::Close, _)) => depth -= 1,
                Some(_) => {}
                None => return false,
            }
        }
        self.close().is_some()
    }
}
