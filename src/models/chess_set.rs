//! Chess sets: what a board is made of and what it stands on. Each set is a file in `assets/sets`.

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};
use serde::Deserialize;

use super::embedded::parse_embedded;
use super::{Palette, Rgb};
use crate::layout::{FRAME, is_sheet};
use crate::rules::Variant;

static SET_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sets");

/// The opacity of a level when the levels are pushed together into a cube.
const OPACITY_IN_CUBE: f32 = 0.07;

/// The material, colours and measures of a board. All lengths are in cells.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChessSet {
    /// The name of the set's file without its ending. Variants and settings refer to the set by this.
    #[serde(skip)]
    pub id: &'static str,
    /// The name that the menu shows.
    pub name: String,
    /// A sentence or two on where the design comes from.
    pub about: String,
    /// What the levels are made of.
    pub cells: LevelMaterial,
    /// The colour of the light cells.
    pub light: Rgb,
    /// The colour of the dark cells.
    pub dark: Rgb,
    /// The colour of the frame round a level.
    pub frame: Rgb,
    /// The colour of a level's narrow sides.
    pub edge: Rgb,
    /// The thickness of a level.
    pub thickness: f32,
    /// The width of the frame round a level.
    #[serde(default = "default_margin")]
    pub margin: f32,
    /// The height from one level to the next in the Stack view, as a share of a level's depth. With `None`,
    /// the layout chooses the height.
    #[serde(default)]
    pub spacing: Option<f32>,
    /// Whether lines are drawn between the cells.
    #[serde(default)]
    pub ruled: bool,
    /// What holds the levels up.
    pub stand: Stand,
}

fn default_margin() -> f32 {
    FRAME
}

/// What the levels of a set are made of.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum LevelMaterial {
    Glass {
        /// The opacity once the levels are apart, from 0 to 1.
        opacity: f32,
    },
    Wood,
    Card,
}

/// The kind of stand that holds the levels up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Stand {
    /// Slim brass posts.
    Posts,
    /// Iron rods with brass sleeves, on a base board.
    Rods,
    /// A wooden frame, with runners on which the levels lie.
    Frame,
}

impl Stand {
    /// Returns the height from the table to the top of the lowest level, in cells.
    pub(crate) fn lowest_level_height(self) -> f32 {
        match self {
            Stand::Posts | Stand::Frame => 0.5,
            Stand::Rods => 0.725,
        }
    }
}

impl ChessSet {
    /// Returns every set that is built into the program.
    pub(crate) fn all() -> &'static [ChessSet] {
        static SETS: LazyLock<Vec<ChessSet>> =
            LazyLock::new(|| SET_FILES.files().filter_map(read_set).collect());
        &SETS
    }

    /// Returns the set with this id, or `None` if there is none.
    pub(crate) fn find(id: &str) -> Option<&'static ChessSet> {
        ChessSet::all().iter().find(|set| set.id == id)
    }

    /// Returns the set that the variant names. If it names no known set, a flat board gets wood and a stack
    /// gets glass.
    pub(crate) fn for_variant(variant: &Variant) -> &'static ChessSet {
        if let Some(named) = variant.about.chess_set.as_deref().and_then(ChessSet::find) {
            return named;
        }
        let default_id = if is_sheet(variant) { "inlaid" } else { "glass" };
        ChessSet::find(default_id).expect("both default sets are embedded")
    }

    /// Returns the colours of this set for a board of `variant`, seen against the colour `background`.
    ///
    /// If the variant gives its cells colours of their own, they are used only on the variant's own set.
    pub(crate) fn palette(&self, variant: &Variant, background: Rgb) -> Palette {
        Palette {
            light: self.light,
            dark: self.dark,
            frame: self.frame,
            background,
            uses_variant_colours: self.id == ChessSet::for_variant(variant).id,
        }
    }

    pub(crate) fn is_glass(&self) -> bool {
        matches!(self.cells, LevelMaterial::Glass { .. })
    }

    /// Returns the opacity of the levels when they are slid apart by `spread`, which is 0 for the Cube view
    /// and 1 for the Stack view.
    ///
    /// Levels of any material turn clear as they close up, so that the lower ones show through.
    pub(crate) fn opacity(&self, spread: f32) -> f32 {
        let opacity_apart = match self.cells {
            LevelMaterial::Glass { opacity } => opacity,
            LevelMaterial::Wood | LevelMaterial::Card => 1.0,
        };
        let share_apart = spread.min(1.0).powi(2);
        OPACITY_IN_CUBE + (opacity_apart - OPACITY_IN_CUBE) * share_apart
    }
}

/// Reads one set. Returns `None` for a file that is not a RON file.
fn read_set(file: &'static File) -> Option<ChessSet> {
    let file_name = file.path().to_str()?;
    let id = file_name.strip_suffix(".ron")?;
    let set = parse_embedded(file_name, file.contents_utf8()?);
    Some(ChessSet { id, ..set })
}
