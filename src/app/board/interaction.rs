//! Selecting a piece and aiming it at a game's cursor, with no screen in sight. It changes no game.

use super::aids::inspection_marks;
use super::input::BoardInput;
use super::rule_marks;
use super::state::{Arrival, BoardState, PastMove};
use crate::aids::one_for_each_cell;
use crate::diagram::MoveTarget;
use crate::layout::Location;
use crate::models::MarkColours;
use crate::notation::{self, Style};
use crate::rules::{Action, Cell, Game, IllegalMove, Move, MoveType, Origin, Piece, Position};

#[derive(Default)]
pub(crate) struct Interaction {
    /// With the place by which it was picked up.
    selected: Option<(Location, Origin)>,

    /// The moves among which a promotion picker is choosing.
    promotions: Vec<Move>,
    /// A piece that cannot be picked up, and shows its reach instead.
    inspected: Option<Cell>,
    refusal: Option<IllegalMove>,
    arrival: Option<Arrival>,
    dropped: bool,
}

/// After a resignation or an agreed draw there are still moves to try.
pub(crate) fn takes_moves(game: &Game) -> bool {
    game.outcome().is_none() || game.is_closed() && game.position().outcome().is_none()
}

fn moves(game: &Game) -> Vec<Move> {
    if takes_moves(game) { game.position().legal_moves() } else { Vec::new() }
}

/// What can be picked up, and by which place. That is every piece of the player on turn, so that one with
/// no move can still say why, and his platforms by their empty cells.
fn handles(game: &Game) -> Vec<(Location, Origin)> {
    let (position, turn) = (game.position(), game.position().turn());
    let standing = position.pieces().filter(|(_, piece)| piece.owner == turn);
    let held = position.reserve(turn).map(|(kind, _)| (Location::Reserve(turn, kind), Origin::Reserve(kind)));
    let platforms =
        position.platforms().plates().filter(|&plate| position.platform_mover(plate) == Some(turn));
    let platforms = platforms.flat_map(|plate| {
        let empty =
            game.variant().board.plate(plate).cells.iter().filter(|&&cell| position.piece_on(cell).is_none());
        empty.map(move |&cell| (Location::Cell(cell), Origin::Platform(plate)))
    });
    let all =
        standing.map(|(cell, _)| (Location::Cell(cell), Origin::Cell(cell))).chain(held).chain(platforms);
    all.filter(|_| takes_moves(game)).collect()
}

fn past_move((mv, before): (Move, Position)) -> PastMove {
    let (from, target) = (mv.from().cell(), before.target(mv));
    PastMove {
        cells: before.cells_changed_by(mv),
        is_remote: mv.is(MoveType::Remote),
        route: from.and_then(|from| before.routes(from).remove(&target)).unwrap_or_default(),
    }
}

impl Interaction {
    pub(crate) fn select(&mut self, game: &Game, wanted: Location) {
        self.selected = handles(game).into_iter().find(|&(location, _)| location == wanted);
    }

    /// The move that an input completes, if it does. The caller decides whether to play it, and sees to drawings.
    pub(crate) fn handle(&mut self, game: &Game, input: BoardInput) -> Option<Move> {
        let offered = std::mem::take(&mut self.promotions);
        let inspected = self.inspected.take();
        (self.refusal, self.arrival) = (None, None);
        match input {
            _ if !input.fits(game.variant()) => {}
            BoardInput::Grab(location) => {
                self.refusal = self.barred_castling(game.position(), location);
                self.select(game, location);
            }
            BoardInput::Promote(kind) => return offered.into_iter().find(|mv| mv.promotion() == Some(kind)),
            BoardInput::Draw(_) => {}
            BoardInput::Drop(at) if at == self.selected.map(|(location, _)| location) => {}
            BoardInput::Click(Some(Location::Cell(to))) | BoardInput::Drop(Some(Location::Cell(to)))
                if offered.is_empty() =>
            {
                let mv = self.aim_at(game, to);
                // Only a reason that goes beyond "it does not move like that" is worth an error.
                let is_plain = matches!(self.refusal, None | Some(IllegalMove::NotItsMove(_)));
                let is_other = game
                    .position()
                    .piece_on(to)
                    .is_some_and(|piece| piece.owner != game.position().turn() || !takes_moves(game));
                if mv.is_none()
                    && self.selected.is_none()
                    && is_other
                    && matches!(input, BoardInput::Click(_))
                {
                    self.inspected = Some(to).filter(|_| inspected != Some(to));
                    self.refusal = self.refusal.filter(|_| !is_plain);
                }
                self.dropped =
                    matches!(input, BoardInput::Drop(_)) && (mv.is_some() || self.selected.is_some());
                return mv;
            }
            BoardInput::Click(_) | BoardInput::Drop(_) => self.selected = None,
        }
        None
    }

    /// A king that would castle onto his rook's cell must be told why he cannot, though the click picks up the rook.
    fn barred_castling(&self, position: &Position, clicked: Location) -> Option<IllegalMove> {
        let (from, to) = (self.selected?.1, clicked.cell()?);
        let mut castlings = position.variant().castling_moves(position.turn());
        castlings
            .any(|[king, end, _]| (Origin::Cell(king), end) == (from, to))
            .then(|| position.why_illegal(from, to))?
    }

    fn aim_at(&mut self, game: &Game, to: Cell) -> Option<Move> {
        let (handle, from) = self.selected.take()?;
        let own: Vec<_> = moves(game).into_iter().filter(|mv| mv.from() == from).collect();
        // A cell may be the target of one move and the end of another. The dot on it means the first.
        let is_target = own.iter().any(|&mv| game.position().aims_at(mv, to));
        let is_meant = |&mv: &Move| if is_target { game.position().aims_at(mv, to) } else { to == mv.to() };
        let moves: Vec<_> = own.into_iter().filter(is_meant).collect();
        match moves[..] {
            [mv] => return Some(mv),
            [] if from == Origin::Cell(to)
                || game.variant().board.plate_of(to).map(Origin::Platform) == Some(from) => {}
            [] => {
                let (position, variant) = (game.position(), game.variant());
                // A click on the other level means the move that would end there.
                let is_landing = from.cell().is_some_and(|from| !variant.board.same_level(from, to));
                let target = if is_landing { variant.before_transfer(to) } else { to };
                self.refusal = match position.why_illegal(from, target) {
                    // It looks like a capture, but the victim is on the other board.
                    Some(IllegalMove::CapturesButCannotMove(_)) if position.piece_on(to).is_some() => {
                        Some(IllegalMove::TransferBlocked(to))
                    }
                    refusal => refusal,
                };
            }
            _ => (self.selected, self.promotions) = (Some((handle, from)), moves),
        }
        None
    }

    /// The game's cursor has come from the position `before`. If one move led from there, it is seen to arrive.
    pub(crate) fn follow(&mut self, game: &Game, before: &Position) {
        let (node, dropped) = (game.current(), self.dropped);
        self.let_go();
        if let Some(Action::Move(played)) = game.action(node)
            && game.parent(node).is_some_and(|parent| game.key_at(parent) == before.key())
        {
            let (from, to, target) = (played.mv.from(), played.mv.to(), before.target(played.mv));
            let route = from.cell().and_then(|from| before.routes(from).remove(&target)).unwrap_or_default();
            let transferred_from = Some(target).filter(|&target| target != to);
            let from = match from {
                Origin::Cell(cell) => Location::Cell(cell),
                Origin::Reserve(kind) => Location::Reserve(before.turn(), kind),
                Origin::Platform(plate) => Location::Cell(game.variant().carried(to, plate).unwrap_or(to)),
            };
            let is_remote = played.mv.is(MoveType::Remote);
            self.arrival = Some(Arrival { from, to, transferred_from, route, dropped, is_remote });
        }
    }

    pub(crate) fn is_holding(&self) -> bool {
        self.selected.is_some() || self.inspected.is_some()
    }

    pub(crate) fn let_go(&mut self) {
        *self = Interaction::default();
    }

    pub(crate) fn describe(&self, game: &Game, style: Style, signals: MarkColours) -> BoardState {
        let position = game.position();
        let variant = position.variant();
        let mut state = BoardState::of(position);
        // With a piece in hand, a click on a platform is aimed at its cell.
        let holds_piece = self.selected.is_some_and(|(_, origin)| !matches!(origin, Origin::Platform(_)));
        let handles = handles(game)
            .into_iter()
            .filter(|(_, origin)| !(holds_piece && matches!(origin, Origin::Platform(_))));
        state.movable = handles.map(|(location, _)| location).collect();
        state.drawings = game.notes(game.current()).drawings.clone();
        state.arrival = self.arrival.clone();
        state.refusal = self.refusal.map(|refusal| notation::explain_illegal_move(position, refusal, style));
        state.marks =
            self.inspected.map(|cell| inspection_marks(position, cell, signals)).unwrap_or_default();
        state.last_moves =
            game.last_moves().take(position.players_in().count().max(2) - 1).map(past_move).collect();
        state.captured =
            game.captured().into_iter().map(|(_, piece)| Piece::new(piece.owner, piece.kind)).collect();
        rule_marks::frozen(&mut state, position, style);
        state.marks.extend(
            self.refusal
                .and_then(IllegalMove::culprit)
                .into_iter()
                .flat_map(|cell| rule_marks::culprit(cell, signals)),
        );
        let Some((handle, from)) = self.selected else {
            if takes_moves(game) {
                rule_marks::forced_captures(&mut state, position, signals);
                rule_marks::platforms(&mut state, position, signals);
            }
            return state;
        };
        state.selected = Some(handle);
        if let Some(freezer) = from.cell().and_then(|cell| position.freezer_of(cell)) {
            state.refusal =
                Some(notation::explain_illegal_move(position, IllegalMove::Frozen(freezer), style));
            state.marks.extend(rule_marks::culprit(freezer, signals));
        }
        let mut routes = from.cell().map(|from| position.routes(from)).unwrap_or_default();
        let moves = one_for_each_cell(moves(game).into_iter().filter(|mv| mv.from() == from));
        let target = |mv: Move| MoveTarget {
            cell: position.target(mv),
            landing: mv.to(),
            capture: position.captured_by(mv).is_some(),
            hazard: false,
            route: routes.remove(&position.target(mv)).unwrap_or_default(),
        };
        if let Origin::Platform(plate) = from {
            state.lifted = Some(plate);
            state.offered = moves.iter().filter_map(|mv| variant.board.plate_of(mv.to())).collect();
            let cells = state.offered.iter().flat_map(|&plate| &variant.board.plate(plate).cells);
            state.targets = cells
                .map(|&cell| MoveTarget {
                    cell,
                    landing: cell,
                    capture: false,
                    hazard: false,
                    route: Vec::new(),
                })
                .collect();
        } else {
            state.targets = moves.into_iter().map(target).collect();
        }
        if state.targets.is_empty() && position.must_capture() {
            let capturer = position.legal_moves().first().and_then(|mv| mv.from().cell());
            state.refusal = capturer
                .map(|cell| notation::explain_illegal_move(position, IllegalMove::MustCapture(cell), style));
            rule_marks::forced_captures(&mut state, position, signals);
        }
        // A king may castle onto his own rook.
        let targets: Vec<_> = state.targets.iter().map(|target| Location::Cell(target.cell)).collect();
        state.movable.retain(|location| !targets.contains(location));
        if let Some(piece) = position.mover(from) {
            state.promotion_cells = variant
                .board
                .cells()
                .filter(|&cell| {
                    from.cell().is_some() && position.has_cell(cell) && position.promotes(piece, cell)
                })
                .collect();
            let choices =
                self.promotions.iter().filter_map(|mv| Some(Piece::new(piece.owner, mv.promotion()?)));
            state.promotion = self.promotions.first().map(|mv| (position.target(*mv), choices.collect()));
        }
        state
    }
}
