//! What the player has chosen in the gallery so far: a variant with its options, the players and the clocks.

use std::sync::Arc;

use crate::app::game::CurrentGame;
use crate::rules::{Choices, Game, Position, Variant};
use crate::session::GameSetup;

/// The state of the gallery, which lasts for as long as it is open.
pub(crate) struct Selection {
    /// The selected variant, built with the options that the player has chosen.
    pub variant: Arc<Variant>,
    /// Why the options that the player last tried could not be applied to `variant`.
    pub options_error: Option<String>,
    /// The players and the clocks for the new game.
    pub setup: GameSetup,
    /// The players and the clocks of the current game, with which the gallery opened.
    pub original_setup: GameSetup,
    /// Whether the selected card has yet to be scrolled into view, and the start button to be given the
    /// keyboard focus.
    pub needs_focus: bool,
    /// Whether the arrow keys select cards. They do unless a widget other than the start button has the
    /// keyboard focus.
    pub accepts_arrow_keys: bool,
    /// The player's own variant that was last selected, as it was loaded from its file. It is kept to notice
    /// when the file is read again.
    last_loaded: Option<Arc<Variant>>,
}

impl Selection {
    /// Returns a selection with the variant, the players and the clocks of the current game.
    pub(super) fn from_current_game(current: &CurrentGame) -> Selection {
        let setup = current.session.setup();
        Selection {
            variant: current.game().variant().clone(),
            options_error: None,
            original_setup: setup.clone(),
            setup,
            needs_focus: true,
            accepts_arrow_keys: false,
            last_loaded: None,
        }
    }

    /// Returns whether `variant` is the selected one, whatever the options of either.
    pub(super) fn is_selected(&self, variant: &Variant) -> bool {
        // One of the player's own variants may have the same id as a built-in one.
        variant.id() == self.variant.id() && is_built_in(variant) == is_built_in(&self.variant)
    }

    /// Selects `variant`, with the options that it has.
    pub(super) fn select(&mut self, variant: Arc<Variant>) {
        self.variant = variant;
        self.options_error = None;
    }

    /// Rebuilds the selected variant with other options. If that fails, keeps the variant as it is
    /// and records why.
    pub(super) fn apply_options(&mut self, choices: &Choices) {
        match self.variant.definition.build(choices) {
            Ok(rebuilt) => self.select(rebuilt),
            Err(faults) => self.options_error = Some(faults.to_string()),
        }
    }

    /// Brings the selected variant up to date if it is among `own_variants` and its file has been read again.
    ///
    /// The chosen options are kept if the new version accepts them.
    pub(super) fn follow_file_changes(&mut self, own_variants: &[Arc<Variant>]) {
        let Some(loaded) = own_variants.iter().find(|variant| self.is_selected(variant)) else {
            return;
        };
        let is_up_to_date = self.last_loaded.as_ref().is_some_and(|last| Arc::ptr_eq(last, loaded));
        if is_up_to_date {
            return;
        }

        self.last_loaded = Some(loaded.clone());
        let with_chosen_options = loaded.definition.build(&self.variant.choices());
        self.variant = with_chosen_options.unwrap_or_else(|_| loaded.clone());
    }

    /// Returns a new game of the selected variant, with the players and the clocks in its tags.
    pub(super) fn new_game(&self) -> Game {
        let mut game = Game::new(Position::start(&self.variant));
        self.setup.write_tags(&mut game);
        game
    }
}

/// Returns whether `variant` ships with the program, rather than coming from one of the player's files.
fn is_built_in(variant: &Variant) -> bool {
    variant.definition.user_texts().next().is_none()
}
