//! Seeded games of chess with everything that PGN can say. The generator knows each game's tree, and a
//! saved game is compared with the generator's own text, so no check relies on the reader alone.

use super::{read_game, variant};
use crate::fixtures::{SeededRng, position_after_move};
use crate::notation::read_move::Resolver;
use crate::notation::write_game;
use crate::notation::write_move::portable_text;
use crate::rules::{Action, Game, Move, NodeId, Notes, Player, Position};

/// The fragments of random comments. Most would mean something else outside a comment.
const WORDS: [&str; 16] = [
    "good",
    "Müller",
    "[#]",
    "\n[#]",
    "\n%",
    "x\n\ny",
    "(see",
    "1-0",
    "2. Nf3",
    "$3",
    ";",
    "{",
    "R&D",
    "\"",
    "[%clk 9:58]",
    "a\tb",
];

/// Commands that other programs put in comments, which must be kept as they are.
const COMMANDS: [&str; 4] = ["[%eval 0.17]", "[%emt 0:00:05]", "[%evp 0,3,19,-7]", "[%mdl 32]"];

/// The greatest depth to which random variations are nested.
const DEEPEST: usize = 3;

/// The annotations between two moves: glyphs such as `$3`, and a comment of commands and words.
#[derive(Debug, Default, PartialEq)]
struct Remarks {
    glyphs: Vec<u8>,
    commands: Vec<String>,
    words: String,
}

impl Remarks {
    /// Makes up some remarks, which are often empty.
    fn random(rng: &mut SeededRng) -> Remarks {
        let mut remarks = Remarks::default();
        while rng.below(4) == 0 {
            remarks.glyphs.push(rng.below(256) as u8);
        }
        while rng.below(5) == 0 {
            remarks.commands.push(rng.pick(&COMMANDS).into());
        }
        if rng.below(3) == 0 {
            let words: Vec<_> = (0..=rng.below(20)).map(|_| rng.pick(&WORDS)).collect();
            remarks.words = words.join(" ").trim().into();
        }
        remarks
    }

    /// Returns the remarks that a game has stored in `notes`.
    fn from_notes(notes: &Notes) -> Remarks {
        Remarks {
            glyphs: notes.glyphs.clone(),
            commands: notes.foreign_commands.clone(),
            words: notes.comment.clone(),
        }
    }

    /// Appends the remarks to `tokens` as PGN.
    fn write(&self, tokens: &mut Vec<String>) {
        tokens.extend(self.glyphs.iter().map(|glyph| format!("${glyph}")));
        let comment = format!("{} {}", self.commands.join(" "), self.words);
        if !comment.trim().is_empty() {
            tokens.push(format!("{{{}}}", comment.trim()));
        }
    }
}

/// One move of a generated game, with its annotations and its variations.
struct Ply {
    mv: Move,
    /// The move number as it is written: `3.` for White, and `3...` for Black.
    number: String,
    /// The move in standard algebraic notation, with its check mark.
    san: String,
    /// The remarks before the move. Only the first move of a variation has any.
    before: Remarks,
    after: Remarks,
    /// The lines that could be played in place of this move.
    variations: Vec<Vec<Ply>>,
}

/// Returns a random line that opens with `first`. None of its moves ends the game.
///
/// `depth` is 0 for the main line, 1 for its variations, and so on.
fn random_line(rng: &mut SeededRng, start: &Position, first: Move, depth: usize) -> Vec<Ply> {
    let mut line = vec![random_ply(rng, start, first)];
    let mut position = position_after_move(start, first);
    let length = if depth == 0 { 12 } else { rng.below(3) };
    for _ in 0..length {
        let mut moves = position.legal_moves();
        // Enough for the move itself and two variations.
        let has_choice = moves.len() > 2;
        let mv = take_random_move(rng, &mut moves);
        let mut ply = random_ply(rng, &position, mv);
        while has_choice && depth < DEEPEST && ply.variations.len() < 2 && rng.below(4) == 0 {
            let other = take_random_move(rng, &mut moves);
            if position_after_move(&position, other).outcome().is_none() {
                let mut variation = random_line(rng, &position, other, depth + 1);
                variation[0].before = Remarks::random(rng);
                ply.variations.push(variation);
            }
        }
        position = position_after_move(&position, mv);
        if position.outcome().is_some() {
            break;
        }
        line.push(ply);
    }
    line
}

/// Removes a random move from `moves`, and returns it.
fn take_random_move(rng: &mut SeededRng, moves: &mut Vec<Move>) -> Move {
    let index = rng.below(moves.len());
    moves.swap_remove(index)
}

/// Returns `mv` with random remarks after it, and without variations.
fn random_ply(rng: &mut SeededRng, position: &Position, mv: Move) -> Ply {
    let next = position_after_move(position, mv);
    let check = if next.in_check(next.turn()) { "+" } else { "" };
    let dots = if position.turn() == Player::White { "." } else { "..." };
    Ply {
        mv,
        number: format!("{}{dots}", position.round()),
        san: portable_text(&Resolver::new(position), mv) + check,
        before: Remarks::default(),
        after: Remarks::random(rng),
        variations: Vec::new(),
    }
}

/// Appends a line and its variations to `tokens` as PGN.
fn write_line(line: &[Ply], tokens: &mut Vec<String>) {
    for ply in line {
        ply.before.write(tokens);
        tokens.push(ply.number.clone());
        tokens.push(ply.san.clone());
        ply.after.write(tokens);
        for variation in &ply.variations {
            tokens.push("(".into());
            write_line(variation, tokens);
            tokens.push(")".into());
        }
    }
}

/// Asserts that the nodes of `game` from `first` on have the moves, remarks and variations of `line`.
fn assert_line(game: &Game, first: NodeId, line: &[Ply]) {
    let mut next = Some(first);
    for (index, ply) in line.iter().enumerate() {
        let node = next.expect("the line is cut short");
        assert!(matches!(game.action(node), Some(Action::Move(played)) if played.mv == ply.mv));
        let notes = game.notes(node);
        assert_eq!(Remarks::from_notes(notes), ply.after);
        assert_eq!(notes.preface.as_deref().map(Remarks::from_notes).unwrap_or_default(), ply.before);
        // The alternatives to a line's first move belong to the enclosing line.
        if index > 0 {
            let variations = game.variations(game.parent(node).unwrap());
            assert_eq!(variations.len(), ply.variations.len());
            for (&first, variation) in variations.iter().zip(&ply.variations) {
                assert_line(game, first, variation);
            }
        }
        next = game.next_in_line(node);
    }
    assert!(next.is_none_or(|node| !matches!(game.action(node), Some(Action::Move(_)))));
}

/// The tokens of a movetext as the PGN standard has them, without the move numbers, which are optional.
fn standard_tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let length = match text.chars().next() {
            None => return tokens,
            Some('{') => text.find('}').unwrap() + 1,
            Some('(' | ')') => 1,
            Some(_) => text.find([' ', '\n', ')']).unwrap_or(text.len()),
        };
        let (token, rest) = text.split_at(length);
        if !token.ends_with('.') {
            tokens.push(token);
        }
        text = rest;
    }
}

/// Asserts that lines are shorter than 80 characters, except those that hold only a comment or part of one.
fn assert_export_width(movetext: &str) {
    let mut is_in_comment = false;
    for line in movetext.lines() {
        let opens_in_comment = is_in_comment || line.trim_start_matches('(').starts_with('{');
        let is_one_comment = opens_in_comment && !line.trim_end_matches('}').contains('}');
        assert!(line.chars().count() < 80 || is_one_comment, "{line}");
        if let Some(brace) = line.rfind(['{', '}']) {
            is_in_comment = line[brace..].starts_with('{');
        }
    }
}

#[test]
fn a_game_that_is_read_and_saved_says_the_same_thing() {
    let start = Position::start(&variant("chess"));
    let mut rng = SeededRng::new(24);
    let game_count = 60;
    for _ in 0..game_count {
        let opening_remarks = Remarks::random(&mut rng);
        let first = rng.pick(&start.legal_moves());
        let main_line_depth = 0;
        let line = random_line(&mut rng, &start, first, main_line_depth);
        let result = rng.pick(&["*", "1-0", "0-1", "1/2-1/2"]);
        let mut tokens = Vec::new();
        opening_remarks.write(&mut tokens);
        write_line(&line, &mut tokens);
        tokens.push(result.into());

        let mut movetext = String::new();
        for token in tokens {
            let separator = rng.pick(&[" ", " ", "\n"]);
            movetext.push_str(&token);
            movetext.push_str(separator);
        }
        let tags = format!("[Event \"A \\\"b\\\" [c]\"]\n[Result \"{result}\"]\n[Own_Tag \"R&D\"]\n");

        let game = read_game(&format!("{tags}\n{movetext}"));
        assert_eq!(Remarks::from_notes(game.notes(Game::ROOT)), opening_remarks);
        assert_line(&game, game.next_in_line(Game::ROOT).unwrap(), &line);

        let written = write_game(&game);
        assert!(written.starts_with(&tags), "{written}");
        let (_, saved) = written.split_once("\n\n").unwrap();
        assert_eq!(standard_tokens(saved), standard_tokens(&movetext));
        assert_export_width(saved);
    }
}
