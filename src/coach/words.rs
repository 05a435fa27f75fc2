//! Moves and tactics in words, and on the board.

use super::tactic::{Motif, Tactic, worth};
use crate::aids::after;
use crate::diagram::Mark;
use crate::layout::Location;
use crate::models::Rgb;
use crate::notation::{Style, cell_name, describe_node, describe_piece, display};
use crate::rules::{Action, Brush, Drawing, Game, Move, MoveType, Origin, Position};
use crate::text::listed;

/// The moves in display notation, as played from the game's cursor, which is left where it was.
pub(crate) fn in_words(game: &mut Game, moves: &[Move], style: Style) -> Vec<String> {
    let start = game.current();
    let mut word = |&mv: &Move| {
        let before = game.position().clone();
        let Action::Move(played) = game.try_play(mv).and_then(|node| game.action(node))? else { return None };
        Some(display(&before, &played, style))
    };
    let words = moves.iter().map_while(&mut word).collect();
    game.go_to(start);
    words
}

/// "4… U Cc4×Bd3 5. Ad2×Bd3 Eb5–Db3".
pub(crate) fn numbered_line(position: &Position, moves: &[Move], style: Style) -> String {
    let (mut game, mut words) = (Game::new(position.clone()), Vec::new());
    for node in moves.iter().map_while(|&mv| game.try_play(mv)).collect::<Vec<_>>() {
        let word = describe_node(&mut game, node, style);
        words.push(
            word.split_once("… ").filter(|_| !words.is_empty()).map_or(&*word, |parts| parts.1).to_owned(),
        );
    }
    words.join(" ")
}

/// How a capture gets to its victim.
fn way(position: &Position, mv: Move) -> Option<&'static str> {
    if mv.is(MoveType::Remote) || mv.is(MoveType::EnPassant) {
        return Some(if mv.is(MoveType::Remote) { "from afar" } else { "en passant" });
    }
    let (board, route) =
        (&position.variant().board, position.routes(mv.from().cell()?).remove(&position.target(mv))?);
    let step = route.first()?.leaving;
    let is_bent = route.windows(2).any(|legs| legs[0].arriving != legs[1].leaving);
    let axes = step.iter().filter(|&&part| part != 0).count();
    let dimensions = if board.levels() == 1 { 2 } else { board.move_axes() };
    Some(match (dimensions, axes) {
        _ if step.iter().any(|part| part.abs() > 1) || is_bent && board.has_seams() => "by a leap",
        _ if is_bent => "by a bent path",
        (2, 1) if board.has_seams() => "in a straight line",
        (2, 1) => ["along the file", "along the rank"][usize::from(step[0] != 0)],
        (2, 2) => "along the diagonal",
        (3, 1..) => ["through the faces", "through the edges", "through the corners"].get(axes - 1)?,
        _ => return None,
    })
}

/// "the unicorn on Da5 takes the queen on Cb4, through the corners".
pub(super) fn describe_move(position: &Position, mv: Move, style: Style) -> String {
    let variant = position.variant();
    let to = cell_name(variant, mv.to(), style);
    let from = match mv.from() {
        Origin::Cell(from) => describe_piece(position, from, style),
        Origin::Reserve(kind) => return format!("the {} is placed on {to}", variant.piece(kind).name),
        Origin::Platform(plate) => {
            return format!("the {} on {} moves", variant.platform_name(), variant.board.plate(plate).name);
        }
    };
    match position.captured_by(mv) {
        _ if mv.is(MoveType::Castling) => format!("{from} castles"),
        Some(_) => {
            let way = way(position, mv).map(|way| format!(", {way}")).unwrap_or_default();
            format!("{from} takes {}{way}", describe_piece(position, position.victim_cell(mv), style))
        }
        None => format!("{from} goes to {to}"),
    }
}

impl Tactic {
    /// "a fork".
    pub(crate) fn name(&self) -> &'static str {
        match self.motif {
            Motif::Mate(_) if self.position.variant().king().is_some() => "mate",
            Motif::Mate(_) => "a win",
            Motif::Hanging => "a free capture",
            Motif::Exchange => "a winning exchange",
            Motif::Fork(_) => "a fork",
            Motif::Pin { .. } | Motif::PinnedDefender { .. } => "a pin",
            Motif::Skewer { .. } => "a skewer",
            Motif::DiscoveredAttack { .. } => "a discovered attack",
            Motif::Promotion(_) => "a promotion",
        }
    }

    /// A clause in lower case, which names the pieces and their cells.
    pub(crate) fn describe(&self, style: Style) -> String {
        let (position, mv) = (&self.position, self.moves[0]);
        let (next, variant) = (after(position, mv), position.variant());
        let piece = |cell| describe_piece(&next, cell, style);
        let verb = if variant.king().is_some() { "mates" } else { "wins" };
        let point = match self.motif {
            Motif::Mate(1) => format!(", and {verb}"),
            Motif::Mate(moves) => format!(", and {verb} in {moves}"),
            Motif::Hanging => ", and nothing can take back".into(),
            Motif::PinnedDefender { defender, pinner } => {
                format!("; {} cannot take back, since {} pins it to the king", piece(defender), piece(pinner))
            }
            Motif::Exchange => match (position.captured_by(mv), position.mover(mv.from())) {
                (Some(taken), Some(taker))
                    if worth(position, position.victim_cell(mv)) > worth(&next, mv.to()) =>
                {
                    let [taken, taker] = [taken, taker].map(|piece| &variant.piece(piece.kind).name);
                    format!(", and the {taken} is worth more than the {taker}")
                }
                _ => ", and the captures that follow there win material".into(),
            },
            Motif::Fork(ref targets) => {
                format!(", and forks {}", listed(targets.iter().map(|&cell| piece(cell)), "and"))
            }
            Motif::Pin { pinner, front, back } if pinner == mv.to() => {
                format!(", and pins {} to {}", piece(front), piece(back))
            }
            Motif::Pin { pinner, front, back } => {
                format!(", and attacks {}, which {} pins to {}", piece(front), piece(pinner), piece(back))
            }
            Motif::Skewer { front, back } => {
                format!(", and skewers {} and, behind it, {}", piece(front), piece(back))
            }
            Motif::DiscoveredAttack { attacker, target } => {
                format!(", so that {} attacks {}", piece(attacker), piece(target))
            }
            Motif::Promotion(_) if mv.promotion().is_some() => ", and promotes".into(),
            Motif::Promotion(cell) => {
                format!(", on its way to promote on {}", cell_name(variant, cell, style))
            }
        };
        describe_move(position, mv, style) + &point
    }

    /// The piece, its way, and what it then attacks.
    pub(crate) fn marks(&self, colour: Rgb) -> Vec<Mark> {
        let (position, mv) = (&self.position, self.moves[0]);
        let from = mv.from().cell();
        let route = from.and_then(|from| position.routes(from).remove(&position.target(mv)));
        let mut marks = Vec::from_iter(from.map(|from| Mark::Tint(Location::Cell(from), colour, 0.45)));
        marks.push(
            route.map_or(Mark::for_move(position, mv, colour, 1.0), |route| Mark::Attack(route, colour)),
        );
        marks.extend(position.captured_by(mv).map(|_| Mark::Capture(position.victim_cell(mv), colour)));
        let attack =
            |(from, to)| [Mark::Arrow(from, to, Rgb::brush(Brush::Yellow), 0.6), Mark::Capture(to, colour)];
        marks.extend(self.attacks().into_iter().flat_map(attack));
        marks
    }

    /// The same as arrows, which a game file can hold.
    pub(super) fn drawings(&self, brush: Brush) -> Vec<Drawing> {
        let to = self.position.target(self.moves[0]);
        let first = Drawing { from: self.moves[0].from().cell().unwrap_or(to), to, brush };
        let attacks = self.attacks().into_iter().map(|(from, to)| Drawing { from, to, brush: Brush::Yellow });
        [first].into_iter().chain(attacks).collect()
    }
}
