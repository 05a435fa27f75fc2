//! Puzzles: positions from games, each with one move that wins.
//!
//! A puzzle is stored as one line of JSON, both in `assets/puzzles.jsonl` and in a player's progress. So its
//! position, moves and score are text, which [`Puzzle::open`] reads.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::aids::position_after;
use crate::coach::{Motif, Reason, ReviewedMove};
use crate::engine::{Judgement, Line, SkillLevel};
use crate::notation::{machine_text, read_move, read_position, write_position};
use crate::rules::{Choices, Game, Move, Position, Variant, built_in_variant};
use crate::storage::load_variant_by_name;

/// A puzzle as it is stored. Its moves are in machine notation, with spaces between them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Puzzle {
    /// The id of the variant.
    pub variant: String,
    /// The variant's options that differ from its defaults.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Choices,
    pub theme: PuzzleTheme,
    /// An estimate of the difficulty, on the scale of [`SkillLevel::rating`].
    pub grade: u16,
    /// The position before the move `last`.
    pub position: String,
    /// The opponent's move that leads to the puzzle. It is empty if there is none, as at the start of a game.
    pub last: String,
    /// The moves that the solver has to find, with the opponent's between them.
    pub solution: String,
    /// How the engine expects play to go on after the solution.
    pub then: String,
    /// The engine's score of the solution, from the solver's view.
    pub score: String,
}

/// What a puzzle is about. Most themes are the [`Motif`] of its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PuzzleTheme {
    Mate,
    Hanging,
    Exchange,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    Promotion,
    /// A position in which the player went wrong in a game of their own. Any good move solves it.
    OwnMistake,
}

/// Returns the puzzles that come with the program. The computer has made them all.
pub(crate) fn built_in_puzzles() -> &'static [Puzzle] {
    static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let lines = include_str!("../../assets/puzzles.jsonl").lines();
        lines.map(|line| serde_json::from_str(line).expect("a test reads every puzzle")).collect()
    });
    &PUZZLES
}

/// A puzzle whose texts have been read, so that it can be played.
pub(crate) struct OpenPuzzle {
    /// A game in which the solver is to move.
    pub game: Game,
    /// The whole line from there: the solution, and then the play that is expected after it.
    pub line: Line,
    /// The number of plies at the start of `line` that are the solution.
    pub solution_plies: usize,
}

impl Puzzle {
    /// Makes a puzzle of the position at the game's cursor. The first `solution_plies` moves of `line` are
    /// its solution.
    pub(super) fn new(
        game: &Game,
        line: &Line,
        solution_plies: usize,
        theme: PuzzleTheme,
        grade: u16,
    ) -> Puzzle {
        let variant = game.variant();
        let lead_in = LeadIn::at_cursor(game);
        let (solution, continuation) = line.moves.split_at(solution_plies);

        Puzzle {
            variant: variant.id().into(),
            options: changed_options(variant),
            theme,
            grade,
            position: write_position(&lead_in.position),
            last: write_moves(variant, lead_in.last_move.as_slice()),
            solution: write_moves(variant, solution),
            then: write_moves(variant, continuation),
            score: line.score.to_string(),
        }
    }

    /// Makes a puzzle of the position before a move of the player's own, if that move is a mistake or a
    /// blunder and has a simple reason. This may move the game's cursor.
    pub(crate) fn from_mistake(game: &mut Game, reviewed: &ReviewedMove) -> Option<Puzzle> {
        let review = &reviewed.review;
        if review.judgement()? < Judgement::Mistake {
            return None;
        }

        let before_mistake = game.parent(reviewed.node)?;
        game.go_to(before_mistake);
        if matches!(review.reason(game.position()), Reason::NoSimpleTactic) {
            return None;
        }

        let solution_plies = 1;
        // Such a puzzle is not graded, so it gets the lowest rating as a placeholder.
        let grade = SkillLevel::BEGINNER.rating();
        Some(Puzzle::new(game, &review.best, solution_plies, PuzzleTheme::OwnMistake, grade))
    }

    /// Returns the number by which saved progress refers to this puzzle, so its formula must never change.
    pub(crate) fn id(&self) -> u32 {
        let identity = format!("{} {} {}", self.variant, self.position, self.last);
        crc32fast::hash(identity.as_bytes())
    }

    /// Reads the puzzle's texts. Returns `None` if its variant is gone, or they do not fit it any more.
    pub(crate) fn open(&self) -> Option<OpenPuzzle> {
        let variant = self.load_variant()?;
        let start = read_position(&variant, &self.position).ok()?;
        let mut game = Game::new(start);
        if !self.last.is_empty() {
            read_and_play(&mut game, &self.last)?;
        }

        // The line is played on a copy, so that the game does not give the solution away.
        let mut scratch_game = game.clone();
        let mut moves = Vec::new();
        for text in self.solution.split(' ') {
            moves.push(read_and_play(&mut scratch_game, text)?);
        }
        let solution_plies = moves.len();
        for text in self.then.split_whitespace() {
            moves.push(read_and_play(&mut scratch_game, text)?);
        }

        let score = self.score.parse().ok()?;
        let line = Line { score, moves };
        Some(OpenPuzzle { game, line, solution_plies })
    }

    /// Returns the puzzle's variant with its options, or `None` if that cannot be built.
    fn load_variant(&self) -> Option<Arc<Variant>> {
        // A built-in variant with its default options is already compiled.
        if let Some(built_in) = built_in_variant(&self.variant)
            && self.options.is_empty()
        {
            return Some(built_in.clone());
        }
        let definition = load_variant_by_name(&self.variant).ok()?;
        definition.build(&self.options).ok()
    }
}

/// How a puzzle is introduced: a position, and the opponent's move that turns it into the puzzle.
struct LeadIn {
    position: Position,
    /// The opponent's move, or `None` if `position` is the puzzle itself.
    last_move: Option<Move>,
}

impl LeadIn {
    /// Returns the lead-in to the position at the game's cursor.
    fn at_cursor(game: &Game) -> LeadIn {
        // The last move is of no use if something, such as a resignation, has changed the position since.
        if let Some((last_move, before)) = game.moves_latest_first().next()
            && position_after(&before, last_move) == *game.position()
        {
            return LeadIn { position: before, last_move: Some(last_move) };
        }
        LeadIn { position: game.position().clone(), last_move: None }
    }
}

/// Returns the variant's options that differ from its defaults, each as its key and the key of the choice.
fn changed_options(variant: &Variant) -> Choices {
    let mut choices = Choices::new();
    for option in &variant.options {
        if option.chosen != option.default {
            let choice = &option.choices[option.chosen];
            choices.push((option.key.clone(), choice.key.clone()));
        }
    }
    choices
}

/// Writes moves in machine notation, with spaces between them.
fn write_moves(variant: &Variant, moves: &[Move]) -> String {
    let texts: Vec<String> = moves.iter().map(|&mv| machine_text(variant, mv)).collect();
    texts.join(" ")
}

/// Plays the move that `text` names at the game's cursor, and returns it. Returns `None` if it is not legal.
fn read_and_play(game: &mut Game, text: &str) -> Option<Move> {
    let mv = read_move(game.position(), text).ok()?;
    game.try_play(mv)?;
    Some(mv)
}

impl PuzzleTheme {
    /// Every theme, in the order in which they are listed for the player.
    pub(crate) const ALL: [PuzzleTheme; 9] = [
        PuzzleTheme::Mate,
        PuzzleTheme::Hanging,
        PuzzleTheme::Exchange,
        PuzzleTheme::Fork,
        PuzzleTheme::Pin,
        PuzzleTheme::Skewer,
        PuzzleTheme::DiscoveredAttack,
        PuzzleTheme::Promotion,
        PuzzleTheme::OwnMistake,
    ];

    /// Returns the theme of a puzzle whose solution has this motif.
    pub(crate) fn from_motif(motif: &Motif) -> PuzzleTheme {
        match motif {
            Motif::Mate(_) => PuzzleTheme::Mate,
            Motif::Hanging => PuzzleTheme::Hanging,
            Motif::Exchange => PuzzleTheme::Exchange,
            Motif::Fork(_) => PuzzleTheme::Fork,
            Motif::Pin { .. } | Motif::PinnedDefender { .. } => PuzzleTheme::Pin,
            Motif::Skewer { .. } => PuzzleTheme::Skewer,
            Motif::DiscoveredAttack { .. } => PuzzleTheme::DiscoveredAttack,
            Motif::Promotion(_) => PuzzleTheme::Promotion,
        }
    }

    /// Returns the name that the player sees.
    pub(crate) fn name(self) -> &'static str {
        match self {
            PuzzleTheme::Mate => "Mate",
            PuzzleTheme::Hanging => "Hanging piece",
            PuzzleTheme::Exchange => "Exchange",
            PuzzleTheme::Fork => "Fork",
            PuzzleTheme::Pin => "Pin",
            PuzzleTheme::Skewer => "Skewer",
            PuzzleTheme::DiscoveredAttack => "Discovered attack",
            PuzzleTheme::Promotion => "Promotion",
            PuzzleTheme::OwnMistake => "My mistakes",
        }
    }
}
