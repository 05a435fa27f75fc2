//! Reads a list of pieces statement by statement.
//!
//! A statement is a heading such as `White:` or `Black in reserve:`, one entry under the last heading
//! such as `K e1`, or a fact such as `Black to move`, `Move 12` or `En passant over d6`.
//!
//! An `Err(String)` in this file is a message for the user. [`read_piece_list`] adds the place to it.

use std::iter::repeat_n;

use super::cursor::Cursor;
use super::letter_usage::LetterUsage;
use super::piece_entry::{EntrySource, PieceEntry, PieceGroup, parse_piece_entry, piece_letters};
use super::{PositionError, UncheckedPosition};
use crate::notation::names::{self, is_blank, skip_blanks};
use crate::rules::{Cell, Elimination, EnPassantRight, Piece, Player, Setup, Variant};
use crate::text::{counted, join_in_words};

/// The most pieces in all reserves together: enough for each of three players to fill the largest board, of
/// 4096 cells.
const MAX_IN_RESERVE: usize = 3 * 4096;

/// The phrases that give the move to the player whose name they follow.
const TO_MOVE_PHRASES: [&str; 10] =
    ["to move", "to play", "is to move", "moves", "plays", "s move", "s turn", "am zuge", "am zug", "zieht"];

/// The phrases that open a list of platforms, the boards that move, after a player's name.
const PLATFORM_PHRASES: [&str; 6] =
    ["boards", "s boards", "attack boards", "s attack boards", "platforms", "s platforms"];

/// Reads a whole list of pieces, without checking that its position can be played.
pub(super) fn read_piece_list(variant: &Variant, text: &str) -> Result<UncheckedPosition, PositionError> {
    let mut reader = ListReader::new(variant, text);
    while !reader.cursor.is_at_end() {
        let gap = reader.cursor.take_separators();
        let from_statement_on = reader.cursor.rest;
        if let Err(reason) = reader.read_statement(gap) {
            return Err(PositionError::in_part(text, up_to_punctuation(from_statement_on), reason));
        }
    }
    reader.finish().map_err(PositionError::in_whole_text)
}

/// Returns `text` up to its first comma, full stop, semicolon or line break, to be quoted in an error.
fn up_to_punctuation(text: &str) -> &str {
    let end = text.find([',', '.', ';', '\n']).unwrap_or(text.len());
    text[..end].trim_end()
}

/// What the entries under a heading are, and whose.
#[derive(Clone, Copy)]
enum Section {
    /// Pieces on their cells: `White: K e1, Q d1`.
    Board(Player),
    /// Pieces that wait to be placed: `White in reserve: K, 2 R`.
    Reserve(Player),
    /// The places of platforms: `White boards: QL1, KL3`.
    Platforms(Player),
}

/// The state of reading a list of pieces.
struct ListReader<'a> {
    variant: &'a Variant,
    cursor: Cursor<'a>,
    /// What has been read so far.
    setup: Setup,
    /// The player to move, once the text has named one.
    turn: Option<Player>,
    /// The en passant cells that were given without their pawn.
    skipped_cells: Vec<Cell>,
    /// The section that the last heading has opened.
    section: Option<Section>,
    /// How the previous statement gave its piece, if it was a piece on a cell.
    previous_group: Option<PieceGroup>,
    letter_usage: LetterUsage,
}

impl<'a> ListReader<'a> {
    fn new(variant: &'a Variant, text: &'a str) -> ListReader<'a> {
        ListReader {
            variant,
            cursor: Cursor { rest: text },
            setup: Setup::default(),
            turn: None,
            skipped_cells: Vec::new(),
            section: None,
            previous_group: None,
            letter_usage: LetterUsage::default(),
        }
    }

    /// Reads one statement. `gap` holds the separators that stood before it.
    fn read_statement(&mut self, gap: &str) -> Result<(), String> {
        // A bare cell can continue only the entry just before it, so every statement clears the previous
        // group.
        let previous_group = self.previous_group.take();

        if let Some(player) = self.take_player() {
            return self.read_after_player(player);
        }
        // The programs Popeye and Zillions open a position with these words, which say nothing about it.
        if self.cursor.take_phrase(&["pieces", "steine", "board setup"]) {
            return Ok(());
        }
        let follows_bracket = gap.trim_end_matches(is_blank).ends_with('(');
        if follows_bracket
            && let Some(Section::Board(owner)) = self.section
            && let Some((counts, rest)) = parse_piece_counts(self.cursor.rest)
        {
            self.cursor.rest = rest;
            return self.check_piece_counts(owner, &counts);
        }
        if self.cursor.take_phrase(&["en passant", "e p"]) {
            return self.read_en_passant();
        }
        if self.cursor.take_phrase(&["move", "round"]) {
            self.setup.round = self.cursor.take_number()?;
            return Ok(());
        }
        if self.cursor.take_phrase(&["quiet turns"]) {
            self.setup.quiet_turns = self.cursor.take_number()?;
            return Ok(());
        }
        self.read_entry(previous_group, gap)
    }

    /// Takes a player's name: in German, in English, or as the variant calls the player.
    fn take_player(&mut self) -> Option<Player> {
        if let Some(player) = self.take_german_player() {
            self.letter_usage.note_german_word();
            return Some(player);
        }
        for player in Player::ALL {
            if self.cursor.take_phrase(&[player.name(), self.variant.player_name(player)]) {
                self.letter_usage.note_english_word();
                return Some(player);
            }
        }
        None
    }

    /// Takes the German name of White or Black.
    fn take_german_player(&mut self) -> Option<Player> {
        if self.cursor.take_phrase(&["Weiß", "Weiss"]) {
            Some(Player::White)
        } else if self.cursor.take_phrase(&["Schwarz"]) {
            Some(Player::Black)
        } else {
            None
        }
    }

    /// Reads what follows a player's name. A name alone is the heading of that player's pieces.
    fn read_after_player(&mut self, player: Player) -> Result<(), String> {
        if self.cursor.take_phrase(&TO_MOVE_PHRASES) {
            self.set_turn(player)?;
        } else if self.cursor.take_phrase(&["in reserve", "reserve", "s reserve"]) {
            self.section = Some(Section::Reserve(player));
        } else if self.variant.has_platforms() && self.cursor.take_phrase(&PLATFORM_PHRASES) {
            // From here on only the listed platforms count, even if the list is empty.
            self.setup.platforms.get_or_insert_default();
            self.section = Some(Section::Platforms(player));
        } else if self.cursor.take_phrase(&["is out", "out"]) {
            let elimination = self.take_elimination().ok_or(
                "say why: `mated by White`, `king taken by White`, `resigned`, `out of time` or `wiped out`",
            )?;
            self.setup.eliminations.push((player, elimination));
        } else {
            self.section = Some(Section::Board(player));
        }
        Ok(())
    }

    /// Gives the move to `player`, unless the text has already given it to another.
    fn set_turn(&mut self, player: Player) -> Result<(), String> {
        if let Some(other) = self.turn
            && other != player
        {
            return Err(format!("the text has already given the move to {}", other.name()));
        }
        self.turn = Some(player);
        Ok(())
    }

    /// Takes the reason why a player is out, such as `mated by White` or `resigned`.
    fn take_elimination(&mut self) -> Option<Elimination> {
        if self.cursor.take_phrase(&["mated by"]) {
            Some(Elimination::Mated { by: self.take_player()? })
        } else if self.cursor.take_phrase(&["king taken by"]) {
            Some(Elimination::KingTaken { by: self.take_player()? })
        } else if self.cursor.take_phrase(&["last"]) {
            self.take_extinction()
        } else if self.cursor.take_phrase(&["resigned", "resigns"]) {
            Some(Elimination::Resigned)
        } else if self.cursor.take_phrase(&["out of time", "of time"]) {
            // In `Red is out of time`, the word `out` has been taken already.
            Some(Elimination::OutOfTime)
        } else if self.cursor.take_phrase(&["left the game"]) {
            Some(Elimination::Left)
        } else if self.cursor.take_phrase(&["wiped out"]) {
            Some(Elimination::WipedOut)
        } else {
            None
        }
    }

    /// Takes what follows the word `last` in `last K taken by White`.
    fn take_extinction(&mut self) -> Option<Elimination> {
        let piece = names::parse_piece(self.variant, skip_blanks(self.cursor.rest))?;
        self.cursor.rest = piece.rest;
        if !self.cursor.take_phrase(&["taken by"]) {
            return None;
        }
        Some(Elimination::Extinct { kind: piece.value, by: self.take_player()? })
    }

    /// Checks the numbers of pieces that a problem book gives against those that have been read.
    ///
    /// A single count is for `section_owner`. Several counts are for all players in turn.
    fn check_piece_counts(&self, section_owner: Player, counts: &[usize]) -> Result<(), String> {
        let owners = if counts.len() == 1 { &[section_owner] } else { self.variant.players() };
        if counts.len() != owners.len() {
            return Err("expected one count for each player".into());
        }

        for (&owner, &count) in owners.iter().zip(counts) {
            let listed_count = self.setup.pieces.iter().filter(|(_, piece)| piece.owner == owner).count();
            if listed_count != count {
                let pieces = counted(listed_count, "piece");
                return Err(format!("the list gives {} {pieces}, not {count}", owner.name()));
            }
        }
        Ok(())
    }

    /// Reads what follows the words `en passant`: `over d6 to d5`, or just `d6`.
    fn read_en_passant(&mut self) -> Result<(), String> {
        let board = &self.variant.board;
        // The preposition is optional.
        self.cursor.take_phrase(&["over", "on"]);
        let skipped = self.cursor.take_cell(board)?;

        // Each player's last move can have left at most one pawn open to en passant.
        let given_so_far = self.setup.en_passant_rights.len() + self.skipped_cells.len();
        if given_so_far == Player::ALL.len() {
            return Err("too many pawns are open to en passant".into());
        }

        if self.cursor.take_phrase(&["to"]) {
            let pawn = self.cursor.take_cell(board)?;
            self.setup.en_passant_rights.push(EnPassantRight { skipped, pawn });
        } else {
            self.skipped_cells.push(skipped);
        }
        Ok(())
    }

    /// Reads one entry under the last heading.
    fn read_entry(&mut self, previous_group: Option<PieceGroup>, gap: &str) -> Result<(), String> {
        let Some(section) = self.section else {
            let headings = self.variant.players().iter().map(|player| format!("`{}:`", player.name()));
            return Err(format!("expected {} before the pieces", join_in_words(headings, "or")));
        };

        // After a player's pieces, `in reserve` opens that player's reserve without naming the player again.
        if let Section::Board(owner) = section
            && self.cursor.take_phrase(&["in reserve", "reserve"])
        {
            self.section = Some(Section::Reserve(owner));
            return Ok(());
        }

        if self.cursor.take_phrase(&["none", "and"]) {
            // A group after a piece's name goes on past such a word, as in `Rooks a1 and h1`.
            self.previous_group = match previous_group {
                Some(PieceGroup::Name(_) | PieceGroup::Plural(_)) => previous_group,
                Some(PieceGroup::Letter(_)) | None => None,
            };
            return Ok(());
        }

        match section {
            Section::Board(owner) => self.read_piece_on_cell(owner, previous_group, gap),
            Section::Reserve(owner) => self.read_pieces_in_reserve(owner),
            Section::Platforms(owner) => self.read_platform(owner),
        }
    }

    /// Reads an entry such as `R h1`, `Rook h1 (moved)` or a bare `h1`, and puts the piece on the board.
    fn read_piece_on_cell(
        &mut self,
        owner: Player,
        previous_group: Option<PieceGroup>,
        gap: &str,
    ) -> Result<(), String> {
        let entry = parse_piece_entry(self.variant, self.cursor.rest, previous_group, gap)?;
        self.cursor.rest = entry.rest;
        self.previous_group = Some(entry.group);
        self.note_letter_usage(&entry, gap);

        let has_moved = self.cursor.take_phrase(&["moved", "has moved"]);
        let piece = Piece { owner, kind: entry.group.kind(), unmoved: !has_moved };
        self.setup.pieces.push((entry.cell, piece));
        Ok(())
    }

    /// Records what `entry`, whose piece is about to be added, shows about the list's use of letters.
    fn note_letter_usage(&mut self, entry: &PieceEntry, gap: &str) {
        let PieceGroup::Letter(kind) = entry.group else { return };
        let piece_index = self.setup.pieces.len();

        if let EntrySource::Letter(letter) = entry.source {
            self.letter_usage.note_letter(self.variant, letter, kind, piece_index);
            return;
        }
        if let EntrySource::BareCellAfter(officer) = entry.source {
            self.letter_usage.note_bare_cell_after_officer(entry.cell, officer, piece_index);
        }
        if gap.is_empty() {
            self.letter_usage.note_joined_cell(piece_index);
        }
    }

    /// Reads an entry of a reserve: a piece, with a count before it if there are several, as in `2 R`.
    fn read_pieces_in_reserve(&mut self, owner: Player) -> Result<(), String> {
        let has_count = names::starts_with_digit(self.cursor.rest);
        let count = if has_count { self.cursor.take_number()? as usize } else { 1 };

        // A piece with a cell after it is on the board, and has no place in a reserve.
        let piece = names::parse_piece(self.variant, skip_blanks(self.cursor.rest))
            .filter(|piece| names::parse_cell(&self.variant.board, piece.rest).is_none());
        let Some(piece) = piece else {
            return Err(format!("expected a piece in reserve, one of {}", piece_letters(self.variant)));
        };

        let space_left = MAX_IN_RESERVE - self.setup.reserves.len();
        if count > space_left {
            return Err(format!("the reserves may hold at most {MAX_IN_RESERVE} pieces"));
        }
        self.cursor.rest = piece.rest;
        self.setup.reserves.extend(repeat_n((owner, piece.value), count));
        Ok(())
    }

    /// Reads the name of a plate, a place such as `QL1`, and puts one of `owner`'s platforms there.
    fn read_platform(&mut self, owner: Player) -> Result<(), String> {
        let variant = self.variant;
        let movable_plate = names::parse_plate(&variant.board, self.cursor.rest)
            .filter(|&(plate, _)| variant.is_movable(plate));
        let Some((plate, rest)) = movable_plate else {
            let plate_names = variant.movable_plates().map(|plate| variant.board.plate(plate).name.clone());
            return Err(format!("expected {}", join_in_words(plate_names, "or")));
        };

        let platforms = self.setup.platforms.get_or_insert_default();
        if platforms.owner(plate).is_some() {
            return Err("this is given twice".into());
        }
        platforms.set(plate, Some(owner));
        self.cursor.rest = rest;
        Ok(())
    }

    /// Settles what only the whole list can show, and returns what has been read.
    fn finish(mut self) -> Result<UncheckedPosition, String> {
        self.setup.turn = self.turn.unwrap_or(Player::White);
        self.letter_usage.check_for_ambiguity(self.variant)?;
        self.letter_usage.correct_german_pawns(self.variant, &mut self.setup)?;
        Ok(UncheckedPosition { setup: self.setup, skipped_cells: self.skipped_cells })
    }
}

/// Parses the numbers of pieces that problem books give: `(2)` after one side's, or `(2+1)` after all.
///
/// `text` starts after the opening bracket. Returns the counts and the text after the closing bracket.
fn parse_piece_counts(text: &str) -> Option<(Vec<usize>, &str)> {
    let after_counts = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '+' || is_blank(c));
    let rest = after_counts.strip_prefix(')')?;

    let mut counts = Vec::new();
    for count_text in names::text_before(text, after_counts).split('+') {
        let count = count_text.trim_matches(is_blank).parse().ok()?;
        counts.push(count);
    }
    Some((counts, rest))
}
