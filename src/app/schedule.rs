//! The screens of the app, and the order in which a frame runs its systems.
//!
//! A frame first runs Bevy's `Update` in the order of [`AppSet`], and then the egui pass in the order of
//! [`PanelSet`]. A plugin puts its systems into these sets, and so need not name another plugin's systems.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

/// Registers the [`Screen`] state, and puts the system sets in order.
pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Screen>();

    let update_sets = (
        AppSet::ReadInput,
        AppSet::HandleFiles,
        AppSet::Interpret,
        AppSet::ApplyCommands,
        AppSet::DescribeBoard,
        AppSet::Arrange,
        AppSet::Draw,
    );
    app.configure_sets(Update, update_sets.chain());

    let panel_sets = (
        PanelSet::Begin,
        PanelSet::Prepare,
        PanelSet::TopBar,
        PanelSet::Side,
        PanelSet::Cover,
        PanelSet::BelowBoard,
        PanelSet::OverBoard,
        PanelSet::Prompts,
        PanelSet::Cards,
        PanelSet::Dialogs,
        PanelSet::End,
    );
    app.configure_sets(EguiPrimaryContextPass, panel_sets.chain());

    app.add_systems(Update, apply_screen_change.after(AppSet::ApplyCommands).before(AppSet::DescribeBoard));
}

/// What the window is being used for. Each screen but the editor keeps its state while another is shown.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    /// Playing or analysing the current game.
    #[default]
    Play,
    /// Setting up a position, or the armies of a new variant.
    Editor,
    /// Exploring how the pieces move.
    Explorer,
    /// Lessons and practice mates.
    Lessons,
    /// Exhibits, shown step by step.
    Museum,
    /// Puzzles, drills and other exercises.
    Training,
}

/// The stages of `Update`, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AppSet {
    /// Turns the player's input into messages.
    ReadInput,
    /// Opens dialogs, and serves the requests to open and save games.
    HandleFiles,
    /// Lets the visible screen decide what the input means.
    Interpret,
    /// Changes the game as the commands say.
    ApplyCommands,
    /// Lets the visible screen write what the board is to show into the `BoardState`.
    DescribeBoard,
    /// Lays the cells out in space, and places the camera.
    Arrange,
    /// Brings the entities of the 3D scene up to date.
    Draw,
}

/// The stages of the egui pass, in the order in which they run. The pass comes after `Update`.
///
/// Each panel takes its space from what the earlier ones leave, and the board gets the rest.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PanelSet {
    /// Marks the whole window as free.
    Begin,
    /// Does what must come before any panel, such as applying the theme and reading the keys.
    Prepare,
    /// Shows the bar with the menus and the screens' tabs.
    TopBar,
    /// Shows the panel of the visible screen.
    Side,
    /// Shows whatever takes the board's place, such as an illustration.
    Cover,
    /// Shows the board's own panels: the view bar and the flat diagram.
    BelowBoard,
    /// Paints on top of the 3D scene, such as the coordinates.
    OverBoard,
    /// Shows the board's short texts, such as the description of the cell under the pointer.
    Prompts,
    /// Shows the cards that float over the scene, such as advice and notices.
    Cards,
    /// Shows the open dialog.
    Dialogs,
    /// Hands the space that is still free to the board.
    End,
}

/// Registers the message type `M`, and clears its messages at the end of every `Update`.
///
/// Bevy would keep them for another frame. A screen's systems run only while it is visible, and must not
/// then find input that was meant for the screen before.
pub(crate) fn clear_after_update<M: Message>(app: &mut App) {
    app.add_message::<M>();
    app.add_systems(Update, clear_messages::<M>.after(AppSet::Draw));
}

/// Makes every schedule of a frame run on the main thread.
///
/// The systems are so small that handing them to other threads costs more than running them.
pub(crate) fn run_on_one_thread(app: &mut App) {
    // Interning gives the labels one type, so that they fit in an array.
    let labels = [
        First.intern(),
        PreUpdate.intern(),
        StateTransition.intern(),
        Update.intern(),
        PostUpdate.intern(),
        Last.intern(),
        EguiPrimaryContextPass.intern(),
    ];
    for label in labels {
        app.edit_schedule(label, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
}

/// Carries out a pending change of screen in the middle of `Update`.
///
/// Bevy would wait for the next frame, and this frame would show a new game on the old screen.
///
/// Systems before and after this one must not share an `in_state` condition: Bevy evaluates a shared
/// condition only once a frame, so the later systems would get the answer for the old screen.
fn apply_screen_change(world: &mut World) {
    let next_screen = world.resource::<NextState<Screen>>();
    if !matches!(next_screen, NextState::Unchanged) {
        world.run_schedule(StateTransition);
    }
}

/// Drops all messages of type `M`, whether or not they have been read.
fn clear_messages<M: Message>(mut messages: ResMut<Messages<M>>) {
    messages.clear();
}
