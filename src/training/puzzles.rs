//! Puzzles: a position from a game, with the one move that wins.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::coach::{Motif, Reason, ReviewedMove};
use crate::engine::{Judgement, Line, SkillLevel};
use crate::notation::{machine, read_move, read_position, write_position};
use crate::rules::{Choices, Game, Move, Variant, built_in_variant};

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
    /// A mistake of the player's own. Any good move solves it.
    OwnMistake,
}

impl PuzzleTheme {
    pub(crate) const ALL: [PuzzleTheme; 9] = {
        use PuzzleTheme::*;
        [Mate, Hanging, Exchange, Fork, Pin, Skewer, DiscoveredAttack, Promotion, OwnMistake]
    };

    pub(crate) fn of(motif: &Motif) -> PuzzleTheme {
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

    pub(crate) fn name(self) -> &'static str {
        [
            "Mate",
            "Hanging piece",
            "Exchange",
            "Fork",
            "Pin",
            "Skewer",
            "Discovered attack",
            "Promotion",
            "My mistakes",
        ][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Puzzle {
    pub variant: String,
    /// Those that differ from the defaults.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Choices,
    pub theme: PuzzleTheme,
    /// An estimate, on the scale of the levels' ratings.
    pub grade: u16,
    /// Before the last move.
    pub position: String,
    /// The opponent's move that leads to the puzzle; empty at the start of a game.
    pub last: String,
    /// The solver's moves, and between them the opponent's.
    pub solution: String,
    /// How the engine expects play to go on.
    pub then: String,
    pub score: String,
}

/// The computer-made ones, a line of JSON each.
pub(crate) fn built_in_puzzles() -> &'static [Puzzle] {
    static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let read = |line| serde_json::from_str(line).expect("a test reads every puzzle");
        include_str!("../../assets/puzzles.jsonl").lines().map(read).collect()
    });
    &PUZZLES
}

impl Puzzle {
    /// At the game's cursor.
    pub(super) fn new(game: &Game, (line, length): (&Line, usize), theme: PuzzleTheme, grade: u16) -> Puzzle {
        let variant = game.variant();
        let last = game
            .last_moves()
            .next()
            .filter(|(mv, before)| crate::aids::after(before, *mv) == *game.position());
        let written =
            |moves: &[Move]| moves.iter().map(|&mv| machine(variant, mv)).collect::<Vec<_>>().join(" ");
        let changed = variant.options.iter().filter(|option| option.chosen != option.default);
        Puzzle {
            variant: variant.id().into(),
            options: changed
                .map(|option| (option.key.clone(), option.choices[option.chosen].key.clone()))
                .collect(),
            theme,
            grade,
            position: write_position(last.as_ref().map_or(game.position(), |(_, before)| before)),
            last: last.map(|(mv, _)| machine(variant, mv)).unwrap_or_default(),
            solution: written(&line.moves[..length]),
            then: written(&line.moves[length..]),
            score: line.score.to_string(),
        }
    }

    /// Of a mistake or a blunder that has a simple reason. It has no grade.
    pub(crate) fn of_mistake(game: &mut Game, reviewed: &ReviewedMove) -> Option<Puzzle> {
        let review =
            Some(&reviewed.review).filter(|review| review.judgement() >= Some(Judgement::Mistake))?;
        game.go_to(game.parent(reviewed.node)?);
        let has_reason = !matches!(review.reason(game.position()), Reason::Line);
        has_reason.then(|| {
            Puzzle::new(game, (&review.best, 1), PuzzleTheme::OwnMistake, SkillLevel::BEGINNER.rating())
        })
    }

    /// Saved progress refers to this.
    pub(crate) fn id(&self) -> u32 {
        crc32fast::hash(format!("{} {} {}", self.variant, self.position, self.last).as_bytes())
    }

    fn load_variant(&self) -> Option<Arc<Variant>> {
        let built_in = built_in_variant(&self.variant).filter(|_| self.options.is_empty());
        built_in
            .cloned()
            .or_else(|| crate::storage::open_variant(&self.variant).ok()?.build(&self.options).ok())
    }

    /// The game with the solver to move, the whole line, and the length of the solution. Nothing if its variant has gone or changed.
    pub(crate) fn open(&self) -> Option<(Game, Line, usize)> {
        let mut game = Game::new(read_position(&self.load_variant()?, &self.position).ok()?);
        let play = |game: &mut Game, text| {
            read_move(game.position(), text).ok().filter(|&mv| game.try_play(mv).is_some())
        };
        if !self.last.is_empty() {
            play(&mut game, &self.last)?;
        }
        let mut line = game.clone();
        let texts = self.solution.split(' ').chain(self.then.split_whitespace());
        let moves = texts.map(|text| play(&mut line, text)).collect::<Option<_>>()?;
        Some((game, Line { score: self.score.parse().ok()?, moves }, self.solution.split(' ').count()))
    }
}
