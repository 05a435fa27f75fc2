//! Copying the shown position to the clipboard as FEN, the one-line notation that chess programs exchange.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::notation::write_fen;

/// Copies the shown position when the player asks for it, or says that FEN cannot describe it.
pub(super) fn copy_fen(
    mut controls: MessageReader<Control>,
    current: Res<CurrentGame>,
    mut clipboard: ResMut<EguiClipboard>,
    mut notices: ResMut<Notices>,
) {
    for control in controls.read() {
        if !matches!(control, Control::CopyFen) {
            continue;
        }
        match write_fen(current.position()) {
            Some(fen) => {
                clipboard.set_text(&fen);
                notices.tell("The position is on the clipboard as FEN.");
            }
            None => notices.tell("FEN has no form for this position."),
        }
    }
}
