//! One step of an exhibit or a lesson as it is written in its file. Cells, pieces and moves are text here.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{is_default, join_into_paragraphs};
use crate::explorer::{Invention, Topic};
use crate::illustrations::Illustration;

/// The text of the file of a player's variant, and then that of each ancestor that is not built in.
pub(crate) type VariantTexts = Arc<[String]>;

/// A step as it is written. Only the caption is required: a step goes on with the game and the view of
/// the step before, unless it says otherwise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScriptStep {
    /// The step's text. A placeholder such as `{cells}` stands for a number, and `{{` for a brace.
    pub caption: String,

    /// The id of the variant in which this step starts a new game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub variant: Option<String>,

    /// The number of the variant in the file's `carried_variants`, from 1. Reading the file replaces it
    /// with `variant_texts`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carried: Option<usize>,

    /// The variant itself, if the exhibit carries it. Writing the file replaces it with `carried`.
    #[serde(skip)]
    pub variant_texts: Option<VariantTexts>,

    /// The choices for the variant's options, such as `setup=a pawns=a`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: Option<String>,

    /// The id of a chess set to show in place of the variant's own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub set: Option<String>,

    /// Whether the variant's king is made an ordinary piece, so that a position needs no kings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub practice: bool,

    /// A position to start from, such as `White: K Aa1. Black: K Ee5.`
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: Option<String>,

    /// Lists of moves that are played before `moves`, and are not shown as this step's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier_moves: Vec<String>,

    /// The moves that lead to the position to show.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moves: Option<String>,

    /// Whether each of `moves` gets a step of its own. The caption then comes with the last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub every_move: bool,

    /// The view, chosen from a few named ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub camera: Option<ScriptCamera>,

    /// Any view, in place of `camera`, as the settings of a PGN `[%cam]` command: `spread=2 yaw=30`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub view: Option<String>,

    /// What the step points out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub show: Vec<Show>,

    /// A drawing to show in place of the board.
    #[serde(default, skip_serializing_if = "is_default")]
    pub illustration: Option<Illustration>,

    /// A topic of the explorer to show in place of the position.
    #[serde(default, skip_serializing_if = "is_default")]
    pub explore: Option<ScriptExplorer>,

    /// What the learner must do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub task: Option<ScriptTask>,
}

impl ScriptStep {
    /// Replaces the caption with a text that is to be shown word for word, so its braces are escaped.
    ///
    /// A placeholder that the old caption has too, such as `{cells}`, stays a placeholder. So it
    /// still works when the player edits a caption that was shown with its placeholders unfilled.
    pub(crate) fn set_caption(&mut self, text: &str) {
        let old_caption = self.caption.replace("{{", "");
        let old_placeholders: HashSet<_> =
            old_caption.split('{').skip(1).filter_map(placeholder_name).collect();

        let mut parts = text.split('{');
        let before_first_brace = parts.next().unwrap_or_default();
        let mut caption = before_first_brace.to_owned();
        for after_brace in parts {
            let is_placeholder =
                placeholder_name(after_brace).is_some_and(|name| old_placeholders.contains(name));
            caption += if is_placeholder { "{" } else { "{{" };
            caption += after_brace;
        }
        self.caption = caption;
    }

    /// Returns the caption with its placeholders as they are written, for a step that has no position
    /// to work them out from.
    pub(crate) fn unfilled_caption(&self) -> String {
        join_into_paragraphs(&self.caption).replace("{{", "{")
    }
}

/// Takes the text after a `{`, and returns what stands before the next `}`, or `None` if there is no `}`.
fn placeholder_name(after_brace: &str) -> Option<&str> {
    let (name, _rest) = after_brace.split_once('}')?;
    Some(name)
}

/// A view of the board, chosen from named layouts and directions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScriptCamera {
    pub layout: ScriptLayout,

    /// The direction from which the board is seen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: ScriptCameraAngle,

    /// The level in focus, from 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<u8>,

    /// The level that is pulled out, from 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pull: Option<u8>,

    /// Whether to zoom in on what the step highlights.
    #[serde(default, skip_serializing_if = "is_default")]
    pub close: bool,
}

/// How a board is laid out in space. `Flat` and `Surface` are for a board of one level, and the others
/// for a board of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ScriptLayout {
    /// The levels form a tight cube.
    Cube,
    /// The levels lie above one another, with space between them.
    Stack,
    /// The levels are slid apart like steps.
    Staircase,
    /// The levels lie beside one another.
    SideBySide,
    /// The board lies flat.
    Flat,
    /// A three-player board lies on its curved surface.
    Surface,
}

/// The direction from which a board is seen: from a player's seat, from the side, or from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "ScriptVantage")]
pub(crate) enum ScriptCameraAngle {
    #[default]
    White,
    Black,
    Red,
    Side,
    Top,
}

/// One thing that a step points out. A list of cells or pieces has spaces between its names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Show {
    /// A circle round each of these cells.
    Mark(String),
    /// A green arrow from the first cell to the second.
    Arrow(String, String),
    /// A red arrow from the first cell to the second.
    Threat(String, String),
    /// The moves of the piece on this cell.
    Reach(String),
    /// The flight cells of the king of the player to move.
    Net,
    /// Maack's four colours of the cells. A unicorn never leaves its colour.
    FourColours,
    /// Maack's claims about endgames, beside what the tablebases compute.
    EndgameTable,
    /// A bar chart of how many moves each of these pieces has, summed over all cells of the empty board.
    Sums(String),
}

/// What is chosen in the explorer, the screen that shows how a single piece moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "ScriptTopic", deny_unknown_fields)]
pub(crate) struct ScriptExplorer {
    #[serde(default, skip_serializing_if = "is_default")]
    pub topic: Topic,

    /// The piece that is explored: a letter, a name, or the numbers of a leap or a ride.
    #[serde(default, skip_serializing_if = "is_default")]
    pub piece: Option<String>,

    /// The cell on which the piece stands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<String>,

    /// A second piece to compare it with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rival: Option<String>,

    /// The cells on which pieces of its own side stand in its way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub friends: String,

    /// The cells on which enemy pieces stand in its way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub foes: String,

    /// Whether the board is drawn as Maack's lattice of rods.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lattice: bool,

    /// Whether the piece's targets are joined into the solid that they span.
    #[serde(default, skip_serializing_if = "is_default")]
    pub solid: bool,

    /// Whether the piece's cell and its targets are drawn as cubes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cubes: bool,

    /// Which of the three shells of cells round the piece is shown, from 1, or 0 for all of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shell: u8,

    /// How many steps of a knight's tour or of a rider's path are shown, or `None` for all of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: Option<usize>,

    /// The leaps and rides of a piece that the player has made by clicking its targets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub invention: Invention,
}

/// A lesson's task as it is written. The hint and the praise may have placeholders, as a caption may.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Exercise", deny_unknown_fields)]
pub(crate) struct ScriptTask {
    pub aim: ScriptGoal,
    pub hint: String,
    /// What the learner is told once the task is solved.
    pub praise: String,
}

/// What a task asks for: a [`TaskGoal`](crate::exhibits::TaskGoal) with its cells and its move as text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "ScriptOrder")]
pub(crate) enum ScriptGoal {
    /// Turn the view.
    TurnCamera,
    /// Slide the levels apart.
    SlideApart,
    /// Click this cell.
    Click(String),
    /// Capture every enemy piece with the piece on this cell.
    TakeAll(String),
    /// Bring the piece on the first cell to the second.
    Visit(String, String),
    /// Promote the piece on this cell.
    Promote(String),
    /// Make this move.
    Play(String),
    /// Give check.
    Check,
    /// Get out of check.
    Escape,
    /// Give mate in one move.
    Mate,
}
