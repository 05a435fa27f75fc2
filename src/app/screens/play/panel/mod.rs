//! The panel beside the board, with the players, the move list and the tools.
//!
//! The panel has two forms. Normally it is a compact card that floats over the scene. Its "More" button
//! expands it to a full panel, docked at the right edge of the window.
//!
//! | module | job |
//! | --- | --- |
//! | `arrangement` | the panel's systems and state; puts the parts below together in either form |
//! | `params` | the resources that the parts read and change |
//! | `header` | the top of the panel: the variant's name, the players and the status |
//! | `player_card` | one player's name, clock and captures |
//! | `status` | says whose turn it is, and who is in check |
//! | `opponent_row` | the connection, offers and letters of an opponent who is elsewhere |
//! | `moves` | draws the move list |
//! | `navigation` | the buttons that step through the moves |
//! | `move_box` | the field for typing a move |
//! | `drawers` | the tabs that open the four tools: `notes`, `aids`, `analysis` and `solver` |
//! | `game_buttons` | new game, take back, draw and resign |

mod aids;
mod analysis;
mod arrangement;
mod drawers;
mod game_buttons;
mod header;
mod move_box;
mod moves;
mod navigation;
mod notes;
mod opponent_row;
mod params;
mod player_card;
mod solver;
mod status;

pub(super) use arrangement::{PanelState, open_requested_tools, show_panel};
