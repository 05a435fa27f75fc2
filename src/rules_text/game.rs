//! The rules that belong to no one piece, in words.

use super::cells::cell_list;
use crate::rules::{Cell, Goal, Kind, MateRule, Piece, Player, Side, Variant};
use crate::text::listed;

fn promotion(variant: &Variant, kind: Kind) -> Option<String> {
    let place = |&player: &Player| {
        let cells = cell_list(&variant.board, |cell| variant.promotes(Piece::new(player, kind), cell));
        (!cells.is_empty()).then(|| format!("{} on {cells}", variant.player_name(player)))
    };
    let (piece, places): (_, Vec<_>) =
        (variant.piece(kind), variant.players().iter().filter_map(place).collect());
    let kinds = listed(piece.promotions.iter().map(|&kind| variant.piece(kind).name.clone()), "or");
    (variant.is_in_play(kind) && !places.is_empty() && !kinds.is_empty())
        .then(|| format!("A {} becomes a {kinds}: {}.", piece.name, places.join("; ")))
}

/// "from level A to level B", for whole levels, and else cell by cell.
fn passages(variant: &Variant) -> String {
    const MOST: usize = 12;
    let (board, mut found) = (&variant.board, Vec::new());
    let (cells, per_level): (Vec<_>, _) = (board.cells().collect(), board.files() * board.ranks());
    for level in cells.chunks(per_level) {
        let ends: Vec<_> = level.iter().map(|&cell| variant.after_transfer(cell)).collect();
        if ends != level && board.axes() == 3 && cells.chunks(per_level).any(|other| other == ends) {
            let [from, to] = [level[0], ends[0]].map(|cell| board.level_label(board.place(cell).level()));
            found.push(format!("from level {from} to level {to}"));
        } else {
            let moved = level.iter().zip(ends).filter(|(from, to)| *from != to);
            found.extend(moved.map(|(&from, to)| {
                format!("from {} to {}", board.display_name(from), board.display_name(to))
            }));
        }
    }
    let more = found.len().saturating_sub(MOST);
    listed(found.into_iter().take(MOST).chain((more > 0).then(|| format!("from {more} more cells"))), "and")
}

/// The headings of what one must know to make sense of the pieces.
pub(crate) const BEFORE_PIECES: [&str; 2] = ["The game", "Boards that move"];

/// Headings with their paragraphs.
pub(crate) fn game_rules(variant: &Variant) -> Vec<(&'static str, Vec<String>)> {
    let (game_rules, three) = (variant.game_rules, variant.players().len() > 2);
    let changes_level =
        variant.board.levels() > 1 && !variant.has_transfer() && !variant.board.is_projected();
    let when = |holds: bool, text: &str| holds.then(|| text.to_owned());
    let order = listed(variant.order.iter().map(|&player| variant.player_name(player).to_owned()), "then");
    let vital =
        listed(variant.pieces.iter().filter(|piece| piece.vital).map(|piece| piece.name.clone()), "or");
    let climbs = variant.army(Player::Black).facing[0].reverses(2);
    let play = [
        Some(format!("The order of play is {order}.")),
        variant.has_transfer().then(|| format!("After its move a piece passes on {}. The cell there must be empty. It captures before it passes. The king must be safe both before and after. A faint twin marks each cell that is closed in this way.", passages(variant))),
        when(variant.board.is_projected(), "A piece moves as seen from above, and may end on any level of the square that it reaches. It never moves straight up or down. A piece on any level blocks the way over its square, and a square with no board can be crossed."),
when(game_rules.goal == Goal::Extinction, "There is no check, and no mate."),
(!vital.is_empty()).then(|| format!("A player who loses his last {vital} loses the game.")),
when(game_rules.forced_capture, "A player who can capture must, and may choose which capture."),
when(game_rules.goal == Goal::TakeAll, "There are no kings: whoever loses every piece loses the game."),
        when(game_rules.goal == Goal::Mate && !three, "Mate wins. A check that the king can escape only to another level is a board mate (††), and play goes on.")
            .map(|text| if changes_level { text } else { "Mate wins.".into() }),
        when(three, "A player is mated only on his own turn, so the player in between may rescue him. If both others give check, the mate goes to the one who moves next."),
        when(three && game_rules.ending == MateRule::FirstMate, "The first mate, or a king that is taken, ends the game: whoever gives it wins."),
        when(three && game_rules.ending == MateRule::LastStanding, "A mated player is out. His king leaves the board, his other pieces stand and may be taken, and the last player left wins."),
        Some("Stalemate, a third repetition, fifty moves each without a capture or a pawn move, and bare kings are draws.".into()),
    ];
    let pawns = [
        when(
            changes_level && climbs,
            "Forward is towards the enemy's ranks, and up is towards the enemy's levels.",
        ),
        when(changes_level && !climbs, "Forward is towards the enemy's ranks. Up is up for both sides."),
        when(
            variant.board.patches() > 1,
            "A pawn heads away from its own back rank, and beyond the centre towards another's. The arrowhead before it shows the way.",
        ),
        when(
            game_rules.double_step,
            "A pawn that has not moved may take two steps in a line, if both cells are empty.",
        ),
        when(
            game_rules.en_passant,
            "A pawn that has just taken two steps may be captured en passant, on the cell that it skipped.",
        ),
    ];
    let special = [
        castling(variant),
        when(
            variant.has_reserves(),
            "Instead of moving, a player may place a piece from the reserve on an empty cell. The king comes first, a placement may not give check, and a pawn is not placed where it would promote.",
        ),
        when(game_rules.recruit, "A captured piece joins its captor's reserve."),
    ];
    let sections = [
        (BEFORE_PIECES[0], play.to_vec()),
        ("Pawns", pawns.into_iter().chain(variant.kinds().map(|kind| promotion(variant, kind))).collect()),
        ("Special moves", special.to_vec()),
        (BEFORE_PIECES[1], platforms(variant)),
    ];
    let written = sections
        .into_iter()
        .map(|(heading, texts)| (heading, texts.into_iter().flatten().collect::<Vec<_>>()));
    written.filter(|(_, texts)| !texts.is_empty()).collect()
}

fn castling(variant: &Variant) -> Option<String> {
    let (board, from) = (&variant.board, variant.game_rules.castling_from);
    let moves: Vec<_> = variant.castling_moves(Player::White).collect();
    let is_usual =
        |[king, end, _]: &[Cell; 3]| board.place(*king).file().abs_diff(board.place(*end).file()) == 2;
    let ends = |&[_, king, rook]: &[Cell; 3]| {
        format!("to file {}, and the rook goes to {}", board.file_letter(king), board.file_letter(rook))
    };
    let how = match moves.iter().all(is_usual) {
        true => "Move the king two cells.".into(),
        false => format!(
            "Move the king {}. They may swap places.",
            moves.iter().map(ends).collect::<Vec<_>>().join("; or ")
        ),
    };
    let when = if from > 1 { format!(" It is barred before move {from}.") } else { String::new() };
    variant.has_castling().then(|| format!("To castle, neither king nor rook has moved, the cells between are empty, and the king is not in, through or into check. {how}{when}"))
}

fn platforms(variant: &Variant) -> Vec<Option<String>> {
    let (board, name) = (&variant.board, variant.platform_name());
    let plate_name = |plate| board.plate(plate).name.clone();
    let ways =
        variant.movable_plates().filter(|&from| !variant.platform_moves(from).is_empty()).map(|from| {
            format!(
                "{} to {}",
                plate_name(from),
                listed(variant.platform_moves(from).iter().copied().map(plate_name), "or")
            )
        });
    let waiting: Vec<_> = variant.deferred_cells(Player::White).collect();
    let waiting = cell_list(board, |cell| waiting.contains(&cell));
    let paragraphs = [
        Some(format!("Instead of a piece, a player may move one {name} that holds at most one piece. Pick it up by an empty cell. It is moved by its passenger's side, or by its owner if it is empty; its frame has the owner's colour.")),
        Some("With a passenger it may not go backward. The passenger keeps its place on it, and counts as moved.".into()),
        Some(format!("It goes to a free place, and nothing blocks it: {}.", ways.collect::<Vec<_>>().join("; "))),
        (!waiting.is_empty()).then(|| format!("A promotion on {waiting} (for {}) waits while any {name} stands over that square. When that leaves, the piece becomes the strongest of its choices at once.", variant.player_name(Player::White))),
    ];
    paragraphs.into_iter().filter(|_| variant.has_platforms()).collect()
}

/// Which outer edges are glued together, one sentence for each pair.
pub(crate) fn gluing(variant: &Variant) -> Vec<String> {
    let board = &variant.board;
    let mut sentences = Vec::new();
    for side in Side::ALL {
        let crossings: Vec<_> = board
            .cells()
            .filter(|&cell| board.shifted(cell, side.outward()).is_none())
            .filter_map(|cell| Some((cell, board.crossing(cell, side)?.to)))
            .filter(|(from, to)| from < to)
            .collect();
        let patch = |cell: Cell| board.place(cell).patch;
        for run in crossings.chunk_by(|a, b| (patch(a.0), patch(a.1)) == (patch(b.0), patch(b.1))) {
            let ([first, last], name) = ([run[0], run[run.len() - 1]], |cell| board.display_name(cell));
            sentences.push(format!(
                "{}–{} joins {}–{}",
                name(first.0),
                name(last.0),
                name(first.1),
                name(last.1)
            ));
        }
    }
    sentences
}
