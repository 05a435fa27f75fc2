//! The list of everything that a key, a menu item or a plain button can ask for.

use bevy::prelude::*;

use crate::app::schedule::Screen;
use crate::layout::Spread;
use crate::rules::Brush;

/// An action that the player asks for with a key, a menu item or a button.
///
/// Any system may read these messages, and ignores those that are not for it. The variants are grouped by the
/// plugin that reads them. An `i8` in a variant is a direction: 1, -1, or 0 for no movement along that axis.
///
/// A new control needs a variant here, an arm in the system that carries it out, and a row in `CONTROLS` if
/// it has a name or a key. The menus (in `shell`) and the help page (in `dialogs`) list theirs by hand.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    // ---- Read by `controls` ----
    /// Switches to this screen.
    Show(Screen),

    // ---- Read by `dialog`: each opens a dialog ----
    /// Opens the gallery of variants, from which a new game starts.
    NewGame,
    /// Opens the dialog that offers the ways to play a friend.
    PlayFriend,
    /// Opens the dialog with the links of the current game by link, and the player's name in it.
    Links,
    /// Opens the dialog for offering a draw.
    OfferDraw,
    /// Opens the dialog for resigning.
    Resign,
    /// Asks for a game file to open.
    Open,
    /// Asks for a file to save the current game in.
    SaveAs,
    /// Asks what to export from the visible screen.
    Export,
    /// Asks for a file to export the flat diagram to.
    ExportDiagram,
    /// Opens the dialog that adds what is shown to one of the player's own exhibits.
    AddToExhibit,
    /// Opens the dialog for the players and their clocks.
    Players,
    /// Opens the settings.
    Settings,
    /// Opens the help page on keys and mouse.
    Help,
    /// Opens the help page on the rules of the visible variant.
    Rules,

    // ---- Read by `board`: the camera and the layout ----
    /// Arranges the levels in this way, and resets the view. The spread is how far apart the levels lie.
    Spread(Spread),
    /// Slides the levels a step apart (1) or together (-1).
    Slide(i8),
    /// Switches a board that has a curved surface between that surface and its flat form.
    ToggleCurved,
    /// Looks at the board from the next player's side.
    NextSeat,
    /// Looks at the board from the side.
    FromSide,
    /// Looks at the board from above.
    FromTop,
    /// Puts the camera back at the player's seat, with no level focused or pulled out.
    ResetView,
    /// Turns the camera a step round the board. The directions are right and up.
    Orbit(i8, i8),
    /// Shifts the view a step. The directions are right and up.
    Pan(i8, i8),
    /// Zooms a step in (1) or out (-1).
    Zoom(i8),
    /// Focuses the level with this index, or ends the focus if that level has it.
    FocusLevel(usize),
    /// Pulls the level with this index out like a drawer, or pushes it back in.
    PullLevel(usize),
    /// Shows or hides the flat diagram.
    Diagram,

    // ---- Read by `board`: the cell cursor, with which the keyboard does the work of the mouse ----
    /// Moves the cell cursor a step. The directions are right, away and up, as the viewer sees the board.
    Cursor(i8, i8, i8),
    /// Clicks the cell under the cell cursor. If there is no cursor, lessons and training go on instead.
    Press,
    /// Begins or ends an arrow of this colour at the cell cursor.
    DrawArrow(Brush),

    // ---- Read by `persistence` ----
    /// Saves the current game in the file that it came from, or asks for a file if it has none.
    Save,
    /// Opens the library of stored games.
    Library,
    /// Starts the next game between the same players.
    Rematch,
    /// Copies the position to the clipboard as FEN.
    CopyFen,
    /// Closes the program, after asking if anything would be lost.
    Quit,

    // ---- Read by `online`, which puts these in the place of other controls during a game by link ----
    /// Offers a rematch to the other players, or accepts their offer.
    OfferRematch,
    /// Says why there is no hint and no analysis.
    ExplainNoHelp,

    // ---- Read by `computer`, and by the `screens` that show or give such help ----
    /// Switches the engine's running analysis on or off.
    Analyse,
    /// Gives a hint, or a more telling one if a hint is already shown.
    Hint,
    /// Shows or hides what the opponent threatens.
    Threat,

    // ---- Read by `screens`: stepping through a game, a presentation or the explorer's topic ----
    /// Goes to the first position or step.
    First,
    /// Goes back by one move or step.
    Back,
    /// Goes forward by one move or step.
    Forward,
    /// Goes to the last position or step.
    Last,
    /// Starts or pauses going forward automatically.
    Replay,
    /// Goes to the step with this index in the visible exhibit or lesson.
    Step(usize),

    // ---- Read by `screens`: the Play screen ----
    /// Shows the welcome of the first start again, or hides it.
    Welcome,
    /// Goes to the next (1) or the previous (-1) alternative to the move that is shown.
    SwitchVariation(i8),
    /// Takes back the last move, along with the computer's replies.
    TakeBack,
    /// Switches between playing moves in the game and trying them out as a variation.
    TryMoves,
    /// Continues the game from the position that is shown. The old main line stays as a variation.
    ContinueHere,
    /// Gives the keyboard to the box in which a move is typed.
    TypeMove,
    /// Pauses the game, or lets it go on.
    Pause,
    /// Starts the coach's review of the game.
    Review,
    /// Goes to the next (1) or the previous (-1) mistake that the review has found.
    GoToMistake(i8),

    // ---- Read by `screens`: the other screens ----
    /// Opens the lesson with this index among all lessons.
    Lesson(usize),
    /// Shows the current game as an exhibit in the museum.
    PresentGame,
    /// Removes the editor's selected piece, or else the piece that is pointed at.
    Remove,

    // ---- Read by `screens`: whichever is visible ----
    /// Undoes the last change. In a game with no change to undo, takes back the last move.
    Undo,
    /// Makes the last undone change again.
    Redo,

    // ---- Read by `shell` ----
    /// Copies a letter to the clipboard: the text that carries a move of a correspondence game.
    CopyLetter,
    /// Copies the whole game to the clipboard.
    CopyGame,
    /// Copies the position to the clipboard, in this program's own notation.
    CopyPosition,
    /// Opens the game, position or letter that is on the clipboard.
    Paste,
    /// Switches between a window and the full screen.
    FullScreen,

    // ---- Read by `board`, `computer`, `screens` and `shell` ----
    /// Backs out of whatever is under way, such as a selection, a hint or a look at an earlier position.
    Cancel,
}
