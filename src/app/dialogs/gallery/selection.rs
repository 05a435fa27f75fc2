//! What the player has chosen in the gallery so far: a variant with its options, the players and the clocks.

use std::sync::Arc;

use super::seating::Seating;
use crate::app::dialog::Opponent;
use crate::app::game::CurrentGame;
use crate::app::settings::Settings;
use crate::notation::tag;
use crate::online::{LinkError, ServerLink};
use crate::rules::{Choices, Game, Position, Variant};
use crate::session::{GameSetup, random_id};

/// The state of the gallery, which lasts for as long as it is open.
pub(crate) struct Selection {
    /// The selected variant, built with the options that the player has chosen.
    pub variant: Arc<Variant>,
    /// Why the options that the player last tried could not be applied to `variant`.
    pub options_error: Option<String>,
    /// The players and the clocks for the new game.
    pub(super) seating: Seating,
    /// Whether the players of a game by link may use hints and analysis.
    pub allows_help: bool,
    /// The link of the server for a game by link, as typed. If it is empty, the window hosts the game.
    pub server_link: String,
    /// The words that the cards are searched for.
    pub search: String,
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
    pub(super) fn from_current_game(
        current: &CurrentGame,
        settings: &Settings,
        server_link: String,
    ) -> Selection {
        Selection {
            variant: current.game().variant().clone(),
            options_error: None,
            seating: Seating::of_current_game(current, &settings.player_name),
            original_setup: current.session.setup(),
            allows_help: false,
            server_link,
            search: String::new(),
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
        self.seating.follow_variant(&self.variant, &variant);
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

    /// Gives the other sides to this kind of opponent. In a game by link the player gets their usual name.
    pub(super) fn set_opponent(&mut self, opponent: Opponent, settings: &Settings) {
        self.seating.set_opponent(opponent, &self.variant);

        let own_side = self.seating.own_side(&self.variant);
        let own_name = &mut self.seating.setup.seats[own_side.index()].name;
        if opponent == Opponent::ByLink && own_name.is_empty() {
            own_name.clone_from(&settings.player_name);
        }
    }

    /// Returns the server that the player has named for a game by link, or `None` if they have named none.
    pub(super) fn server(&self) -> Result<Option<ServerLink>, LinkError> {
        let is_wanted =
            self.seating.opponent(&self.variant) == Opponent::ByLink && !self.server_link.trim().is_empty();
        is_wanted.then(|| self.server_link.parse()).transpose()
    }

    /// Returns a new game of the selected variant, with the players and the clocks in its tags.
    pub(super) fn new_game(&self) -> Game {
        let mut game = Game::new(Position::start(&self.variant));
        let mut setup = self.seating.setup.clone();
        let is_by_letter = self.seating.opponent(&self.variant) == Opponent::ByLetter;
        if is_by_letter {
            setup.time_control = None;
            game.set_tag(tag::LETTER_ID, &random_id());
        }
        setup.write_tags(&mut game);
        game
    }
}

/// Returns whether `variant` ships with the program, rather than coming from one of the player's files.
fn is_built_in(variant: &Variant) -> bool {
    variant.definition.user_texts().next().is_none()
}
