//! Reading a position from a list of pieces.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::fen::{is_fen, read_fen};
use super::names::{self, after_word, is_blank, is_dash, skip_blanks};
use super::place::LineColumn;
use crate::rules::{
    Cell, Elimination, EnPassantRight, Kind, Piece, Player, Position, Setup, Unplayable, Variant,
};
use crate::text::{counted, excerpt, listed};

const MAX_BYTES: usize = 256 << 10;
const MAX_IN_RESERVE: usize = 3 * 4096;
/// More than this many reasons are one mistake repeated.
const REASONS_SHOWN: usize = 10;

/// Why a text is no playable position. It is shown with the line and column, where there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionError {
    /// The bytes, place and text of what could not be read; nothing for a fault of the whole.
    pub(super) at: Option<(Range<usize>, LineColumn, String)>,
    pub(super) reason: String,
}

impl fmt::Display for PositionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((_, place, text)) = &self.at {
            write!(f, "{place}: `{text}`: ")?;
        }
        f.write_str(&self.reason)
    }
}

impl std::error::Error for PositionError {}

impl PositionError {
    /// `part` is a slice of `text`.
    pub(super) fn in_part(text: &str, part: &str, reason: String) -> PositionError {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        let place = LineColumn::START.after(&text[..start]);
        PositionError { at: Some((start..start + part.len(), place, excerpt(part))), reason }
    }
}

/// Takes a list of pieces or FEN.
pub(crate) fn read_position(variant: &Arc<Variant>, text: &str) -> Result<Position, PositionError> {
    let (setup, skipped) = read_setup(variant, text)?;
    playable(variant, setup, &skipped).map_err(|reason| PositionError { at: None, reason })
}

/// What the text says, playable or not, and the cells that pawns have just stepped over.
pub(crate) fn read_setup(variant: &Arc<Variant>, text: &str) -> Result<(Setup, Vec<Cell>), PositionError> {
    if text.len() > MAX_BYTES {
        let reason = format!("a position may be at most {} KB long", MAX_BYTES >> 10);
        return Err(PositionError { at: None, reason });
    }
    if is_fen(text) {
        let fen = read_fen(variant, text)?;
        return Ok((fen.setup, Vec::from_iter(fen.skipped)));
    }
    let mut reader = PositionReader {
        variant,
        rest: text,
        setup: Setup::default(),
        list: None,
        turn: None,
        skipped: Vec::new(),
        group: None,
        is_german: false,
        is_english: false,
        lettered_b: Vec::new(),
        letters_used: Vec::new(),
        doubtful_pawn: None,
    };
    while !skip_separators(reader.rest).is_empty() {
        let start = skip_separators(reader.rest);
        let gap = names::before(std::mem::replace(&mut reader.rest, start), start);
        reader.statement(gap).map_err(|reason| {
            let entry = start.split([',', '.', ';', '\n']).next().unwrap_or(start).trim_end();
            PositionError::in_part(text, entry, reason)
        })?;
    }
    reader.finish().map_err(|reason| PositionError { at: None, reason })
}

fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(|c| is_blank(c) || is_dash(c) || ",.;:/()'’\"“”".contains(c))
}

/// What the entries that follow a heading are.
#[derive(Clone, Copy)]
enum List {
    Board(Player),
    Reserve(Player),
    Platforms(Player),
}

/// How the last piece was given, which decides whether a bare cell after it holds another.
#[derive(Clone, Copy)]
enum PieceGroup {
    /// Popeye joins cells to it: `Ra1h1`.
    Letter(Kind),
    /// Zillions lists cells after it: `(Rook a1 h1)`.
    Name(Kind),
    /// `Rooks a1, h1`.
    Plural(Kind),
}

struct PositionReader<'a> {
    variant: &'a Arc<Variant>,
    rest: &'a str,
    setup: Setup,
    list: Option<List>,
    turn: Option<Player>,
    /// Cells named for en passant without their pawn.
    skipped: Vec<Cell>,
    group: Option<PieceGroup>,
    /// Some heading or letter belongs to that language alone.
    is_german: bool,
    is_english: bool,
    /// The indices of the pieces given as `B`, which in German is the pawn.
    lettered_b: Vec<usize>,
    /// Each letter that the list has given a piece, with its kind.
    letters_used: Vec<(char, Kind)>,
    /// A bare cell that follows an officer. It is a pawn only in a list that gives its pawns no letter.
    doubtful_pawn: Option<(Cell, Kind)>,
}

impl<'a> PositionReader<'a> {
    /// Takes the first of these phrases that comes next, in any case and with any separators.
    fn take(&mut self, phrases: &[&str]) -> bool {
        let ends_word =
            |rest: &&str| !rest.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit());
        let after = |phrase: &&str| {
            let mut words = phrase.split(' ');
            words.try_fold(self.rest, |rest, word| after_word(skip_separators(rest), word)).filter(ends_word)
        };
        phrases.iter().find_map(after).map(|rest| self.rest = rest).is_some()
    }

    fn player(&mut self) -> Option<Player> {
        let german = [&["Weiß", "Weiss"][..], &["Schwarz"]];
        if let Some((player, _)) = Player::ALL.into_iter().zip(german).find(|(_, names)| self.take(names)) {
            self.is_german = true;
            return Some(player);
        }
        let variant = self.variant;
        Player::ALL
            .into_iter()
            .find(|&player| self.take(&[player.name(), variant.player_name(player)]))
            .inspect(|_| self.is_english = true)
    }

    fn number(&mut self) -> Result<u32, String> {
        let (number, rest) = names::number(self.rest.trim_start_matches(|c| is_blank(c) || c == ':'))
            .ok_or(format!("expected a number from 0 to {}", u32::MAX))?;
        self.rest = rest;
        Ok(number)
    }

    fn cell(&mut self) -> Result<Cell, String> {
        let board = &self.variant.board;
        let (cell, rest) = names::cell(board, skip_separators(self.rest))
            .ok_or_else(|| format!("expected a cell; {}", names::range_of_cells(board)))?;
        self.rest = rest;
        Ok(cell)
    }

    /// `gap` holds the separators before it.
    fn statement(&mut self, gap: &str) -> Result<(), String> {
        let group = self.group.take();
        if let Some(player) = self.player() {
            self.about(player)?;
        } else if self.take(&["pieces", "steine", "board setup"]) {
            // How Popeye and Zillions open a position.
        } else if gap.trim_end_matches(is_blank).ends_with('(') && self.take_counts()? {
            // A check, which adds nothing.
        } else if self.take(&["en passant", "e p"]) {
            self.take(&["over", "on"]);
            let skipped = self.cell()?;
            if self.setup.en_passant_rights.len() + self.skipped.len() == Player::ALL.len() {
                return Err("too many pawns are open to en passant".into());
            } else if self.take(&["to"]) {
                let pawn = self.cell()?;
                self.setup.en_passant_rights.push(EnPassantRight { skipped, pawn });
            } else {
                self.skipped.push(skipped);
            }
        } else if self.take(&["move", "round"]) {
            self.setup.round = self.number()?;
        } else if self.take(&["quiet turns"]) {
            self.setup.quiet_turns = self.number()?;
        } else {
            let headings = self.variant.players().iter().map(|player| format!("`{}:`", player.name()));
            match self.list.ok_or_else(|| format!("expected {} before the pieces", listed(headings, "or")))? {
                List::Board(owner) if self.take(&["in reserve", "reserve"]) => {
                    self.list = Some(List::Reserve(owner))
                }
                _ if self.take(&["none", "and"]) => {
                    self.group = group.filter(|group| !matches!(group, PieceGroup::Letter(_)))
                }
                List::Board(owner) => self.piece_on_cell(owner, group, gap)?,
                List::Reserve(owner) => self.held_piece(owner)?,
                List::Platforms(owner) => self.platform(owner)?,
            }
        }
        Ok(())
    }

    /// What follows a player's name.
    fn about(&mut self, player: Player) -> Result<(), String> {
        if self.take(&[
            "to move",
            "to play",
            "is to move",
            "moves",
            "plays",
            "s move",
            "s turn",
            "am zuge",
            "am zug",
            "zieht",
        ]) {
            if let Some(other) = self.turn.replace(player).filter(|&other| other != player) {
                return Err(format!("the text has already given the move to {}", other.name()));
            }
        } else if self.take(&["in reserve", "reserve", "s reserve"]) {
            self.list = Some(List::Reserve(player));
        } else if self.variant.has_platforms()
            && self.take(&[
                "boards",
                "s boards",
                "attack boards",
                "s attack boards",
                "platforms",
                "s platforms",
            ])
        {
            self.setup.platforms.get_or_insert_default();
            self.list = Some(List::Platforms(player));
        } else if self.take(&["is out", "out"]) {
            let elimination = self.elimination().ok_or(
                "say why: `mated by White`, `king taken by White`, `resigned`, `out of time` or `wiped out`",
            )?;
            self.setup.eliminations.push((player, elimination));
        } else {
            self.list = Some(List::Board(player));
        }
        Ok(())
    }

    fn elimination(&mut self) -> Option<Elimination> {
        if self.take(&["mated by"]) {
            Some(Elimination::Mated { by: self.player()? })
        } else if self.take(&["king taken by"]) {
            Some(Elimination::KingTaken { by: self.player()? })
        } else if self.take(&["last"]) {
            let piece = names::piece(self.variant, skip_blanks(self.rest))?;
            self.rest = piece.rest;
            self.take(&["taken by"]).then_some(())?;
            Some(Elimination::Extinct { kind: piece.value, by: self.player()? })
        } else if self.take(&["resigned", "resigns"]) {
            Some(Elimination::Resigned)
        } else if self.take(&["out of time", "of time"]) {
            Some(Elimination::OutOfTime)
        } else {
            self.take(&["wiped out"]).then_some(Elimination::WipedOut)
        }
    }

    /// Problem books count the pieces: `(2)` after one side's, or `(2+1)` after all.
    fn take_counts(&mut self) -> Result<bool, String> {
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '+' || is_blank(c));
        let (Some(List::Board(owner)), Some(rest)) = (self.list, after.strip_prefix(')')) else {
            return Ok(false);
        };
        let counts = names::before(self.rest, after)
            .split('+')
            .map(|count| count.trim_matches(is_blank).parse::<usize>());
        let Ok(counts) = counts.collect::<Result<Vec<_>, _>>() else { return Ok(false) };
        let owners = if counts.len() == 1 { &[owner][..] } else { self.variant.players() };
        if counts.len() != owners.len() {
            return Err("expected one count for each player".into());
        }
        for (&owner, count) in owners.iter().zip(counts) {
            let given = self.setup.pieces.iter().filter(|(_, piece)| piece.owner == owner).count();
            if given != count {
                return Err(format!(
                    "the list gives {} {}, not {count}",
                    owner.name(),
                    counted(given, "piece")
                ));
            }
        }
        self.rest = rest;
        Ok(true)
    }

    fn piece_on_cell(&mut self, owner: Player, group: Option<PieceGroup>, gap: &str) -> Result<(), String> {
        let (variant, board) = (self.variant, &self.variant.board);
        let expected =
            || format!("expected one of {} and a cell; {}", self.letters(), names::range_of_cells(board));
        let (group, (cell, rest)) = match self.leading_piece() {
            Some(found) => found,
            None => {
                let cell = names::cell(board, self.rest).ok_or_else(expected)?;
                match group {
                    Some(group @ PieceGroup::Letter(_)) if gap.is_empty() => (group, cell),
                    Some(group @ PieceGroup::Plural(_)) if !gap.contains([')', '.', ';']) => (group, cell),
                    Some(group @ PieceGroup::Name(kind))
                        if gap.chars().all(is_blank) || variant.piece(kind).pawn =>
                    {
                        (group, cell)
                    }
                    Some(PieceGroup::Name(kind) | PieceGroup::Plural(kind)) => {
                        return Err(format!(
                            "say whether this is a pawn or another {}",
                            variant.piece(kind).name
                        ));
                    }
                    _ => {
                        let pawn = names::plain_pawn(variant).ok_or_else(expected)?;
                        if let Some(PieceGroup::Letter(kind)) = group
                            && kind != pawn
                            && !variant.piece(kind).royal
                            && !(self.is_german
                                && self
                                    .lettered_b
                                    .last()
                                    .is_some_and(|&last| last + 1 == self.setup.pieces.len()))
                        {
                            self.doubtful_pawn.get_or_insert((cell.0, kind));
                        }
                        (PieceGroup::Letter(pawn), cell)
                    }
                }
            }
        };
        let (PieceGroup::Letter(kind) | PieceGroup::Name(kind) | PieceGroup::Plural(kind)) = group;
        self.note_language(names::before(self.rest, rest), group, gap);
        (self.rest, self.group) = (rest, Some(group));
        let unmoved = !self.take(&["moved", "has moved"]);
        self.setup.pieces.push((cell, Piece { owner, kind, unmoved }));
        Ok(())
    }

    /// A piece's name or letter, with the cell after it.
    fn leading_piece(&self) -> Option<(PieceGroup, (Cell, &'a str))> {
        let cell = |text: &'a str| names::cell(&self.variant.board, skip_blanks(text));
        let Some(named) = names::named_piece(self.variant, self.rest) else {
            let piece = names::piece(self.variant, self.rest)?;
            return Some((PieceGroup::Letter(piece.value), cell(piece.rest)?));
        };
        let after_name =
            |text: &'a str| cell(text.strip_prefix(':').or(after_word(text, " on ")).unwrap_or(text));
        let plural = || Some((PieceGroup::Plural(named.value), after_name(named.rest.strip_prefix('s')?)?));
        plural().or_else(|| Some((PieceGroup::Name(named.value), after_name(named.rest)?)))
    }

    fn note_language(&mut self, entry: &str, group: PieceGroup, gap: &str) {
        let PieceGroup::Letter(kind) = group else { return };
        let (own, index) = (self.variant.piece(kind).letter, self.setup.pieces.len());
        let letter = entry.chars().next().filter(|_| self.leading_piece().is_some());
        let used = letter.map(|letter| (letter.to_ascii_uppercase(), kind));
        self.letters_used.extend(used.filter(|used| !self.letters_used.contains(used)));
        match letter.map(|letter| letter.to_ascii_uppercase()) {
            None if gap.is_empty() && self.lettered_b.last().is_some_and(|&last| last + 1 == index) => {
                self.lettered_b.push(index)
            }
            Some('B') => self.lettered_b.push(index),
            None | Some('K' | 'S') => {}
            Some(letter) if letter == own => self.is_english = true,
            Some(letter) => self.is_german |= letter.is_ascii(),
        }
    }

    fn held_piece(&mut self, owner: Player) -> Result<(), String> {
        let count = if names::starts_with_digit(self.rest) { self.number()? as usize } else { 1 };
        let piece = names::piece(self.variant, skip_blanks(self.rest))
            .filter(|piece| names::cell(&self.variant.board, piece.rest).is_none())
            .ok_or_else(|| format!("expected a piece in reserve, one of {}", self.letters()))?;
        if count > MAX_IN_RESERVE - self.setup.reserves.len() {
            return Err(format!("the reserves may hold at most {MAX_IN_RESERVE} pieces"));
        }
        self.rest = piece.rest;
        self.setup.reserves.extend(std::iter::repeat_n((owner, piece.value), count));
        Ok(())
    }

    fn platform(&mut self, owner: Player) -> Result<(), String> {
        let variant = self.variant;
        let Some((plate, rest)) =
            names::plate(&variant.board, self.rest).filter(|found| variant.is_movable(found.0))
        else {
            let plates = variant.movable_plates().map(|plate| variant.board.plate(plate).name.clone());
            return Err(format!("expected {}", listed(plates, "or")));
        };
        let platforms = self.setup.platforms.get_or_insert_default();
        if platforms.owner(plate).is_some() {
            return Err("this is given twice".into());
        }
        platforms.set(plate, Some(owner));
        self.rest = rest;
        Ok(())
    }

    fn letters(&self) -> String {
        let letter = |kind: Kind| self.variant.piece(kind).letter.to_string();
        self.variant.kinds().map(letter).collect::<Vec<_>>().join(" ")
    }

    fn finish(mut self) -> Result<(Setup, Vec<Cell>), String> {
        self.setup.turn = self.turn.unwrap_or(Player::White);
        let kind_of = |letter| self.letters_used.iter().find(|used| used.0 == letter).map(|used| used.1);
        if kind_of('S').is_some() && kind_of('S') == kind_of('N') {
            return Err("beside `S` for the knight, `N` would be a nightrider, which this game lacks".into());
        }
        let letters_pawns = self.letters_used.iter().any(|used| self.variant.piece(used.1).pawn)
            || self.is_german && !self.lettered_b.is_empty();
        if let Some((cell, kind)) = self.doubtful_pawn.filter(|_| letters_pawns) {
            let (cell, name) = (self.variant.board.display_name(cell), &self.variant.piece(kind).name);
            return Err(format!(
                "other pawns have a letter, so say whether {cell} is a pawn or another {name}"
            ));
        }
        if self.is_german && !self.lettered_b.is_empty() {
            let pawn = names::plain_pawn(self.variant).filter(|_| !self.is_english).ok_or(
                "the list mixes German and English, so `B` could be a pawn or a bishop; write `P` or `L`",
            )?;
            self.lettered_b.iter().for_each(|&index| self.setup.pieces[index].1.kind = pawn);
        }
        Ok((self.setup, self.skipped))
    }
}

/// The position of a setup, in which some pawn has just stepped over each of the `skipped` cells.
fn playable(variant: &Arc<Variant>, mut setup: Setup, skipped: &[Cell]) -> Result<Position, String> {
    for &skipped in skipped {
        check(variant, &setup)?;
        let passant = passant_over(variant, &setup, skipped)?;
        setup.en_passant_rights.push(passant);
    }
    check(variant, &setup)
}

fn passant_over(variant: &Arc<Variant>, setup: &Setup, skipped: Cell) -> Result<EnPassantRight, String> {
    let cell = variant.board.display_name(skipped);
    match en_passant_rights_over(variant, setup, skipped)[..] {
        [right] => Ok(right),
        [] => Err(format!("no pawn can just have stepped over {cell}")),
        _ => Err(format!("say which pawn has stepped over {cell}: `En passant over {cell} to ...`")),
    }
}

/// Returns a right for each pawn that can just have stepped over a cell. An unplayable setup has none.
pub(super) fn en_passant_rights_over(
    variant: &Arc<Variant>,
    setup: &Setup,
    skipped: Cell,
) -> Vec<EnPassantRight> {
    let is_playable = |&right: &EnPassantRight| {
        let with_right = Setup { en_passant_rights: vec![right], ..setup.clone() };
        with_right.check(variant).is_ok()
    };
    let pawns = setup.pieces.iter().filter(|(_, piece)| variant.piece(piece.kind).double_step);
    pawns.map(|&(pawn, _)| EnPassantRight { skipped, pawn }).filter(is_playable).collect()
}

fn check(variant: &Arc<Variant>, setup: &Setup) -> Result<Position, String> {
    setup.check(variant).map_err(|mut faults| {
        faults.dedup();
        let explain = |fault: &Unplayable| fault.explain(variant);
        let reasons: Vec<_> = faults.iter().take(REASONS_SHOWN).map(explain).collect();
        format!("the position cannot be played: {}", reasons.join("; "))
    })
}
