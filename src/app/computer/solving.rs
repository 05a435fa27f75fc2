//! Trying to find a move: in a puzzle, or in place of a mistake.

use std::time::Duration;

use crate::app::board::{BoardInput, BoardState, SandboxGame};
use crate::app::platform::{Job, Waker};
use crate::app::settings::Settings;
use crate::coach::{HINT_STEPS, MoveReview, Tactic, hint, numbered_line, review_move, under_attack};
use crate::diagram::Explanation;
use crate::engine::{Engine, Line, Score};
use crate::models::Rgb;
use crate::rules::{Brush, Game, NodeId, Outcome, Player, Position};
use crate::text::capitalised;

/// Between moves that are played for the player to follow.
pub(crate) const PAUSE: Duration = Duration::from_millis(900);

#[derive(Clone, Debug)]
pub(crate) enum SolvingState {
    Open,
    /// For the reply, or for the verdict on another move.
    Waiting,
    /// The move stays on the board until the next click.
    Wrong(Box<MoveReview>),
    Solved,
    /// By another move that is as good.
    SolvedOtherwise,
    /// The solution is being played, or has been.
    Shown,
}

pub(crate) struct Solving {
    pub table: SandboxGame,
    pub state: SolvingState,
    /// Whether it was solved at the first try and without being shown the piece, once that is known.
    pub result: Option<bool>,
    start: Position,
    line: Line,
    /// How many plies of the line are the solution, and how many have been played.
    length: usize,
    played: usize,
    /// The node after those, and its position.
    place: (NodeId, Position),
    takes_any_good_move: bool,
    hints: u8,
    /// Gives the review of another move, or nothing once it is time for the line's next.
    job: Option<Job<Option<MoveReview>>>,
}

impl Solving {
    /// `line` starts at the game's cursor, and has at least `length` moves.
    pub(crate) fn new(game: Game, line: Line, length: usize, takes_any_good_move: bool) -> Solving {
        let (start, node) = (game.position().clone(), game.current());
        let (table, state, place) = (SandboxGame::new(game), SolvingState::Open, (node, start.clone()));
        Solving {
            table,
            state,
            result: None,
            start,
            line,
            length,
            played: 0,
            place,
            takes_any_good_move,
            hints: 0,
            job: None,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.state, SolvingState::Solved | SolvingState::SolvedOtherwise | SolvingState::Shown)
    }

    pub(crate) fn player(&self) -> Player {
        self.start.turn()
    }

    /// The line from the position in hand.
    fn rest(&self) -> Line {
        let score = match self.line.score {
            Score::Mates(moves) => Score::Mates(moves.saturating_sub(self.played as u32 / 2)),
            score => score,
        };
        Line { score, moves: self.line.moves[self.played..].into() }
    }

    fn advance(&mut self) {
        self.table.play(self.line.moves[self.played]);
        (self.played, self.place, self.hints) =
            (self.played + 1, (self.table.game.current(), self.table.position().clone()), 0);
    }

    fn pause(&mut self, waker: &Waker) {
        self.job = Some(Job::start(waker, |_| {
            std::thread::sleep(PAUSE);
            None
        }));
    }

    fn end(&mut self, state: SolvingState) {
        self.result.get_or_insert(matches!(state, SolvingState::Solved | SolvingState::SolvedOtherwise));
        self.state = state;
    }

    pub(crate) fn try_again(&mut self) {
        if matches!(self.state, SolvingState::Wrong(_)) {
            self.table.go_to(self.place.0);
            self.state = SolvingState::Open;
        }
    }

    pub(crate) fn give_hint(&mut self) {
        self.try_again();
        if matches!(self.state, SolvingState::Open) {
            self.hints = HINT_STEPS.min(self.hints + 1);
            self.result = self.result.or((self.hints > 1).then_some(false));
        }
    }

    pub(crate) fn show_solution(&mut self, waker: &Waker) {
        if !self.is_over() {
            self.table.go_to(self.place.0);
            self.end(SolvingState::Shown);
            self.pause(waker);
        }
    }

    pub(crate) fn handle(&mut self, input: BoardInput, waker: &Waker) {
        if !matches!(self.state, SolvingState::Open) {
            return self.try_again();
        }
        let Some(mv) = self.table.handle(input) else { return };
        if mv == self.line.moves[self.played] {
            self.advance();
            if self.played >= self.length {
                return self.end(SolvingState::Solved);
            }
            self.pause(waker);
        } else {
            let game = self.table.game.clone();
            self.table.play(mv);
            if matches!(self.table.game.outcome(), Some(Outcome::Win { winner, .. }) if winner == self.start.turn())
            {
                return self.end(SolvingState::SolvedOtherwise);
            }
            self.job = Some(Job::start(waker, move |worker| {
                review_move(&mut Engine::new(), &game, mv, &worker.stop)
            }));
        }
        self.state = SolvingState::Waiting;
    }

    /// Says whether anything has changed.
    pub(crate) fn update(&mut self, waker: &Waker) -> bool {
        let Some((review, _)) = self.job.as_ref().and_then(Job::poll) else { return false };
        self.job = None;
        match (review, &self.state) {
            (Some(review), _) => {
                // Held against the known solution, which a short search may not find again.
                let review = MoveReview { best: self.rest(), ..review };
                let is_good = self.takes_any_good_move && review.judgement().is_none();
                self.end(if is_good {
                    SolvingState::SolvedOtherwise
                } else {
                    SolvingState::Wrong(Box::new(review))
                });
            }
            (None, SolvingState::Shown) => {
                self.advance();
                (self.played < self.length).then(|| self.pause(waker));
            }
            (None, _) => {
                self.table.go_to(self.place.0);
                self.advance();
                self.state = SolvingState::Open;
            }
        }
        true
    }

    /// What there is to say of the last try, the hint, or the solution.
    pub(crate) fn explanation(&self, settings: &Settings) -> Explanation {
        let (style, before, blue) = (settings.notation, &self.place.1, Rgb::brush(Brush::Blue));
        let says = |text: &str| Explanation { text: text.into(), marks: Vec::new() };
        match &self.state {
            SolvingState::Open if self.hints > 0 => {
                hint(before, &self.rest(), self.hints, style, blue).unwrap_or_default()
            }
            SolvingState::Open if self.played > 0 => says("Right so far. Go on."),
            SolvingState::Open | SolvingState::Waiting => Explanation::default(),
            SolvingState::Wrong(review) => match review.refutation(before) {
                Some(reason) => Explanation {
                    text: review.explain(&reason, before, style),
                    marks: review.marks(&reason, before, settings.signals()),
                },
                None if matches!(self.line.score, Score::Mates(_)) => says("That does not mate so soon."),
                None => {
                    let answer = numbered_line(
                        self.table.position(),
                        review.played.moves.get(1..2).unwrap_or_default(),
                        style,
                    );
                    let attack =
                        under_attack(self.table.position(), self.player(), style, settings.signals().danger);
                    let mut why =
                        attack.unwrap_or_else(|| says(&format!("The computer would answer {answer}.")));
                    why.text = format!(
                        "There is a stronger move. {}",
                        if answer.is_empty() { "" } else { &why.text }
                    );
                    why
                }
            },
            SolvingState::SolvedOtherwise => says(&format!(
                "That is as good as the computer's {}.",
                numbered_line(before, &self.rest().moves[..1], style)
            )),
            SolvingState::Solved | SolvingState::Shown => match Tactic::find(&self.start, &self.line) {
                Some(tactic) => Explanation {
                    text: capitalised(&tactic.describe(style)) + ".",
                    marks: if self.played <= 1 { tactic.marks(blue) } else { Vec::new() },
                },
                None => says(&format!(
                    "The computer expects {}.",
                    numbered_line(&self.start, &self.line.moves[..self.line.moves.len().min(5)], style)
                )),
            },
        }
    }

    pub(crate) fn describe(&self, settings: &Settings) -> BoardState {
        let mut state = self.table.describe(settings.notation, settings.signals());
        state.marks.extend(self.explanation(settings).marks);
        if !matches!(self.state, SolvingState::Open) {
            state.movable.clear();
        }
        state
    }
}
