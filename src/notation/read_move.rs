//! Finding the one legal move that a text means, or saying why there is none.

use super::marks::{skip_move_numbers, split_suffixes};
use super::names::{self, CellHint};
use super::readings::{self, PlatformReading, Reading, Separator, Wing};
use super::write_move::{Style, long_form, portable};
use super::{explain_illegal_move, machine};
use crate::rules::{Board, Cell, IllegalMove, Modality, Move, MoveType, Origin, Position};

/// In bytes. The longest spelling of any move is well within it.
pub(super) const MAX_MOVE_LENGTH: usize = 120;
const CANDIDATES_SHOWN: usize = 12;

/// Why a move is refused. Each holds words for people, which may change in any release.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    #[error("not a move: {0}")]
    Malformed(String),
    #[error("illegal: {0}")]
    Illegal(String),
    #[error("ambiguous: it could be {0}")]
    Ambiguous(String),
}

/// How far a reading strays from what we write. The nearest that fits a legal move decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Looseness {
    Full,
    Short,
    MiscasedFull,
    MiscasedShort,
    /// A quiet move written like a capture, or a pawn known only by the level that it leaves.
    Doubtful,
}

/// Reads a move in any form, with or without its number and marks.
pub(crate) fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    Resolver::new(position).resolve(text)
}

/// A position with its legal moves, to try several texts against.
pub(super) struct Resolver<'a> {
    pub position: &'a Position,
    legal: Vec<Move>,
    /// The writer is known to give pieces capitals, so `bxc3` is a pawn's move or none.
    pub minds_case: bool,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(position: &'a Position) -> Resolver<'a> {
        Resolver { position, legal: position.legal_moves(), minds_case: false }
    }

    pub(super) fn legal_moves(&self) -> &[Move] {
        &self.legal
    }

    fn board(&self) -> &Board {
        &self.position.variant().board
    }

    pub(super) fn resolve(&self, text: &str) -> Result<Move, MoveError> {
        let variant = self.position.variant();
        let text = text.trim_matches(names::is_blank);
        if text.len() > MAX_MOVE_LENGTH {
            return Err(MoveError::Malformed(format!("it is longer than {MAX_MOVE_LENGTH} bytes")));
        }
        let (text, _) = split_suffixes(skip_move_numbers(text, self.board().has_numbered_levels()));
        if let Some((text, level)) = readings::split_final_level(variant, text) {
            let mv = self.resolve(text)?;
            let end = self.board().display_name(mv.to());
            return (self.board().place(mv.to()).level() == level)
                .then_some(mv)
                .ok_or(MoveError::Illegal(format!("this move ends on {end}")));
        }
        if let Some(named) = readings::machine_form(variant, text)
            && let Some(&mv) = self.legal.iter().find(|mv| (mv.from(), mv.to(), mv.promotion()) == named)
        {
            return Ok(mv);
        }
        if let Some(wing) = readings::castling(text) {
            return self.castle(wing);
        }
        if let Some(reading) = readings::platform_move(variant, text) {
            return self.move_platform(&reading);
        }
        let mut readings = readings::readings(variant, text);
        readings.retain(|reading| !(self.minds_case && reading.file_as_piece));
        let fit = |mv| readings.iter().filter_map(|reading| self.fit(reading, mv)).min();
        let fits: Vec<_> = self.legal.iter().filter_map(|&mv| Some((fit(mv)?, mv))).collect();
        let nearest = fits.iter().map(|&(looseness, _)| looseness).min();
        let moves: Vec<_> = fits.iter().filter(|fit| Some(fit.0) == nearest).map(|&(_, mv)| mv).collect();
        match moves[..] {
            [] => Err(self.explain(readings)),
            [mv] => Ok(mv),
            _ => Err(self.ambiguity(&moves)),
        }
    }

    pub(super) fn ambiguity(&self, moves: &[Move]) -> MoveError {
        let variant = self.position.variant();
        let name = |&mv: &Move| {
            format!("{} ({})", long_form(self.position, mv, Style::default(), true), machine(variant, mv))
        };
        let mut names: Vec<_> = moves.iter().take(CANDIDATES_SHOWN).map(name).collect();
        if moves.len() > CANDIDATES_SHOWN {
            names.push(format!("{} more", moves.len() - CANDIDATES_SHOWN));
        }
        MoveError::Ambiguous(names.join(" or "))
    }

    fn looseness(&self, reading: &Reading) -> Looseness {
        let board = self.board();
        let origin = reading.from.cell(board);
        // Without the second level, `Bb2–b3` is in full only as this variant writes a pawn's move.
        let is_own_form =
            |cell| reading.piece.is_some() || board.level_label(0) == "A" && self.is_pawn(Origin::Cell(cell));
        let full = origin.is_some_and(|cell| reading.to.cell(board).is_some() || is_own_form(cell));
        let by_file = reading.from == CellHint { file: reading.from.file, ..CellHint::default() };
        let by_level = reading.from == CellHint { level: reading.from.level, ..CellHint::default() };
        match (reading.piece, by_file, by_level) {
            _ if full && reading.miscased => Looseness::MiscasedFull,
            _ if full => Looseness::Full,
            (None, false, true) => Looseness::Doubtful,
            _ if reading.is_pawn_by_plate() => Looseness::Doubtful,
            // Scores of a game with a transfer have no levels, so `Ac4` is a pawn's move only if nothing else fits.
            (None, true, true)
                if reading.to.level.is_some()
                    && reading.link != Separator::Placement
                    && self.position.variant().has_transfer() =>
            {
                Looseness::Doubtful
            }
            // `bc3` is as likely to be `Bc3` in small letters as `bxc3` without its sign.
            (None, true, false) if reading.link == Separator::Nothing => Looseness::MiscasedShort,
            _ if reading.miscased => Looseness::MiscasedShort,
            _ => Looseness::Short,
        }
    }

    fn is_pawn(&self, from: Origin) -> bool {
        self.position.mover(from).is_some_and(|p| self.position.variant().piece(p.kind).pawn)
    }

    fn names_origin(&self, reading: &Reading, from: Origin) -> bool {
        let stands_there = match from {
            Origin::Cell(cell) => {
                reading.link != Separator::Placement && reading.from.fits(self.board(), cell)
            }
            Origin::Reserve(_) => reading.link == Separator::Placement,
            Origin::Platform(_) => false,
        };
        stands_there
            && match reading.piece {
                Some(kind) => self.position.mover(from).is_some_and(|piece| piece.kind == kind),
                None => reading.from.has_square() || self.is_pawn(from),
            }
    }

    /// A level that stands alone is the one where the piece ends.
    fn names_destination(&self, reading: &Reading, target: Cell, end: Cell) -> bool {
        let fits = |cell| destination(reading).fits(self.board(), cell);
        fits(end)
            || end != target && (reading.to.level.is_none() || reading.from.level.is_some()) && fits(target)
    }

    /// Returns how loosely a reading names a move, or None if it does not name it.
    fn fit(&self, reading: &Reading, mv: Move) -> Option<Looseness> {
        if !self.names_origin(reading, mv.from())
            || !self.names_destination(reading, self.position.target(mv), mv.to())
        {
            return None;
        }
        let captured = self.position.captured_by(mv).map(|piece| piece.kind);
        let names_details = reading.promotion.is_none_or(|kind| mv.promotion() == Some(kind))
            && reading.victim.is_none_or(|kind| captured == Some(kind));
        if !names_details {
            return None;
        }
        // `Na4W` is a knight's move or none, unless the board N is needed to tell two pawns apart.
        if reading.is_pawn_by_plate() && self.plate_reads_as_piece(reading) && !self.has_rival_pawn(mv) {
            return None;
        }
        let from = reading.from;
        let by_file_alone =
            reading.piece.is_none() && from.file.is_some() && from.level.is_none() && from.plate.is_none();
        let implies_capture = !from.has_square() && (reading.link == Separator::Capture || by_file_alone);
        if implies_capture && captured.is_none() {
            return Some(Looseness::Doubtful);
        }
        Some(self.looseness(reading))
    }

    /// Whether the name of the board of departure is also a piece's letter.
    fn plate_reads_as_piece(&self, reading: &Reading) -> bool {
        let Some(plate) = reading.from.plate else { return false };
        let piece = names::piece(self.position.variant(), &self.board().plate(plate).name);
        piece.is_some_and(|piece| piece.rest.is_empty())
    }

    /// Whether another pawn on the same square of another board can move to the same cell.
    fn has_rival_pawn(&self, mv: Move) -> bool {
        let square_of = |from: Origin| Some(self.board().square_name(from.cell()?));
        self.legal.iter().any(|other| {
            other.to() == mv.to()
                && other.from() != mv.from()
                && self.is_pawn(other.from())
                && square_of(other.from()) == square_of(mv.from())
        })
    }

    fn castle(&self, wing: Wing) -> Result<Move, MoveError> {
        let (position, board) = (self.position, self.board());
        let on_wing = |mv: &&Move| wing_of(board, **mv) == Some(wing);
        if let Some(&mv) = self.legal.iter().find(on_wing) {
            return Ok(mv);
        } else if !position.variant().has_castling() {
            return Err(MoveError::Illegal("this variant has no castling".into()));
        }
        let mut castlings = position.variant().castling_moves(position.turn());
        let refusal = castlings
            .find(|&[king, target, _]| wing_towards(board, king, target) == wing)
            .and_then(|[king, target, _]| position.why_illegal(Origin::Cell(king), target));
        let refusal = refusal.filter(|refusal| !matches!(refusal, IllegalMove::NotItsMove(_)));
        Err(self.refuse(refusal.unwrap_or(IllegalMove::CastlingRightLost)))
    }

    fn move_platform(&self, reading: &PlatformReading) -> Result<Move, MoveError> {
        let (position, variant) = (self.position, self.position.variant());
        let to = self.board().plate(reading.to).cells[0];
        let fits = |mv: &Move| {
            matches!(mv.from(), Origin::Platform(from) if reading.from.is_none_or(|named| named == from))
                && position.aims_at(*mv, to)
                && reading.promotion.is_none_or(|kind| mv.promotion() == Some(kind))
        };
        match self.legal.iter().copied().filter(fits).collect::<Vec<_>>()[..] {
            [mv] => Ok(mv),
            [] => {
                let near = position
                    .platforms()
                    .plates()
                    .filter(|&from| variant.platform_moves(from).contains(&reading.to));
                let is_theirs = |&from: &_| {
                    position.platform_mover(from).or(position.platforms().owner(from))
                        != Some(position.turn())
                };
                let Some(from) = reading.from.or(near.min_by_key(is_theirs)) else {
                    let (platform, plate) = (variant.platform_name(), &self.board().plate(reading.to).name);
                    return Err(MoveError::Illegal(format!("no {platform} can reach {plate}")));
                };
                let refusal = position.why_illegal(Origin::Platform(from), to);
                Err(refusal.map_or(MoveError::Illegal("this move is no such promotion".into()), |refusal| {
                    self.refuse(refusal)
                }))
            }
            ref moves => Err(self.ambiguity(moves)),
        }
    }

    fn refuse(&self, refusal: IllegalMove) -> MoveError {
        MoveError::Illegal(explain_illegal_move(self.position, refusal, Style::default()))
    }

    fn explain(&self, mut readings: Vec<Reading>) -> MoveError {
        readings.sort_by_key(|reading| self.looseness(reading));
        let Some(nearest) = readings.first() else {
            let example = self.legal.first().map(|&mv| portable(self, mv));
            let advice = example.map(|example| format!("write one like `{example}`; ")).unwrap_or_default();
            return MoveError::Malformed(advice + &names::range_of_cells(self.board()));
        };
        if self.legal.is_empty() {
            return self.refuse(IllegalMove::GameOver);
        }
        let level = self.looseness(nearest);
        let peers: Vec<_> = readings.iter().filter(|reading| self.looseness(reading) == level).collect();
        peers.iter().find_map(|reading| self.obstacle(reading)).unwrap_or_else(|| {
            let variant = self.position.variant();
            let name = |reading: &&Reading| {
                reading.piece.or(names::plain_pawn(variant)).map_or("pawn", |kind| &variant.piece(kind).name)
            };
            let mut names: Vec<_> = peers.iter().map(name).collect();
            names.sort_unstable();
            names.dedup();
            let player = variant.player_name(self.position.turn());
            MoveError::Illegal(format!("{player} has no {} that can make this move", names.join(" or ")))
        })
    }

    /// What stops the piece that a reading names, or else one that could go there on an empty board.
    fn obstacle(&self, reading: &Reading) -> Option<MoveError> {
        let (position, board) = (self.position, self.board());
        let variant = position.variant();
        let named = match reading.link {
            Separator::Placement => Some(Origin::Reserve(reading.piece.or(names::plain_pawn(variant))?)),
            _ => reading.from.cell(board).map(Origin::Cell),
        };
        if let (Some(Origin::Cell(cell)), Some(kind)) = (named, reading.piece)
            && let Some(piece) = position.piece_on(cell).filter(|piece| piece.kind != kind)
        {
            let [found, meant] = [piece.kind, kind].map(|kind| &variant.piece(kind).name);
            let cell = board.display_name(cell);
            return Some(MoveError::Illegal(format!("{cell} holds the {found}, and no {meant}")));
        }
        let own = position.pieces().filter(|(_, piece)| piece.owner == position.turn());
        let fitting =
            own.map(|(cell, _)| Origin::Cell(cell)).filter(|&from| self.names_origin(reading, from));
        let origins: Vec<_> = named.map_or_else(|| fitting.collect(), |from| vec![from]);
        let targets: Vec<_> = board
            .cells()
            .filter(|&to| {
                self.names_destination(
                    reading,
                    to,
                    if reading.link == Separator::Placement { to } else { variant.after_transfer(to) },
                )
            })
            .collect();
        let in_reach = |from: Origin, to: Cell| {
            let piece = from.cell().zip(position.mover(from));
            piece.is_some_and(|(cell, piece)| variant.reach(piece, cell, Modality::Both).contains(&to))
        };
        let mut tries = origins.iter().flat_map(|&from| targets.iter().map(move |&to| (from, to)));
        // A pawn that could only capture there is hardly the one that was meant.
        let is_unlikely = |&(from, to): &(Origin, Cell)| {
            matches!(
                position.why_illegal(from, to),
                Some(IllegalMove::CapturesButCannotMove(_) | IllegalMove::MovesButCannotCapture(_))
            )
        };
        let (from, to) = tries
            .clone()
            .filter(|&(from, to)| in_reach(from, to))
            .min_by_key(is_unlikely)
            .or(tries.next().filter(|_| named.is_some()))?;
        Some(
            position
                .why_illegal(from, to)
                .map_or_else(|| self.wrong_detail(reading, from, to), |r| self.refuse(r)),
        )
    }

    /// The move is legal, but not with the promotion or the victim that was named.
    fn wrong_detail(&self, reading: &Reading, from: Origin, to: Cell) -> MoveError {
        let variant = self.position.variant();
        let promotes = self
            .legal
            .iter()
            .any(|&mv| (mv.from(), self.position.target(mv)) == (from, to) && mv.promotion().is_some());
        MoveError::Illegal(match (reading.promotion, reading.victim) {
            (Some(_), _) if !promotes => "this move is no promotion".into(),
            (Some(kind), _)
                if !self.legal.iter().any(|mv| mv.from() == from && mv.promotion() == Some(kind)) =>
            {
                format!("no pawn may become the {}", variant.piece(kind).name)
            }
            (_, Some(kind)) => format!("this move takes no {}", variant.piece(kind).name),
            _ => "no legal move fits it".into(),
        })
    }
}

/// A level that is left out after the origin's stays the same.
fn destination(reading: &Reading) -> CellHint {
    CellHint {
        level: reading.to.level.or(reading.from.level),
        stack: reading.to.stack.or(reading.from.stack),
        ..reading.to
    }
}

fn wing_towards(board: &Board, king: Cell, target: Cell) -> Wing {
    let [file, end] = [king, target].map(|cell| board.place(cell).file());
    if (end > file) == (2 * file + 1 >= board.files()) { Wing::Short } else { Wing::Long }
}

pub(super) fn wing_of(board: &Board, mv: Move) -> Option<Wing> {
    let king = mv.from().cell().filter(|_| mv.is(MoveType::Castling))?;
    Some(wing_towards(board, king, mv.to()))
}
