//! Starts the game that the player has set up in the gallery.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res, ResMut};

use super::selection::Selection;
use crate::app::board::CameraCommand;
use crate::app::dialog::Opponent;
use crate::app::online::Online;
use crate::app::persistence::Storage;
use crate::app::requests::{FileRequest, InviteRequest, LinkRequest};
use crate::app::settings::Settings;
use crate::online::client::{InvitationOptions, SeatFolder};
use crate::online::{ServerLink, clean_name};

/// Where the requests to start a game go, and where the link of the last server is kept.
#[derive(SystemParam)]
pub(crate) struct GameStarter<'w> {
    storage: Option<Res<'w, Storage>>,
    pub(super) online: Res<'w, Online>,
    file_requests: MessageWriter<'w, FileRequest>,
    link_requests: MessageWriter<'w, LinkRequest>,
    camera: MessageWriter<'w, CameraCommand>,
}

impl GameStarter<'_> {
    /// Returns the link of the server that the player last started a game on. It is empty if there is none.
    pub(super) fn last_server_link(&self) -> String {
        let seats = self.storage.as_ref().map(|storage| SeatFolder::new(&storage.folders.seats));
        seats.map(|seats| seats.server_link()).unwrap_or_default()
    }

    /// Asks for the game to be started. Returns whether the gallery is to close. After an invitation it stays open
    /// until the game does, so that nothing has to be chosen again if the server refuses.
    pub(super) fn start(&mut self, selection: &mut Selection, settings: &mut ResMut<Settings>) -> bool {
        let Ok(server) = selection.server() else {
            return false;
        };
        if self.online.is_beginning() {
            return false;
        }
        selection.seating.draw_lots(&selection.variant);

        let opponent = selection.seating.opponent(&selection.variant);
        if opponent == Opponent::ByLink {
            self.invite(selection, server, settings);
            return false;
        }

        self.file_requests.write(FileRequest::Start(Box::new(selection.new_game())));
        if opponent == Opponent::ByLetter {
            self.camera
                .write(CameraCommand::TurnToPlayerIfNeeded(selection.seating.own_side(&selection.variant)));
        }
        true
    }

    /// Asks for an invitation, and remembers the player's name for the next one.
    fn invite(&mut self, selection: &Selection, server: Option<ServerLink>, settings: &mut ResMut<Settings>) {
        let shared_sides = selection.seating.sides_at_this_desk(&selection.variant);
        if let [own_side] = shared_sides[..] {
            settings.player_name = clean_name(&selection.seating.setup.seats[own_side.index()].name);
        }

        let options = InvitationOptions { shared_sides, allows_help: selection.allows_help };
        let request = InviteRequest { game: selection.new_game(), options, server };
        self.link_requests.write(LinkRequest::Invite(Box::new(request)));
    }
}
