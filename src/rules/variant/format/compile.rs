//! Putting the merged rules together, checking that they agree, and building the tables.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::armies::ArmyReader;
use super::reader::FieldReader;
use super::tree::Node;
use super::{Definition, board, castling, pieces, plates, platforms, regions, transfer};
use crate::rules::board::step_table::{MAX_DIRECTIONS, StepTable};
use crate::rules::movegen::attack_tables::AttackTables;
use crate::rules::movegen::pins;
use crate::rules::variant::{About, Army, Facing, GameRules, VariantOption};
use crate::rules::{Board, Goal, Kind, MateRule, PieceType, Player, Position, Variant};

/// The keys that a child inherits and an option may set.
pub(super) const KEYS: &[&str] = &[
    "size",
    "levels",
    "file_letters",
    "first_rank",
    "missing",
    "plates",
    "project",
    "platforms",
    "chequer",
    "colours",
    "patches",
    "seams",
    "shape",
    "patterns",
    "pieces",
    "regions",
    "army",
    "reserve",
    "players",
    "white",
    "black",
    "red",
    "order",
    "home_rank",
    "promote_on",
    "promote_to",
    "double_step",
    "en_passant",
    "castling",
    "recruit",
    "transfer",
    "forced_capture",
    "extinction",
    "goal",
    "ending",
    "family",
    "chess_set",
];

/// Gives nothing if `reader` holds any fault by the end, found here or before.
pub(super) fn variant(
    reader: &mut FieldReader,
    rules: &Node,
    definition: Definition,
    about: About,
    options: Vec<VariantOption>,
) -> Option<Arc<Variant>> {
    reader.child = Some(rules.at.clone());
    let players = &Player::ALL[..reader.number(rules.get("players"), 2..=3).unwrap_or(2)];
    let order = order(reader, rules.get("order"), players);
    let [family, chess_set] = ["family", "chess_set"].map(|key| reader.prose(rules.get(key)));
    let about = About { family, chess_set: definition.chess_set.clone().or(chess_set), ..about };
    let lattice = board::lattice(reader, rules, players.len());
    let mut pieces = pieces::pieces(reader, rules, lattice.as_ref());
    let game_rules = game_rules(reader, rules, players.len(), &pieces);
    regions::check_definitions(reader, rules, lattice.as_ref());
    let lattice = lattice?;
    let board = plates::board(reader, rules, &lattice)?;
    let shape = rules.get("shape").and_then(|node| board::shape(reader, node, &board));
    let cell_colours = plates::cell_colours(reader, rules, &lattice, &board);
    let transfer = transfer::transfer(reader, rules, &lattice, &board).unwrap_or_default();

    let mut army_reader = ArmyReader {
        reader,
        rules,
        lattice: &lattice,
        board: &board,
        pieces: &pieces,
        occupied: HashMap::new(),
    };
    let mut armies: Vec<_> = players.iter().map(|&player| army_reader.army(player)).collect();
    army_reader.check_names(&armies);
    let platform_rules = platforms::platform_rules(&mut army_reader, &armies).unwrap_or_default();
    let (promotions, by_piece) = promotions(&mut army_reader, &armies);
    let castles = castling::castles(&mut army_reader, &armies).unwrap_or_default();
    pieces.iter_mut().zip(by_piece).for_each(|(piece, kinds)| piece.promotions = kinds);
    if promotions.is_empty() {
        armies.iter_mut().for_each(|army| army.promotes.fill(false));
    }
    if !reader.faults.is_empty() {
        return None;
    }

    let steps = steps(reader, rules, &board, &mut pieces)?;

    let mut variant = Variant {
        definition,
        about,
        options,
        board,
        shape,
        has_freezing: pieces.iter().any(|piece| !piece.freezes.is_empty()),
        pieces,
        armies,
        platform_rules,
        cell_colours,
        order,
        promotions,
        game_rules,
        transfer,
        pins_suffice: false,
        is_plain: false,
        castles,
        steps,

        attack_tables: AttackTables::default(),
    };
    variant.attack_tables = AttackTables::new(&variant);
    // Among three, any capture may free a frozen attacker.
    variant.pins_suffice =
        variant.mechanism_beyond(pins::MECHANISMS).is_none() && !(variant.has_freezing && players.len() > 2);
    variant.is_plain = !(variant.has_freezing
        || variant.has_platforms()
        || variant.board.is_projected()
        || variant.game_rules.forced_capture
        || variant.pieces.iter().any(|piece| piece.captures_remotely));
    let variant = Arc::new(variant);
    let at = &rules.get("army").unwrap_or(rules).at;
    match Position::checked_start(&variant) {
        Ok(start) if start.legal_moves().is_empty() => reader.fault(at, "White has no move at the start"),
        Ok(_) => return Some(variant),
        Err(faults) => {
            for fault in faults {
                reader.fault(at, format!("the start cannot be played: {}", fault.explain(&variant)));
            }
        }
    }
    None
}

fn order(reader: &mut FieldReader, node: Option<&Node>, players: &[Player]) -> Vec<Player> {
    let Some(node) = node else { return players.to_vec() };
    let names: Vec<_> = players.iter().map(|&player| (player.name(), player)).collect();
    let order: Vec<_> =
        reader.list(Some(node)).iter().filter_map(|name| reader.word(Some(name), &names)).collect();
    if order.len() != players.len() || order[0] != Player::White || !players.iter().all(|p| order.contains(p))
    {
        reader.fault(&node.at, "the order names each player once, and White first");
    }
    order
}

fn game_rules(reader: &mut FieldReader, rules: &Node, players: usize, pieces: &[PieceType]) -> GameRules {
    let endings = [("FirstMate", MateRule::FirstMate), ("LastStanding", MateRule::LastStanding)];
    let has_king = pieces.iter().any(|piece| piece.royal);
    let is_extinction = !has_king && pieces.iter().any(|piece| piece.vital);
    let game_rules = GameRules {
        goal: reader
            .word(rules.get("goal"), &[("Mate", Goal::Mate), ("TakeAll", Goal::TakeAll)])
            .unwrap_or(if is_extinction { Goal::Extinction } else { Goal::Mate }),
        ending: reader.word(rules.get("ending"), &endings).unwrap_or(MateRule::FirstMate),
        double_step: reader.flag(rules.get("double_step")),
        en_passant: reader.flag(rules.get("en_passant")),
        recruit: reader.flag(rules.get("recruit")),
        forced_capture: reader.flag(rules.get("forced_capture")),
        castling_from: reader
            .number(rules.get("castling").and_then(|node| node.get("from_move")), 1..=999)
            .unwrap_or(1),
    };
    let contradictions = [
        (
            "pieces",
            game_rules.goal == Goal::Mate && !has_king && !pieces.is_empty(),
            "no piece has `role: King`; add one, or set `goal: TakeAll` or `extinction`",
        ),
        (
            "goal",
            game_rules.goal == Goal::TakeAll && has_king,
            "`goal: TakeAll` is played without kings; remove the king, as in `pieces: {\"K\": None}`",
        ),
        (
            "goal",
            game_rules.goal == Goal::TakeAll && players > 2 && game_rules.ending == MateRule::FirstMate,
            "`goal: TakeAll` for three needs `ending: LastStanding`",
        ),
        (
            "en_passant",
            game_rules.en_passant && !game_rules.double_step && !pieces.iter().any(|piece| piece.double_step),
            "`en_passant` needs `double_step: true`",
        ),
        (
            "extinction",
            pieces.iter().any(|piece| piece.royal && piece.vital),
            "a royal piece is mated and never taken; give it `royal: false` to win by taking it",
        ),
        ("red", players < 3 && rules.get("red").is_some(), "`red` needs `players: 3`"),
    ];
    for (key, _, reason) in contradictions.into_iter().filter(|&(_, holds, _)| holds) {
        reader.fault(&rules.get(key).unwrap_or(rules).at, reason);
    }
    game_rules
}

/// All that any piece may become, and the choices of each. By default they are the officers of the
/// starting armies. The most valuable comes first.
fn promotions(army_reader: &mut ArmyReader, armies: &[Army]) -> (Vec<Kind>, Vec<Vec<Kind>>) {
    let (pieces, rules) = (army_reader.pieces, army_reader.rules);
    let own = |piece: &PieceType, key| rules.get("pieces")?.get(&piece.letter.to_string())?.get(key);
    let promotes =
        |piece: &PieceType| piece.pawn || own(piece, "promote_to").or(own(piece, "promote_on")).is_some();
    let is_choice = |kind: &Kind| !pieces[kind.index()].royal && !promotes(&pieces[kind.index()]);
    let sorted = |mut kinds: Vec<Kind>| {
        kinds.sort_by_key(|kind| (std::cmp::Reverse(pieces[kind.index()].value), *kind));
        kinds.dedup();
        kinds
    };
    let mut read = |node: &Node| {
        let kinds = army_reader.kinds(node).unwrap_or_default();
        if !kinds.iter().all(is_choice) {
            army_reader.reader.fault(
                &node.at,
                "a pawn cannot promote to a king or a pawn, or to another piece that promotes",
            );
        }
        sorted(kinds)
    };
    let at_start =
        armies.iter().flat_map(|army| army.start.iter().map(|&(_, kind)| kind).chain(army.reserve.clone()));
    let common =
        rules.get("promote_to").map_or_else(|| sorted(at_start.filter(is_choice).collect()), &mut read);
    let choices = |piece| match own(piece, "promote_to") {
        Some(node) => read(node),
        None if promotes(piece) => common.clone(),
        None => Vec::new(),
    };
    let by_piece: Vec<_> = pieces.iter().map(choices).collect();
    (if pieces.iter().any(promotes) { sorted(by_piece.concat()) } else { common }, by_piece)
}

/// Numbers every direction that any piece can take, and gives each move rule its own.
fn steps(
    reader: &mut FieldReader,
    rules: &Node,
    board: &Board,
    pieces: &mut [PieceType],
) -> Option<StepTable> {
    let facings = || (0..Facing::COUNT).map(Facing);
    let mut vectors = BTreeSet::new();
    for &vector in pieces.iter().flat_map(|piece| &piece.move_rules).flat_map(|rule| &rule.vectors) {
        vectors.extend(facings().map(|facing| facing.turn(vector)));
        if board.has_seams() {
            vectors.extend(facings().map(|facing| facing.turn([vector[1], vector[0], 0, 0])));
        }
        if vectors.len() > MAX_DIRECTIONS {
            let at = &rules.get("pieces").unwrap_or(rules).at;
            return reader
                .refuse(at, format!("the pieces move in more than {MAX_DIRECTIONS} directions together"));
        }
    }
    let steps = StepTable::new(board, vectors.into_iter().collect());
    for rule in pieces.iter_mut().flat_map(|piece| &mut piece.move_rules) {
        let seen = |facing: Facing| {
            rule.vectors.iter().map(|&vector| steps.direction(facing.turn(vector))).collect()
        };
        rule.directions = facings().map(seen).collect();
    }
    Some(steps)
}
