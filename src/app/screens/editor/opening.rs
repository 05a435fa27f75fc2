//! The two ways in which the position editor opens: on the current position, or on the starting
//! position of a variant that the player wants to copy.

use bevy::prelude::*;

use super::state::Editor;
use crate::app::game::CurrentGame;
use crate::app::requests::CopyVariant;
use crate::app::schedule::Screen;
use crate::rules::Position;

/// Fills the editor with the current position when its screen opens, unless
/// [`edit_copy_of_variant`] has just filled it.
pub(super) fn edit_current_position(
    mut commands: Commands,
    current: Res<CurrentGame>,
    editor: Option<ResMut<Editor>>,
) {
    if let Some(mut editor) = editor
        && editor.is_prepared_in_advance
    {
        editor.is_prepared_in_advance = false;
        return;
    }
    commands.insert_resource(Editor::new(current.position()));
}

/// Opens the editor on the starting position of a variant, so that the player can make a copy of
/// that variant with other armies. This runs on every screen.
pub(super) fn edit_copy_of_variant(
    mut copy_requests: MessageReader<CopyVariant>,
    screen: Res<State<Screen>>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    for CopyVariant(variant) in copy_requests.read() {
        let mut editor = Editor::new(&Position::start(variant));
        editor.new_variant_name = Some(format!("My {}", variant.about.name));
        editor.is_prepared_in_advance = *screen.get() != Screen::Editor;
        commands.insert_resource(editor);

        // Called by its path, because `ResMut` has a different method of the same name.
        NextState::set_if_neq(&mut next_screen, Screen::Editor);
    }
}
