//! The rules that belong to no one piece, as sections of paragraphs.
//!
//! Each paragraph is written only if the variant has its rule, and a section without paragraphs is left out.

use super::castling::describe_castling;
use super::cells::describe_cells;
use super::platforms::describe_platforms;
use super::transfer::describe_transfer;
use crate::rules::{Goal, Kind, MateRule, Piece, Player, Variant};
use crate::text::join_in_words;

/// The heading of the section on how a game is played and how it ends.
const GAME_HEADING: &str = "The game";

/// The heading of the section on platforms, which are small boards that the players move.
const PLATFORMS_HEADING: &str = "Boards that move";

/// The headings of the sections that a reader needs in order to make sense of the pieces' moves.
pub(crate) const HEADINGS_BEFORE_PIECES: [&str; 2] = [GAME_HEADING, PLATFORMS_HEADING];

/// The index of the axis that runs from level to level.
const LEVEL_AXIS: usize = 2;

/// Returns the variant's general rules as sections, each a pair of its heading and its paragraphs.
pub(crate) fn describe_game(variant: &Variant) -> Vec<(&'static str, Vec<String>)> {
    let game_paragraphs = [describe_play(variant), describe_endings(variant)].concat();
    let mut sections = vec![
        (GAME_HEADING, game_paragraphs),
        ("Pawns", describe_pawns(variant)),
        ("Special moves", describe_special_moves(variant)),
        (PLATFORMS_HEADING, describe_platforms(variant)),
    ];
    sections.retain(|(_heading, paragraphs)| !paragraphs.is_empty());
    sections
}

/// Returns the paragraphs on the order of play, and on the rules that change every piece's move.
fn describe_play(variant: &Variant) -> Vec<String> {
    let player_names = variant.turn_order.iter().map(|&player| variant.player_name(player).to_owned());
    let order = join_in_words(player_names, "then");
    let mut paragraphs = vec![format!("The order of play is {order}.")];

    if variant.has_transfer() {
        paragraphs.push(describe_transfer(variant));
    }
    if variant.board.is_projected() {
        let projection = "A piece moves as seen from above, \
            and may end on any level of the square that it reaches. It never moves straight up or down. \
            A piece on any level blocks the way over its square, and a square with no board can be crossed.";
        paragraphs.push(projection.into());
    }
    paragraphs
}

/// Returns the paragraphs on how a game is won, lost and drawn.
fn describe_endings(variant: &Variant) -> Vec<String> {
    let rules = variant.game_rules;
    let mut paragraphs = Vec::new();

    if rules.goal == Goal::Extinction {
        paragraphs.push("There is no check, and no mate.".into());
    }

    let vital_pieces = variant.pieces.iter().filter(|piece| piece.is_vital);
    let vital_names = join_in_words(vital_pieces.map(|piece| piece.name.clone()), "or");
    if !vital_names.is_empty() {
        paragraphs.push(format!("A player who loses his last {vital_names} loses the game."));
    }

    if rules.has_forced_capture {
        paragraphs.push("A player who can capture must, and may choose which capture.".into());
    }
    if rules.goal == Goal::TakeAll {
        paragraphs.push("There are no kings: whoever loses every piece loses the game.".into());
    }

    if variant.players().len() > 2 {
        paragraphs.extend(describe_mate_among_three(rules.mate_rule));
    } else if rules.goal == Goal::Mate {
        paragraphs.push(describe_mate_between_two(variant).into());
    }

    let draws = "Stalemate, a third repetition, fifty moves each without a capture or a pawn move, \
        and bare kings are draws.";
    paragraphs.push(draws.into());
    paragraphs
}

/// Returns the paragraph on mate in a game for two players.
fn describe_mate_between_two(variant: &Variant) -> &'static str {
    if pieces_move_between_levels(variant) {
        "Mate wins. A check that the king can escape only to another level is a board mate (††), \
         and play goes on."
    } else {
        "Mate wins."
    }
}

/// Returns the paragraphs on mate in a game for three players: when it counts, and what it does to the game.
fn describe_mate_among_three(ending: MateRule) -> Vec<String> {
    let timing = "A player is mated only on his own turn, so the player in between may rescue him. \
        If both others give check, the mate goes to the one who moves next.";
    let consequence = match ending {
        MateRule::FirstMate => {
            "The first mate, or a king that is taken, ends the game: whoever gives it wins."
        }
        MateRule::LastStanding => {
            "A mated player is out. His king leaves the board, his other pieces stand and may be taken, \
             and the last player left wins."
        }
    };
    vec![timing.into(), consequence.into()]
}

/// Returns the paragraphs on the pawns: which way they go, their double step, and promotion.
fn describe_pawns(variant: &Variant) -> Vec<String> {
    let mut paragraphs = Vec::new();

    if pieces_move_between_levels(variant) {
        paragraphs.push(describe_forward_and_up(variant).into());
    }
    // A board for three players is glued together from several patches, one in front of each player.
    if variant.board.patches() > 1 {
        let direction = "A pawn heads away from its own back rank, and beyond the centre towards another's. \
            The arrowhead before it shows the way.";
        paragraphs.push(direction.into());
    }

    if variant.game_rules.has_double_step {
        let double_step = "A pawn that has not moved may take two steps in a line, if both cells are empty.";
        paragraphs.push(double_step.into());
    }
    if variant.game_rules.has_en_passant {
        let en_passant =
            "A pawn that has just taken two steps may be captured en passant, on the cell that it skipped.";
        paragraphs.push(en_passant.into());
    }

    for kind in variant.kinds() {
        if let Some(promotion) = describe_promotion(variant, kind) {
            paragraphs.push(promotion);
        }
    }
    paragraphs
}

/// Returns the paragraph that says what "forward" and "up" mean for each side, on a board of several levels.
fn describe_forward_and_up(variant: &Variant) -> &'static str {
    // An army's facing is given for each cell, but whether it reverses the levels is the same on every cell,
    // so the first cell will do.
    let black_facing = variant.army(Player::Black).facing[0];
    if black_facing.reverses(LEVEL_AXIS) {
        "Forward is towards the enemy's ranks, and up is towards the enemy's levels."
    } else {
        "Forward is towards the enemy's ranks. Up is up for both sides."
    }
}

/// Says what a kind of piece is promoted to, and where for each player. Returns `None` if no piece of that
/// kind is ever promoted.
fn describe_promotion(variant: &Variant, kind: Kind) -> Option<String> {
    let piece_type = variant.piece(kind);
    if piece_type.promotions.is_empty() || !variant.is_in_play(kind) {
        return None;
    }

    let mut zones = Vec::new();
    for &player in variant.players() {
        let piece = Piece::new(player, kind);
        let cells = describe_cells(&variant.board, |cell| variant.is_in_promotion_zone(piece, cell));
        if !cells.is_empty() {
            zones.push(format!("{} on {cells}", variant.player_name(player)));
        }
    }
    if zones.is_empty() {
        return None;
    }

    let new_names = piece_type.promotions.iter().map(|&new_kind| variant.piece(new_kind).name.clone());
    Some(format!("A {} becomes a {}: {}.", piece_type.name, join_in_words(new_names, "or"), zones.join("; ")))
}

/// Returns the paragraphs on castling and on the *reserve*: the pieces that a player holds off the board.
fn describe_special_moves(variant: &Variant) -> Vec<String> {
    let mut paragraphs = Vec::new();

    if variant.has_castling() {
        paragraphs.push(describe_castling(variant));
    }
    if variant.has_reserves() {
        let placement = "Instead of moving, a player may place a piece from the reserve on an empty cell. \
            The king comes first, a placement may not give check, \
            and a pawn is not placed where it would promote.";
        paragraphs.push(placement.into());
    }
    if variant.game_rules.has_recruitment {
        paragraphs.push("A captured piece joins its captor's reserve.".into());
    }
    paragraphs
}

/// Returns whether the pieces' own steps lead up and down.
///
/// A board can have levels without that: a piece may change level by a transfer after its move, or may move
/// as seen from above.
fn pieces_move_between_levels(variant: &Variant) -> bool {
    variant.board.levels() > 1 && !variant.has_transfer() && !variant.board.is_projected()
}
