//! The ways in which a text can be taken as a move, before any position is looked at.

use super::marks::split_suffixes;
use super::names::{self, CellHint, Found, before, is_blank, is_dash, skip_blanks};
use crate::rules::{Board, Cell, Kind, LevelLabels, Origin, PlateId, Variant};

/// One way to take a text. Whatever it leaves open, any move may fill in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    pub piece: Option<Kind>,
    pub from: CellHint,
    pub link: Separator,
    /// Maack names the piece that is taken: `Q γd2 × N δd3`.
    pub victim: Option<Kind>,
    pub to: CellHint,
    pub promotion: Option<Kind>,
    pub miscased: bool,
    /// The piece is a small letter that is also a file's: `bxc3` for the bishop.
    pub file_as_piece: bool,
}

impl Reading {
    /// Whether it takes the text for a pawn's move that names only the board of departure: `Wa4N`.
    pub(super) fn is_pawn_by_plate(&self) -> bool {
        let only_plate = CellHint { plate: self.from.plate, ..CellHint::default() };
        self.piece.is_none() && self.from.plate.is_some() && self.from == only_plate
    }
}

/// What stands before the destination.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Separator {
    #[default]
    Nothing,
    Dash,
    Capture,
    Placement,
}

/// The wing of a castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wing {
    Short,
    Long,
}

pub(super) fn link(c: char) -> Option<Separator> {
    match c {
        'x' | 'X' | '×' | '✕' | ':' => Some(Separator::Capture),
        '@' => Some(Separator::Placement),
        '→' => Some(Separator::Dash),
        _ => is_dash(c).then_some(Separator::Dash),
    }
}

pub(super) fn castling(text: &str) -> Option<Wing> {
    let mut rings = text.chars().filter(|&c| !is_dash(c) && !is_blank(c));
    match rings.try_fold(0, |count, c| "Oo0".contains(c).then_some(count + 1))? {
        2 => Some(Wing::Short),
        3 => Some(Wing::Long),
        _ => None,
    }
}

/// ChessBase writes `Z0`, and engines `0000`.
pub(super) fn is_null_move(text: &str) -> bool {
    ["--", "Z0", "0000", "@@@@"].contains(&text)
}

/// The origin, destination and promotion of a text that is in machine form exactly.
pub(super) fn machine_form(variant: &Variant, text: &str) -> Option<(Origin, Cell, Option<Kind>)> {
    let lettered = |text: &str| variant.kind_lettered(text.parse().ok()?);
    let (from, rest) = match text.split_once('@') {
        Some((letter, rest)) => (Origin::Reserve(lettered(letter)?), rest),
        None => names::machine_cell(&variant.board, text).map(|(cell, rest)| (Origin::Cell(cell), rest))?,
    };
    let (to, rest) = names::machine_cell(&variant.board, rest)?;
    Some((from, to, if rest.is_empty() { None } else { Some(lettered(rest)?) }))
}

/// The move of a platform: `QL1–QL3`, `QL3` or `KL4KL6N`.
pub(super) struct PlatformReading {
    pub from: Option<PlateId>,
    pub to: PlateId,
    pub promotion: Option<Kind>,
}

pub(super) fn platform_move(variant: &Variant, text: &str) -> Option<PlatformReading> {
    let plate = |text| names::plate(&variant.board, text).filter(|&(plate, _)| variant.is_movable(plate));
    let (first, rest) = plate(text)?;
    let (from, to, rest) =
        match plate(rest.trim_start_matches(|c| is_blank(c) || link(c) == Some(Separator::Dash))) {
            Some((second, rest)) => (Some(first), second, rest),
            None => (None, first, rest),
        };
    Some(PlatformReading { from, to, promotion: promotion(variant, rest)? })
}

/// Whether the game's scores put no level before a square.
fn omits_levels(variant: &Variant) -> bool {
    variant.has_transfer() || variant.board.level_labels() == LevelLabels::Plates
}

/// Every reading of a text that has no number and no marks. None takes a letter for something else
/// than its writer would: a level for a file, a file for a level, or a cell's first letter for a piece.
pub(super) fn readings(variant: &Variant, text: &str) -> Vec<Reading> {
    let mut readings = Vec::new();
    for piece in maybe_piece(variant, text) {
        for from in names::origin_hints(&variant.board, piece.rest) {
            let (origin, rest) = (before(piece.rest, from.rest), skip_blanks(from.rest));
            let linked = names::first_char(rest).and_then(|(c, rest)| Some((link(c)?, skip_blanks(rest))));
            for (link, rest) in [(Separator::Nothing, rest)].into_iter().chain(linked) {
                let symbol = before(text, piece.rest);
                let start = Reading {
                    piece: piece.value,
                    from: from.value,
                    link,
                    miscased: piece.miscased || from.miscased,
                    file_as_piece: piece.miscased && names::file(&variant.board, symbol).is_some(),
                    ..Reading::default()
                };
                if link != Separator::Placement || from.value == CellHint::default() {
                    let is_meant = |reading: &Reading| {
                        !misreads_piece(variant, reading, symbol)
                            && !misreads_origin(variant, reading, origin, text)
                    };
                    readings.extend(endings(variant, start, rest).into_iter().filter(is_meant));
                }
            }
        }
    }
    // Where scores have no levels, `Bc4` is a bishop's move or none.
    if omits_levels(variant) && readings.iter().any(|reading| reading.piece.is_some() && !reading.miscased) {
        readings.retain(|reading| {
            reading.piece.is_some()
                || reading.from != CellHint::default()
                || reading.link == Separator::Placement
        });
    }
    // For want of a figurine, some write the unicorn as a knight. Its whole origin tells the two apart.
    if let Some(unicorn) = names::unicorn(variant).filter(|_| text.starts_with(['♘', '♞'])) {
        let whole = readings.iter().filter(|reading| reading.from.cell(&variant.board).is_some());
        let as_unicorn: Vec<_> = whole.map(|&reading| Reading { piece: Some(unicorn), ..reading }).collect();
        readings.extend(as_unicorn);
    }
    readings
}

/// Whether a move's text has a sign of capture, however it is read. `x` may also be a file.
pub(super) fn claims_capture(variant: &Variant, text: &str) -> bool {
    let readings = || readings(variant, split_suffixes(text).0);
    text.contains(|c| link(c) == Some(Separator::Capture))
        && readings().iter().map(|reading| reading.link == Separator::Capture).min() == Some(true)
}

/// `Nf3/B` and `Nf3(B)` name the level on which a transfer ends.
pub(super) fn split_final_level<'a>(variant: &Variant, text: &'a str) -> Option<(&'a str, usize)> {
    let (text, level) =
        text.strip_suffix(')').map_or_else(|| text.rsplit_once('/'), |text| text.rsplit_once('('))?;
    Some((text, lettered_level(&variant.board, level).filter(|_| variant.has_transfer())?))
}

/// The level that a single letter names, on a board of several.
fn lettered_level(board: &Board, symbol: &str) -> Option<usize> {
    let level = names::level(board, symbol).filter(|level| level.rest.trim_matches(is_blank).is_empty())?;
    (board.levels() > 1).then_some(level.value)
}

/// Whether the piece's `symbol` is rather the first letter of a cell.
fn misreads_piece(variant: &Variant, reading: &Reading, symbol: &str) -> bool {
    let Reading { from, to, .. } = reading;
    // `b2b3` is no bishop's move from the second rank.
    if reading.file_as_piece && from.file.is_none() && from.rank.is_some() {
        return true;
    }
    let level = lettered_level(&variant.board, symbol).filter(|_| from.level.is_none());
    let Some((level, letter)) = level.zip(symbol.chars().next()) else { return false };
    let is_own_label = variant.board.level_label(level).starts_with(letter.to_ascii_uppercase());
    match to.level {
        // `Bb2–Cb2`: nobody gives the level of the second cell alone.
        Some(_) => from.has_square(),
        // `Dc3` is a cell, and no German queen's move.
        None if names::german_kind(variant, letter).is_some() => true,
        None => from.has_square() && is_own_label && !variant.has_transfer(),
    }
}

/// Whether the letters of the `origin` in `text` are rather a piece, a level or a file.
fn misreads_origin(variant: &Variant, reading: &Reading, origin: &str, text: &str) -> bool {
    let (board, from) = (&variant.board, reading.from);
    // The `B` of `NBc5N` is a board, like the `N` after it. The `B` of `NBc5` is a level.
    let names_level = lettered_level(board, origin).is_some();
    if from.is_by_plate() {
        return reading.to.plate.is_none() && (reading.to.level.is_some() || names_level);
    }
    let names_plate = names::plate(board, origin).is_some_and(|(_, rest)| skip_blanks(rest).is_empty());
    if names_level && names_plate && from.level.is_some() && reading.to.plate.is_some() {
        return true;
    }
    // `BxCc3` and `BeCe2` name a bishop, and no pawn by its level.
    let opens_with_piece = reading.piece.is_none() && names::piece(variant, origin).is_some();
    if from.level.is_some() && !from.has_square() && opens_with_piece {
        return true;
    }
    let Some(file) = from.file else {
        // The `2` of `N2g3` is a numbered level, and no rank.
        if board.has_numbered_levels()
            && from.rank.is_some()
            && reading.link == Separator::Nothing
            && reading.to.level.is_none()
        {
            return true;
        }
        // `axb5` names a file, even one that the board lacks.
        let letters = origin.trim_end_matches(|c: char| c.is_ascii_digit());
        return matches!(letters.as_bytes(), [b'a'..=b'z']);
    };
    // In `Cc3` and `qcc3`, the letter before the square is its level.
    let is_level = from.rank.is_none()
        && reading.link == Separator::Nothing
        && reading.to.level.is_none()
        && lettered_level(board, file.encode_utf8(&mut [0; 4])).is_some();
    // `Dxe4` and `B2b3` name pieces, but `E2-e4` and `DXE4` may be no more than capitals.
    let is_capital = origin.trim_end_matches(|c: char| !c.is_alphabetic()).ends_with(char::is_uppercase);
    let has_small_letters = text.contains(|c: char| c.is_ascii_lowercase() && c != 'x');
    let is_piece = from.level.is_none() && variant.kind_lettered(file.to_ascii_uppercase()).is_some();
    is_level && (reading.miscased || reading.piece.is_none() && !variant.has_transfer())
        || is_capital && has_small_letters && (from.cell(board).is_none() || is_piece)
}

fn endings(variant: &Variant, start: Reading, text: &str) -> Vec<Reading> {
    let board = &variant.board;
    let mut readings = Vec::new();
    let allowed = |victim: &Found<Option<Kind>>| victim.value.is_none() || start.link == Separator::Capture;
    for victim in maybe_piece(variant, text).filter(allowed) {
        // The `B` of `Q×Bc3` is a level, and no victim.
        let victim_is_level = lettered_level(board, before(text, victim.rest)).is_some();
        // Where scores have no levels, the `a` of `Rad1` is a file.
        let level_is_file = (board.levels() == 1 || omits_levels(variant))
            && start.from.level.is_none()
            && start.link != Separator::Placement
            && names::level(board, victim.rest)
                .is_some_and(|level| level.miscased && !names::starts_with_digit(level.rest));
        let is_meant = |to: &Found<CellHint>| {
            to.value.has_square() && !if to.value.level.is_some() { level_is_file } else { victim_is_level }
        };
        for to in names::hints(board, victim.rest).into_iter().filter(is_meant) {
            if let Some(promotion) = promotion(variant, to.rest) {
                let miscased = start.miscased || victim.miscased || to.miscased;
                readings.push(Reading { victim: victim.value, to: to.value, promotion, miscased, ..start });
            }
        }
    }
    readings
}

/// The text taken as having no piece at its front, and as having one if it can.
fn maybe_piece<'a>(
    variant: &Variant,
    text: &'a str,
) -> impl Iterator<Item = Found<'a, Option<Kind>>> + use<'a> {
    let named = names::piece(variant, text).map(|Found { value, rest, miscased }| Found {
        value: Some(value),
        rest: skip_blanks(rest),
        miscased,
    });
    [Found { value: None, rest: text, miscased: false }].into_iter().chain(named)
}

/// Fails if anything but a promotion follows the destination.
fn promotion(variant: &Variant, text: &str) -> Option<Option<Kind>> {
    // German books put the sign of a capture last.
    let text = skip_blanks(text.strip_prefix([':', '×']).unwrap_or(text));
    if text.is_empty() {
        return Some(None);
    }
    let text = skip_blanks(text.strip_prefix(['=', '/']).unwrap_or(text));
    let bare = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(text);
    names::piece(variant, bare)
        .filter(|found| skip_blanks(found.rest).is_empty())
        .map(|found| Some(found.value))
}
