//! Tells the player what the others have done, with a notice or a chime.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::dialog::Dialog;
use crate::app::notices::Notices;
use crate::app::platform::{Sound, Speaker};
use crate::app::schedule::AppSet;
use crate::app::settings::Settings;
use crate::online::client::RemoteGame;
use crate::online::protocol::{OfferKind, Presence};
use crate::session::distinct_title;

/// Says that somebody elsewhere is now waiting for the player.
#[derive(Message)]
pub(super) struct Chime;

/// The ways of getting the player's attention.
#[derive(SystemParam)]
pub(super) struct Alerts<'w> {
    pub notices: ResMut<'w, Notices>,
    dialog: ResMut<'w, Dialog>,
    chimes: MessageWriter<'w, Chime>,
}

impl Alerts<'_> {
    /// Announces how a new copy of the game differs from the earlier one. `has_links` says whether this window
    /// has made the invitation.
    pub(super) fn announce_changes(
        &mut self,
        earlier: Option<&RemoteGame>,
        new: &RemoteGame,
        has_links: bool,
    ) {
        let awaits_guest =
            |copy: &RemoteGame| !copy.is_over() && copy.status.presence.contains(&Presence::Invited);
        let Some(earlier) = earlier else {
            if has_links && awaits_guest(new) && !self.dialog.is_open() {
                *self.dialog = Dialog::Links;
            }
            return;
        };
        if awaits_guest(earlier) && !awaits_guest(new) && has_links && matches!(*self.dialog, Dialog::Links) {
            *self.dialog = Dialog::None;
        }

        let has_guest_come = self.announce_arrivals(earlier, new);
        self.announce_answer(earlier, new);
        if new.status.is_aborted && !earlier.status.is_aborted {
            self.notices.announce("The game has been called off before it began. It has no result.");
        }

        let has_turn_come = new.is_own_turn() && !earlier.is_own_turn();
        let has_offer_come = new.offer_to_answer().is_some() && earlier.offer_to_answer().is_none();
        if has_guest_come || has_turn_come || has_offer_come {
            self.chimes.write(Chime);
        }
    }

    /// Names the players who have used their links for the first time. Returns whether there is one.
    fn announce_arrivals(&mut self, earlier: &RemoteGame, new: &RemoteGame) -> bool {
        let mut has_guest_come = false;
        for &side in new.game.variant().players() {
            let was_invited = earlier.status.presence_of(side) == Presence::Invited;
            if was_invited && new.status.presence_of(side) != Presence::Invited {
                self.notices.tell(format!("{} has joined.", distinct_title(&new.game, side)));
                has_guest_come = true;
            }
        }
        has_guest_come
    }

    /// Says what has become of an offer that no longer stands, where the board does not show it.
    fn announce_answer(&mut self, earlier: &RemoteGame, new: &RemoteGame) {
        let (Some(offer), None) = (&earlier.status.offer, &new.status.offer) else {
            return;
        };
        let has_shorter_line = new.game.main_line().count() < earlier.game.main_line().count();
        if has_shorter_line {
            self.notices.tell("The move is taken back.");
        } else if new.sides.contains(&offer.by) && (!new.is_over() || offer.kind == OfferKind::Rematch) {
            self.notices.announce(match offer.kind {
                OfferKind::Draw => "No draw: the game goes on.",
                OfferKind::TakeBack => "The move stands.",
                OfferKind::Rematch => "There is no rematch for now.",
            });
        }
    }
}

/// Registers the system that plays the chime. An app without a window does without it.
pub(crate) fn sound_plugin(app: &mut App) {
    app.add_systems(Update, play_chime.in_set(AppSet::Draw));
}

fn play_chime(mut chimes: MessageReader<Chime>, settings: Res<Settings>, speaker: Local<Speaker>) {
    if chimes.read().count() > 0 && settings.sound {
        speaker.play(Sound::Turn);
    }
}
