//! A practice mate. The learner attacks, and the exact solver defends.

use std::time::{Duration, Instant};

use crate::app::board::{BoardInput, BoardState, SandboxGame, king_net};
use crate::app::platform::{Job, Waker};
use crate::app::settings::Settings;
use crate::coach::in_words;
use crate::diagram::Mark;
use crate::engine::solver::{best_defence, keys};
use crate::notation::Style;
use crate::rules::{Game, Move, Outcome};
use crate::training::{Mate, mates};

const PAUSE: Duration = Duration::from_millis(500);

pub(crate) struct Practice {
    pub number: usize,
    pub standing: Standing,
    /// The attacker's moves still allowed.
    pub left: u32,
    /// 1 gives the idea in words, 2 shows the piece, and 3 the move.
    pub hints: u8,
    pub table: SandboxGame,
    keys: Vec<Move>,
    /// The defence, if it is the defender's turn, and the keys after it.
    search: Option<Job<(Option<Move>, Vec<Move>)>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Standing {
    Attacking,
    Defending,
    Solved,
    Failed(String),
}

impl Practice {
    pub(crate) fn new(number: usize, waker: &Waker) -> Practice {
        let (position, left) = (mates()[number].position(), mates()[number].moves);
        let table = SandboxGame::new(Game::new(position.clone()));
        let search = Some(Job::start(waker, move |_| (None, keys(&position, left))));
        Practice { number, standing: Standing::Attacking, left, hints: 0, table, keys: Vec::new(), search }
    }

    pub(crate) fn mate(&self) -> &'static Mate {
        &mates()[self.number]
    }

    pub(crate) fn handle(&mut self, input: BoardInput, waker: &Waker) {
        if self.standing != Standing::Attacking
            || !self.table.handle(input).is_some_and(|mv| self.table.play(mv))
        {
            return;
        }
        (self.left, self.hints, self.search) = (self.left - 1, self.hints.min(1), None);
        self.standing = match self.table.game.outcome() {
            Some(Outcome::Win { .. }) => Standing::Solved,
            Some(Outcome::Draw(_)) => {
                Standing::Failed("That is a draw: the king has no move, but is not in check.".into())
            }
            None => Standing::Defending,
        };
        let (mut game, left, asked) = (Game::new(self.table.position().clone()), self.left, Instant::now());
        self.search = (self.standing == Standing::Defending).then(|| {
            Job::start(waker, move |_| {
                let reply = best_defence(game.position(), left).filter(|&mv| game.try_play(mv).is_some());
                let keys = if left > 0 { keys(game.position(), left) } else { Vec::new() };
                std::thread::sleep(PAUSE.saturating_sub(asked.elapsed()));
                (reply, keys)
            })
        });
    }

    pub(crate) fn is_search_done(&self) -> bool {
        self.search.as_ref().is_some_and(Job::is_done)
    }

    pub(crate) fn collect_search(&mut self, style: Style) {
        let Some(((reply, keys), _)) = self.search.take().and_then(|search| search.poll()) else { return };
        self.keys = keys;
        let Some(reply) = reply else { return };
        let words = in_words(&mut Game::new(self.table.position().clone()), &[reply], style).concat();
        self.table.play(reply);
        self.standing = match (self.keys.is_empty(), self.left) {
            (false, _) => Standing::Attacking,
            (true, 0) => Standing::Failed(format!("That is not mate: Black plays {words}.")),
            (true, left) => Standing::Failed(format!("After {words} there is no mate in {left}.")),
        };
    }

    pub(crate) fn describe(&self, settings: &Settings) -> BoardState {
        let (mut state, position) =
            (self.table.describe(settings.notation, settings.signals()), self.table.position());
        let (key, colour) = (self.keys.first().copied(), settings.signals().other);
        match (&self.standing, self.hints) {
            (Standing::Attacking, 2) => {
                state.marks.extend(key.and_then(|mv| Some(Mark::Ring(mv.from().cell()?, colour))))
            }
            (Standing::Attacking, 3..) => {
                state.marks.extend(key.map(|mv| Mark::for_move(position, mv, colour, 1.0)))
            }
            (Standing::Attacking, _) => {}
            (Standing::Solved, _) => king_net(&mut state, position, position.turn(), settings),
            (Standing::Defending | Standing::Failed(_), _) => state.movable.clear(),
        }
        state
    }
}
