//! Making another game the current one. Many kinds of request end in one of these steps.

use super::params::FileParams;
use crate::app::board::CameraCommand;
use crate::app::dialog::Dialog;
use crate::app::game::CurrentGame;
use crate::app::schedule::Screen;
use crate::library::{Autosave, Lock};
use crate::rules::{Game, Player};

impl FileParams<'_> {
    /// Puts the current game away in the library, and makes `game` the current one. The screen is unchanged.
    ///
    /// `lock` holds the new game's file, if that game comes from the library.
    pub(super) fn replace_current_game(&mut self, game: CurrentGame, lock: Option<Lock>) {
        if let Some(storage) = &mut self.storage {
            storage.switch_game(&self.current, lock);
        }
        *self.current = game;

        // An offer to undo something in the old game would act on the new one.
        self.notices.withdraw_undo();
    }

    /// Goes to the Play screen, and closes any dialog.
    pub(super) fn show_current_game(&mut self) {
        // The dereference picks `NextState::set_if_neq` over the method of the same name on `ResMut`.
        (*self.next_screen).set_if_neq(Screen::Play);
        *self.dialog = Dialog::None;
    }

    /// Makes `game` the current one, and shows it. `lock` holds its file, if it comes from the library.
    pub(super) fn show_game(&mut self, game: CurrentGame, lock: Option<Lock>) {
        self.replace_current_game(game, lock);
        self.show_current_game();
    }

    /// Makes current and shows a game that has been begun elsewhere, and belongs to no file.
    pub(super) fn show_game_without_file(&mut self, game: Game) {
        let source = None;
        let game = CurrentGame::new(Autosave::new(game, source));
        self.show_game(game, None);
    }

    /// Begins a new game, and shows it. A player who is alone against the computer sees it from their side.
    pub(super) fn begin_game(&mut self, game: Game) {
        self.profile.remember_variant(game.variant().id());
        self.show_game(CurrentGame::begin(game), None);

        let humans: Vec<Player> = self.current.session.humans().collect();
        if let [only_human] = humans[..] {
            self.camera_commands.write(CameraCommand::TurnToPlayerIfNeeded(only_human));
        }
    }

    /// Begins a new game at the cursor of `game`, with the players and the time control of the current game.
    pub(super) fn begin_game_with_same_players(&mut self, mut game: Game) {
        game.tags.clear();
        game.end_main_line_at(game.current());
        self.current.session.setup().write_tags(&mut game);
        self.begin_game(game);
    }
}
