//! Whether a player has the material to win at all, even with the opponent's help (FIDE article 6.9).
//!
//! This looks for the outline of a mate: a cell for the king, a piece that checks it, and for each flight
//! an attacker that covers it or a defender that stands on it and cannot parry the check. Every real mate
//! has such an outline. Each doubt counts in favour of the mate, so "cannot win" is always a proof.

use std::collections::BTreeSet;

use crate::rules::variant::Mechanism::{self, *};
use crate::rules::{Cell, Goal, Modality, MoveRule, Piece, Player, Position, Variant, When};

/// The mechanisms under which every win is a mate that has an outline.
const KNOWN: [Mechanism; 18] = [
    ThirdPlayer,
    Seams,
    Drops,
    Recruitment,
    Castling,
    DoubleStep,
    FirstMove,
    BlockableLeap,
    BlockableDoubleStep,
    Region,
    Via,
    RemoteCapture,
    Transfer,
    Freezing,
    MissingCells,
    Projection,
    Platforms,
    ForcedCapture,
];
/// The mechanisms under which only a piece on its ray stops a move. Under others, no parry is relied on.
const PLAIN_RAYS: [Mechanism; 7] =
    [Drops, Recruitment, Castling, DoubleStep, FirstMove, Region, MissingCells];
/// An army of more pieces is taken to be enough. Chess has at most ten bishops and a king.
const LARGEST_ARMY: usize = 11;
/// After this many steps the search gives up, and takes a mate to be possible.
const MOST_STEPS: usize = 2_000_000;

/// A set of a king's flights, one bit each.
type FlightSet = u128;

impl Position {
    /// Whether `player` might still beat `opponent`, the only other player who is in, by some series of
    /// legal moves. Only the material counts, so a locked position is not recognised.
    pub(in crate::rules) fn could_beat(&self, player: Player, opponent: Player) -> bool {
        let variant = &*self.variant;
        if variant.game_rules.goal != Goal::Mate || variant.mechanism_beyond(&KNOWN).is_some() {
            return true;
        }
        // A third player's exit can leave a king to be taken.
        if self.turn() == player && self.in_check(opponent) {
            return true;
        }
        let (own, others): (Vec<_>, Vec<_>) = self.material().partition(|man| man.piece.owner == player);
        let is_king = |man: &Man| variant.piece(man.piece.kind).royal;
        let gains_recruits = variant.game_rules.recruit && !own.iter().chain(&others).all(is_king);
        if gains_recruits || own.len() > LARGEST_ARMY || own.iter().any(|man| man.may_do_more(variant)) {
            return true;
        }
        let is_target = |man: &Man| man.piece.owner == opponent && is_king(man);
        let Some(king) = others.iter().find(|man| is_target(man)) else { return true };
        let mut search = MateSearch {
            position: self,
            king: king.piece,
            attackers: groups(variant, own.iter()),
            blockers: groups(variant, others.iter().filter(|man| !is_target(man))),
            trusts_parries: variant.mechanism_beyond(&PLAIN_RAYS).is_none(),
            steps: 0,
        };
        search.finds_outline()
    }

    /// Every piece, on the board or in reserve.
    fn material(&self) -> impl Iterator<Item = Man> {
        let on_board = self.pieces().map(|(cell, piece)| Man { piece, cell: Some(cell) });
        let in_reserve = self.reserves().into_iter().flat_map(|(owner, kind, count)| {
            std::iter::repeat_n(Man { piece: Piece::new(owner, kind), cell: None }, count.into())
        });
        on_board.chain(in_reserve)
    }
}

#[derive(Clone, Copy)]
struct Man {
    piece: Piece,
    /// None for a piece in reserve.
    cell: Option<Cell>,
}

impl Man {
    /// Whether the piece may promote, freeze, castle or take en passant, which an outline does not show.
    fn may_do_more(&self, variant: &Variant) -> bool {
        let piece_type = variant.piece(self.piece.kind);
        !piece_type.promotions.is_empty()
            || !piece_type.freezes.is_empty()
            || piece_type.double_step
            || (self.piece.unmoved && !piece_type.royal)
    }

    /// Every cell that the piece may ever stand on, and perhaps more.
    fn range(&self, variant: &Variant) -> BTreeSet<Cell> {
        let promotes = !variant.piece(self.piece.kind).promotions.is_empty();
        let goes_anywhere = promotes || self.piece.unmoved || variant.has_platforms();
        let start = match self.cell {
            Some(cell) if !goes_anywhere => cell,
            _ => return variant.board.cells().collect(),
        };
        let mut range = BTreeSet::from([start]);
        let mut waiting = vec![start];
        while let Some(from) = waiting.pop() {
            for target in targets(variant, self.piece, from, |_| true, |_| false) {
                let end = variant.after_transfer(target);
                if range.insert(end) {
                    waiting.push(end);
                }
            }
        }
        range
    }
}

/// Pieces of one kind that keep to the same cells, such as the bishops of one colour.
struct MaterialGroup {
    piece: Piece,
    count: usize,
    range: BTreeSet<Cell>,
}

fn groups<'a>(variant: &Variant, men: impl Iterator<Item = &'a Man>) -> Vec<MaterialGroup> {
    let mut groups: Vec<MaterialGroup> = Vec::new();
    for man in men {
        let takes_in = |group: &&mut MaterialGroup| {
            let goes_anywhere = group.range.len() == variant.board.cell_count();
            let holds_cell = man.cell.is_some_and(|cell| group.range.contains(&cell));
            group.piece == man.piece && (goes_anywhere || holds_cell)
        };
        match groups.iter_mut().find(takes_in) {
            Some(group) => group.count += 1,
            None => groups.push(MaterialGroup { piece: man.piece, count: 1, range: man.range(variant) }),
        }
    }
    groups
}

/// The cells that a piece reaches by the chosen move rules, while `is_occupied` says what is in its way.
fn targets(
    variant: &Variant,
    piece: Piece,
    from: Cell,
    is_chosen: impl Fn(&MoveRule) -> bool,
    is_occupied: impl Fn(Cell) -> bool,
) -> Vec<Cell> {
    let mut targets = Vec::new();
    for rule in variant.piece(piece.kind).move_rules.iter().filter(|rule| is_chosen(rule)) {
        variant.walk_rule(
            piece,
            from,
            rule,
            |cell| is_occupied(cell).then_some(piece),
            |to| targets.push(to),
        );
    }
    targets
}

fn may_capture(rule: &MoveRule) -> bool {
    rule.modality != Modality::Move
}

fn always_captures(rule: &MoveRule) -> bool {
    rule.when == When::Always && may_capture(rule)
}

fn always_moves(rule: &MoveRule) -> bool {
    rule.when == When::Always && rule.modality != Modality::Capture && !rule.remote
}

/// An attacker on one of the cells of its range.
struct Post {
    /// The index of its group.
    group: usize,
    cell: Cell,
    /// What it attacks on an empty board, in rising order.
    attacks: Vec<Cell>,
}

impl Post {
    fn attacks(&self, cell: Cell) -> bool {
        self.attacks.binary_search(&cell).is_ok()
    }
}

/// A cell for the king that is to be mated, and what the attackers can do about it.
struct MatingNet<'a> {
    king: Cell,
    /// The cells that the king can step to, whatever stands elsewhere.
    flights: Vec<Cell>,
    /// The posts from which an attacker gives check.
    checks: Vec<&'a Post>,
    /// By group: each set of flights that one of its pieces can cover at once.
    covers: Vec<BTreeSet<FlightSet>>,
}

impl MatingNet<'_> {
    fn flights_where(&self, holds: impl Fn(Cell) -> bool) -> FlightSet {
        let chosen = self.flights.iter().enumerate().filter(|&(_, &flight)| holds(flight));
        chosen.map(|(index, _)| 1 << index).sum()
    }
}

struct MateSearch<'a> {
    position: &'a Position,
    /// The king that is to be mated.
    king: Piece,
    attackers: Vec<MaterialGroup>,
    /// Every other piece, including those of a third player who is out.
    blockers: Vec<MaterialGroup>,
    trusts_parries: bool,
    steps: usize,
}

impl MateSearch<'_> {
    fn variant(&self) -> &Variant {
        &self.position.variant
    }

    fn finds_outline(&mut self) -> bool {
        let posts = self.posts();
        let mut posts_by_cell = vec![Vec::new(); self.variant().board.cell_count()];
        for (index, post) in posts.iter().enumerate() {
            for cell in post.attacks.iter().chain([&post.cell]) {
                posts_by_cell[cell.index()].push(index);
            }
        }
        // A mate is found soonest in a corner.
        let mut cells: Vec<_> = self.variant().board.cells().collect();
        cells.sort_by_cached_key(|&cell| self.flights(cell).len());
        for king in cells {
            let flights = self.flights(king);
            let onward = flights.iter().filter_map(|&flight| self.variant().transfer(flight));
            let cells_at_stake = flights.iter().copied().chain(onward).chain([king]);
            let near: BTreeSet<_> = cells_at_stake.flat_map(|cell| &posts_by_cell[cell.index()]).collect();
            self.steps += near.len();
            let net = self.net(king, flights, near.into_iter().map(|&index| &posts[index]));
            if self.steps > MOST_STEPS {
                return true;
            }
            if self.has_pieces_enough(&net) && net.checks.iter().any(|check| self.closes(&net, check)) {
                return true;
            }
        }
        false
    }

    fn blocker_count(&self) -> usize {
        self.blockers.iter().map(|group| group.count).sum()
    }

    /// Whether the flights could all be taken away if no two pieces saw to the same one.
    fn has_pieces_enough(&self, net: &MatingNet) -> bool {
        let mut most_taken = self.blocker_count();
        for (group, covers) in self.attackers.iter().zip(&net.covers) {
            let widest = covers.iter().map(|covered| covered.count_ones()).max().unwrap_or(0);
            most_taken += group.count * widest as usize;
        }
        most_taken >= net.flights.len()
    }

    fn posts(&self) -> Vec<Post> {
        let mut posts = Vec::new();
        for (index, group) in self.attackers.iter().enumerate() {
            for &cell in &group.range {
                let mut attacks = targets(self.variant(), group.piece, cell, may_capture, |_| false);
                attacks.sort_unstable();
                posts.push(Post { group: index, cell, attacks });
            }
        }
        posts
    }

    /// The cells of a platform are left out, since it may have moved away.
    fn flights(&self, king: Cell) -> Vec<Cell> {
        let variant = self.variant();
        let is_step = |rule: &MoveRule| always_moves(rule) && always_captures(rule);
        let mut flights = targets(variant, self.king, king, is_step, |_| true);
        flights.retain(|&cell| !variant.board.plate_of(cell).is_some_and(|plate| variant.is_movable(plate)));
        flights.sort_unstable();
        flights.dedup();
        flights.truncate(FlightSet::BITS as usize);
        flights
    }

    fn net<'p>(
        &self,
        king: Cell,
        flights: Vec<Cell>,
        posts: impl Iterator<Item = &'p Post>,
    ) -> MatingNet<'p> {
        let variant = self.variant();
        let guarded = targets(variant, self.king, king, always_captures, |_| true);
        let covers = vec![BTreeSet::from([0]); self.attackers.len()];
        let mut net = MatingNet { king, flights, checks: Vec::new(), covers };
        for post in posts {
            let is_royal = variant.piece(self.attackers[post.group].piece.kind).royal;
            if post.cell == king || (is_royal && guarded.contains(&post.cell)) {
                continue;
            }
            if post.attacks(king) {
                net.checks.push(post);
            }
            let covered = self.covered_by(&net, post);
            net.covers[post.group].insert(covered);
        }
        net
    }

    /// Under a transfer, the cell that the king would pass on to must be empty and safe as well.
    fn covered_by(&self, net: &MatingNet, post: &Post) -> FlightSet {
        net.flights_where(|flight| {
            let onward = self.variant().transfer(flight);
            post.attacks(flight) || onward.is_some_and(|end| end == post.cell || post.attacks(end))
        })
    }

    /// Whether the other pieces can take away every flight that this check leaves.
    fn closes(&mut self, net: &MatingNet, check: &Post) -> bool {
        let blockable = self.blockable_flights(net, check);
        let blocker_count = self.blocker_count();
        self.steps += net.checks.len() + net.flights.len();
        let all_flights = net.flights_where(|_| true);
        let mut open_sets = BTreeSet::from([all_flights & !self.covered_by(net, check)]);
        for (index, group) in self.attackers.iter().enumerate() {
            let helpers = group.count - usize::from(index == check.group);
            for _ in 0..helpers {
                let covers = &net.covers[index];
                self.steps += open_sets.len() * covers.len();
                if self.steps > MOST_STEPS {
                    return true;
                }
                let left_open = |open: FlightSet| covers.iter().map(move |covered| open & !covered);
                open_sets = open_sets.into_iter().flat_map(left_open).collect();
            }
        }
        open_sets
            .into_iter()
            .any(|open| open & !blockable == 0 && open.count_ones() as usize <= blocker_count)
    }

    /// The flights on which some blocker can stand without being sure to parry the check.
    fn blockable_flights(&self, net: &MatingNet, check: &Post) -> FlightSet {
        let variant = self.variant();
        let stands = |group: &MaterialGroup, flight| variant.has_transfer() || group.range.contains(&flight);
        let mut blockable =
            net.flights_where(|flight| self.blockers.iter().any(|group| stands(group, flight)));
        if !self.trusts_parries || blockable == 0 {
            return blockable;
        }
        let line = self.line(check, net.king);
        let mut pinnable = 0;
        for other in &net.checks {
            let is_spare = other.group != check.group || self.attackers[other.group].count > 1;
            if !is_spare || other.cell == check.cell {
                continue;
            }
            if self.may_check_together(check, other, net.king) {
                return blockable;
            }
            let other_line = self.line(other, net.king);
            pinnable |= net.flights_where(|flight| other_line.contains(&flight));
        }
        // A parry may be obstructed by another blocker, so each one that is ruled out may rule out more.
        loop {
            let is_harmless = |flight| {
                let is_helpless =
                    |group: &MaterialGroup| !self.parries(group.piece, flight, net, check, &line, blockable);
                self.blockers.iter().any(|group| stands(group, flight) && is_helpless(group))
            };
            let remaining = blockable & (pinnable | net.flights_where(is_harmless));
            if remaining == blockable {
                return blockable;
            }
            blockable = remaining;
        }
    }

    /// The cells that an attacker passes on its way to the king.
    fn line(&self, post: &Post, king: Cell) -> Vec<Cell> {
        let piece = self.attackers[post.group].piece;
        let mut line = Vec::new();
        let mut ray = Vec::new();
        for rule in self.variant().piece(piece.kind).move_rules.iter().filter(|rule| may_capture(rule)) {
            self.variant().walk_steps(
                piece,
                post.cell,
                rule,
                |_| None,
                |before, step| {
                    if before.cell == post.cell {
                        ray.clear();
                    }
                    if step.cell == king {
                        line.extend(&ray);
                    }
                    ray.push(step.cell);
                },
            );
        }
        line
    }

    fn checks_past(&self, post: &Post, obstacle: Cell, king: Cell) -> bool {
        let piece = self.attackers[post.group].piece;
        targets(self.variant(), piece, post.cell, may_capture, |cell| cell == obstacle).contains(&king)
    }

    /// Whether one move can bring about both checks: it must uncover at least one of them.
    fn may_check_together(&self, one: &Post, other: &Post, king: Cell) -> bool {
        if !self.checks_past(one, other.cell, king) || !self.checks_past(other, one.cell, king) {
            return false;
        }
        let comes_from = |post: &Post, from: Cell| {
            let piece = self.attackers[post.group].piece;
            targets(self.variant(), piece, from, |_| true, |cell| cell == king).contains(&post.cell)
        };
        let line = self.line(one, king);
        let other_line = self.line(other, king);
        line.iter().any(|&cell| other_line.contains(&cell) || comes_from(other, cell))
            || other_line.iter().any(|&cell| comes_from(one, cell))
    }

    /// Whether a blocker on `flight` is sure to take the checking piece or to step into its `line`, while
    /// other blockers stand on the `blockable` flights at most.
    fn parries(
        &self,
        piece: Piece,
        flight: Cell,
        net: &MatingNet,
        check: &Post,
        line: &[Cell],
        blockable: FlightSet,
    ) -> bool {
        let variant = self.variant();
        if !variant.piece(piece.kind).promotions.is_empty() {
            return false;
        }
        // The king and the checking piece make two, and a third could stand anywhere.
        let has_spare_attacker = self.attackers.iter().map(|group| group.count).sum::<usize>() > 2;
        let may_be_occupied = |cell| match net.flights.iter().position(|&flight| flight == cell) {
            Some(index) => has_spare_attacker || cell == check.cell || blockable >> index & 1 == 1,
            None => true,
        };
        let stops_check = |cell: Cell| line.contains(&cell) && !self.checks_past(check, cell, net.king);
        targets(variant, piece, flight, always_captures, may_be_occupied).contains(&check.cell)
            || targets(variant, piece, flight, always_moves, may_be_occupied).into_iter().any(stops_check)
    }
}
