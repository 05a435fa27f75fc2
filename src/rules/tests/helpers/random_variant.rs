//! Writes random variant files: one of a list of boards, with random moves for the pieces of chess.
//!
//! A choice that is listed twice, or given two numbers, is drawn twice as often.

use crate::fixtures::SeededRng;

/// The fields that give a random file its board and its laws. Each board is large enough for the armies.
const BOARDS: [&str; 17] = [
    r#"parent: "tri-d""#,
    r#"parent: "tri-d", recruit: true, forced_capture: true"#,
    r#"parent: "tri-d", project: false"#,
    r#"parent: "raumschach", project: true, double_step: true, en_passant: true"#,
    r#"parent: "raumschach", missing: "Cb-d3 Ba3", forced_capture: true"#,
    r#"parent: "chess", missing: "d4 e5", extinction: "QN", recruit: true"#,
    r#"parent: "parton-cubic", extinction: "UP""#,
    r#"parent: "alice""#,
    r#"parent: "raumschach", recruit: true, transfer: {"Cb": "Cc", "Cc": "Cd", "Cd": "Cb"}"#,
    r#"parent: "chess""#,
    r#"parent: "cylinder""#,
    r#"parent: "cylinder", seams: {"ranks": [("left a", "right h 8-1")]}"#,
    r#"parent: "three-standard""#,
    r#"parent: "three-klein", ending: LastStanding"#,
    r#"parent: "raumschach""#,
    r#"parent: "raumschach", recruit: true, double_step: true, en_passant: true"#,
    r#"parent: "raumschach", size: (5, 7, 6)"#,
];

/// The sets of cells that a random move may jump to, start in or end in.
const REGIONS: [&str; 4] = ["1-3", "a-c", "2 4", "b-d3"];

/// The patterns that a random move may copy.
const PATTERNS: [&str; 3] = ["rook", "bishop", "knight"];

/// The fields that restrict a random move in other ways than by region.
const RESTRICTIONS: [&str; 7] =
    ["", "", "only: Move", "only: Capture", "when: Unmoved", "when: Moved", "in_level: true"];

/// How far a random step may go along one axis.
const STEP_LENGTHS: [i8; 7] = [0, 0, 1, 1, -1, 2, -2];

/// Returns the text of a random variant file. Many do not load, since nothing keeps their rules consistent.
pub(crate) fn random_variant_file(rng: &mut SeededRng) -> String {
    let mut pieces = String::new();
    for letter in ["K", "Q", "R", "B", "N", "P"] {
        let keeps_inherited_moves = rng.below(3) == 0;
        if keeps_inherited_moves {
            continue;
        }
        let moves = random_move_list(rng);
        let traits = random_traits(rng, letter);
        pieces += &format!("{letter:?}: ({traits} moves: [{moves}]), ");
    }

    let board = rng.pick(&BOARDS);
    format!("({board}, pieces: {{{pieces}}})")
}

/// Returns a field that lets the piece with this letter step twice, promote or freeze, or else an empty text.
fn random_traits(rng: &mut SeededRng, letter: &str) -> &'static str {
    match letter {
        "N" => rng.pick(&["", "double_step: true,", r#"promote_to: "R", promote_on: "4","#]),
        "K" | "B" => rng.pick(&["", "", "freezes: [(0, 1), (1, 1), (-1, 0), (0, 0, 1)],"]),
        _ => "",
    }
}

/// Returns one to three random moves, separated by commas.
fn random_move_list(rng: &mut SeededRng) -> String {
    let move_count = 1 + rng.below(3);
    let moves: Vec<_> = (0..move_count).map(|_| random_move(rng)).collect();
    moves.join(", ")
}

/// Returns one move, such as `(ride: (1, 0, 2), from: "a-c", only: Move)`.
fn random_move(rng: &mut SeededRng) -> String {
    let movement = random_movement(rng);
    let restriction = rng.pick(&RESTRICTIONS);
    let rare_field = match rng.below(12) {
        0..=1 => format!("from: {:?},", rng.pick(&REGIONS)),
        2..=3 => format!("to: {:?},", rng.pick(&REGIONS)),
        4 => "remote: true,".to_owned(),
        _ => String::new(),
    };
    format!("({movement}, {rare_field} {restriction})")
}

/// Returns the fields that say where a move goes, such as `leap: (1, 0, 2), blockable: true`.
fn random_movement(rng: &mut SeededRng) -> String {
    match rng.below(8) {
        0 => format!("leap: {}", random_step(rng)),
        1 => format!("leap: {}, blockable: true", random_step(rng)),
        2 => format!("ride: {}", random_step(rng)),
        3 => {
            let step = random_step(rng);
            let range = 2 + rng.below(3);
            format!("ride: {step}, range: {range}")
        }
        4 => {
            let first_step = random_step(rng);
            let second_step = random_step(rng);
            let range = 1 + rng.below(4);
            format!("steps: [{first_step}, {second_step}], range: {range}")
        }
        5 => {
            let step = random_step(rng);
            let via = random_step(rng);
            format!("steps: [{step}], via: [{via}]")
        }
        6 => format!("jump: {:?}", rng.pick(&REGIONS)),
        _ => format!("like: {:?}", rng.pick(&PATTERNS)),
    }
}

/// Returns a step along file, rank and level, such as `(1, -1, 0)`.
fn random_step(rng: &mut SeededRng) -> String {
    let files = rng.pick(&STEP_LENGTHS);
    let rank_distance = rng.pick(&STEP_LENGTHS).max(1);
    let rank_sign = rng.pick(&STEP_LENGTHS).signum();
    let ranks = rank_distance * rank_sign;
    let levels = rng.pick(&STEP_LENGTHS);
    format!("({files}, {ranks}, {levels})")
}
