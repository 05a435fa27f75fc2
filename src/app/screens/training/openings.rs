//! The Openings tab: a walk through a tree of first moves. Any legal move may be played, in the tree or not.

use super::command::TrainingCommand;
use crate::app::board::{BoardState, SandboxGame};
use crate::app::settings::Settings;
use crate::diagram::Mark;
use crate::models::Rgb;
use crate::notation::NotationStyle;
use crate::rules::{Brush, Game, NodeId};
use crate::training::{BookMove, OPENING_TREES};

/// The weight, from 0 to 1, of the arrow for the tree's best move.
const BEST_ARROW_WEIGHT: f32 = 1.0;

/// The weight of the arrows for the tree's other moves.
const OTHER_ARROW_WEIGHT: f32 = 0.2;

/// Where the player is in one of the opening trees.
#[derive(Default)]
pub(super) struct OpeningStudy {
    /// The index of the chosen tree in [`OPENING_TREES`].
    pub tree_index: usize,
    /// `None` until the tab is first shown.
    sandbox: Option<SandboxGame>,
    /// The tree's moves in the position on the board, the best first.
    pub book_moves: Vec<BookMove>,
    /// The move that has led to the position on the board, if the tree has that move.
    pub last_book_move: Option<BookMove>,
}

impl OpeningStudy {
    /// Returns the game on the board, or `None` if the tab has not been shown yet.
    pub(super) fn game(&self) -> Option<&Game> {
        self.sandbox.as_ref().map(|sandbox| &sandbox.game)
    }

    /// Chooses a tree, plays a move or takes one back.
    pub(super) fn apply(&mut self, command: TrainingCommand) {
        let Some(sandbox) = &mut self.sandbox else { return };
        match command {
            TrainingCommand::Choose(index) => {
                self.tree_index = index;
                *sandbox = SandboxGame::new(OPENING_TREES[index].new_game());
            }
            TrainingCommand::Input(input) => {
                if let Some(mv) = sandbox.handle(input) {
                    sandbox.play(mv);
                }
            }
            TrainingCommand::Play(mv) => {
                sandbox.play(mv);
            }
            TrainingCommand::Next => {
                if let Some(best) = self.book_moves.first() {
                    sandbox.play(best.mv);
                }
            }
            TrainingCommand::Back => sandbox.go_to(node_before_cursor(&sandbox.game)),
            _ => {}
        }
        self.look_up_position();
    }

    /// Sets up the first tree when the tab is first shown. Returns whether the board has changed.
    pub(super) fn update(&mut self) -> bool {
        if self.sandbox.is_some() {
            return false;
        }
        self.sandbox = Some(SandboxGame::new(OPENING_TREES[self.tree_index].new_game()));
        self.look_up_position();
        true
    }

    /// Describes the board for the view. Unless a piece is selected, each of the tree's moves has an arrow.
    pub(super) fn describe(&self, settings: &Settings) -> Option<BoardState> {
        let sandbox = self.sandbox.as_ref()?;
        let mut board = sandbox.describe(opening_style(settings), settings.mark_colours());
        board.has_caption = true;

        if board.selected.is_none() {
            let blue = Rgb::brush(Brush::Blue);
            for (index, book_move) in self.book_moves.iter().enumerate() {
                let weight = if index == 0 { BEST_ARROW_WEIGHT } else { OTHER_ARROW_WEIGHT };
                board.marks.push(Mark::for_move(sandbox.position(), book_move.mv, blue, weight));
            }
        }
        Some(board)
    }

    /// Finds what the tree has for the position on the board, and for the move that has led there.
    fn look_up_position(&mut self) {
        let Some(sandbox) = &self.sandbox else { return };
        self.book_moves = OPENING_TREES[self.tree_index].book_moves(&sandbox.game);
        self.last_book_move = self.find_last_move(&sandbox.game);
    }

    /// Returns the tree's entry for the move that has led to the cursor of `game`, if it has one.
    fn find_last_move(&self, game: &Game) -> Option<BookMove> {
        let (last_move, _) = game.moves_latest_first().next()?;
        let mut game_before = game.clone();
        game_before.go_to(node_before_cursor(game));

        let moves_before = OPENING_TREES[self.tree_index].book_moves(&game_before);
        moves_before.into_iter().find(|book_move| book_move.mv == last_move)
    }
}

/// Returns the style for moves and cells in this tab. The trees' notes quote Maack, the game's inventor, so
/// the levels keep the names that he gave them.
pub(super) fn opening_style(settings: &Settings) -> NotationStyle {
    NotationStyle { latin_levels: false, ..settings.notation }
}

/// Returns the parent of the node at the cursor, or the root if the cursor is there.
fn node_before_cursor(game: &Game) -> NodeId {
    game.parent(game.current()).unwrap_or(Game::ROOT)
}
