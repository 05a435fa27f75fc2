//! The messages that the museum's widgets send. The widgets change no state themselves: the systems
//! that read these messages do that in the next frame.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::deleting::MoveExhibit;
use super::editing::EditExhibit;
use super::state::OpenExhibit;
use crate::app::controls::Control;
use crate::app::requests::FileRequest;

/// A writer for each kind of message that the museum's panels send.
#[derive(SystemParam)]
pub(super) struct PanelMessages<'w> {
    pub controls: MessageWriter<'w, Control>,
    pub open_requests: MessageWriter<'w, OpenExhibit>,
    pub edits: MessageWriter<'w, EditExhibit>,
    pub file_moves: MessageWriter<'w, MoveExhibit>,
    pub file_requests: MessageWriter<'w, FileRequest>,
}
