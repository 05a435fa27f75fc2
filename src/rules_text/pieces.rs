//! How each piece moves, in words.

use super::cells::cell_list;
use crate::rules::{Kind, Modality, MoveRule, Player, Variant, Vector, When};
use crate::text::{capitalised, listed};

const THROUGH: &str = "through a cell's ";

/// One sentence for each way in which the piece moves.
pub(crate) fn movement(variant: &Variant, kind: Kind) -> Vec<String> {
    let mut groups: Vec<(&MoveRule, Vec<String>)> = Vec::new();
    let board = &variant.board;
    // A range that spans the board is none.
    let longest = if board.has_seams() {
        MoveRule::UNLIMITED
    } else {
        (0..4).map(|axis| board.extent(axis) as u16).max().unwrap_or(0)
    };
    for rule in &variant.piece(kind).move_rules {
        let is_flat = rule.vectors.iter().all(|vector| vector[2..] == [0, 0]);
        let ways = ways(rule, if is_flat { 2 } else { board.axes() });
        let manner = |rule: &MoveRule| {
            (
                rule.range,
                rule.modality,
                rule.when,
                rule.blockable,
                rule.exact,
                is_leap(rule),
                conditions(variant, rule),
                origin(variant, rule),
            )
        };
        match groups.iter_mut().find(|(other, _)| manner(other) == manner(rule)) {
            Some((_, known)) => known.extend(ways),
            None => groups.push((rule, ways)),
        }
    }
    let whole = |(rule, ways)| {
        capitalised(&format!(
            "{}{}{}.",
            origin(variant, rule),
            sentence(rule, ways, longest),
            conditions(variant, rule)
        ))
    };
    groups.into_iter().map(whole).collect()
}

/// What else there is to say of it.
pub(crate) fn traits(variant: &Variant, kind: Kind) -> Vec<String> {
    let piece = variant.piece(kind);
    let frozen = listed(piece.freezes.iter().map(|&offset| heading(offset)), "or");
    let sentences = [
   piece.royal.then(|| "It may not be left under attack.".into()),
   piece.vital.then(|| "Whoever has none left has lost.".into()),
   (!frozen.is_empty()).then(|| format!("It freezes an enemy that stands one step {frozen}. A frozen piece neither moves nor attacks, but it blocks and can be taken.")),
 ];
    sentences.into_iter().flatten().collect()
}

/// The words before a sentence about a move that starts only on some cells.
fn origin(variant: &Variant, rule: &MoveRule) -> String {
    let army = variant.army(Player::White);
    rule.from.as_ref().map_or(String::new(), |_| {
        format!("on {} ", cell_list(&variant.board, |cell| army.is_within(&rule.from, cell)))
    })
}

fn is_leap(rule: &MoveRule) -> bool {
    rule.vectors.iter().flatten().any(|step| step.abs() > 1)
}

fn sentence(rule: &MoveRule, ways: Vec<String>, longest: u16) -> String {
    let verb = match rule.modality {
        Modality::Both => "goes",
        Modality::Move => "moves, without capturing,",
        Modality::Capture => "captures, and only captures,",
    };
    let distance = match (rule.range, is_leap(rule)) {
        (1, false) => "one step".into(),
        (1, true) => "by a leap of".into(),
        (range, false) if range >= longest => "any distance".into(),
        (range, true) if range >= longest => "by any number of like leaps of".into(),
        (range, false) => format!("up to {range} steps"),
        (range, true) => format!("by up to {range} like leaps of"),
    };
    let when = match rule.when {
        When::Always => "it",
        When::Unmoved => "before its first move it",
        When::Moved => "once it has moved it",
    };
    let proviso = match (is_leap(rule), rule.blockable) {
        (true, true) => ", if the cells on the way are empty",
        (true, false) => ", over anything between",
        (false, _) => "",
    };
    let ways = ways.iter().enumerate().map(|(index, way)| match index > 0 && ways[0].starts_with(THROUGH) {
        true => way.trim_start_matches(THROUGH).to_owned(),
        false => way.clone(),
    });
    let ways: Vec<_> = ways.collect();
    let ways = if rule.exact && ways.len() > 2 { ways.join("; ") } else { listed(ways, "or") };
    if rule.jump {
        format!("{when} {verb} straight to")
    } else {
        format!("{when} {verb} {distance} {ways}{proviso}")
    }
}

/// The clauses that follow the way. Cells are named as for White.
fn conditions(variant: &Variant, rule: &MoveRule) -> String {
    let army = variant.army(Player::White);
    let ends = rule.to.as_ref().map(|_| cell_list(&variant.board, |cell| army.is_within(&rule.to, cell)));
    let via = listed(rule.via.iter().map(|&offset| heading(offset)), "and");
    let clauses = [
        ends.map(|cells| {
            if rule.jump {
                format!(" any of {cells} (for {})", army.name)
            } else {
                format!(", ending on {cells}")
            }
        }),
        (!via.is_empty()).then(|| format!(", by way of an empty cell one step {via}")),
        rule.remote.then(|| ", and stays where it is".into()),
    ];
    clauses.into_iter().flatten().collect()
}

fn ways(rule: &MoveRule, axes: usize) -> Vec<String> {
    let mut ways = Vec::new();
    for &vector in &rule.vectors {
        // A step that is made to both sides is named once.
        let has_mirror =
            vector[0] != 0 && rule.vectors.contains(&[-vector[0], vector[1], vector[2], vector[3]]);
        let way = match rule.exact {
            true if has_mirror => heading(vector).replace("left", "aside").replace("right", "aside"),
            true => heading(vector),
            false => family(vector, axes),
        };
        if !ways.contains(&way) {
            ways.push(way);
        }
    }
    ways
}

/// A step in all its turns and mirror images.
fn family(vector: Vector, axes: usize) -> String {
    let mut steps = vector.map(i8::unsigned_abs);
    steps.sort_by(|a, b| b.cmp(a));
    match (steps, axes) {
        ([1, 0, 0, 0], 2) => "along a file or rank".into(),
        ([1, 1, 0, 0], 2) => "diagonally".into(),
        ([1, 0, 0, 0], 3) => format!("{THROUGH}6 faces"),
        ([1, 1, 0, 0], 3) => format!("{THROUGH}12 edges"),
        ([1, 1, 1, 0], 3) => format!("{THROUGH}8 corners"),
        ([1, 0, ..], _) => "along one axis".into(),
        ([1, ..], _) => {
            format!("along {} axes at once", ["two", "three", "four"][usize::from(steps[2] + steps[3])])
        }
        _ => format!("({})", steps[..axes].iter().map(u8::to_string).collect::<Vec<_>>().join(", ")),
    }
}

/// One step as its owner sees it.
fn heading(vector: Vector) -> String {
    const WORDS: [(usize, [&str; 2]); 4] =
        [(1, ["back", "forward"]), (2, ["down", "up"]), (0, ["left", "right"]), (3, ["in", "out"])];
    let parts = WORDS.iter().filter(|&&(axis, _)| vector[axis] != 0).map(|&(axis, words)| {
        let word = words[usize::from(vector[axis] > 0)];
        if vector[axis].abs() > 1 { format!("{} {word}", vector[axis].abs()) } else { word.into() }
    });
    parts.collect::<Vec<_>>().join(" and ")
}
