//! What a board is made of and stands on, from the files in `assets/sets`.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::colours::{Palette, Rgb};
use super::piece::catalogue;
use crate::layout::{FRAME, is_sheet};
use crate::rules::Variant;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sets");

const CLEAREST: f32 = 0.1;

/// Lengths are in cells.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChessSet {
    #[serde(skip)]
    pub id: &'static str,
    pub name: String,
    pub about: String,
    pub cells: LevelMaterial,
    pub light: Rgb,
    pub dark: Rgb,
    pub frame: Rgb,
    /// Of a level's sides.
    pub edge: Rgb,
    pub thickness: f32,
    /// The width of the frame round a level.
    #[serde(default = "usual_margin")]
    pub margin: f32,
    /// From level to level in the stack, as a share of a level's depth, if the set fixes that.
    #[serde(default)]
    pub spacing: Option<f32>,
    /// Has lines between its cells.
    #[serde(default)]
    pub ruled: bool,
    pub stand: Stand,
}

fn usual_margin() -> f32 {
    FRAME
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum LevelMaterial {
    /// With its opacity once the levels are apart.
    Glass {
        opacity: f32,
    },
    Wood,
    Card,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Stand {
    /// Slim, of brass.
    Posts,
    /// Of iron, with brass sleeves, on a base board.
    Rods,
    /// Of wood, with runners for the levels.
    Frame,
}

impl ChessSet {
    pub(crate) fn all() -> &'static [ChessSet] {
        static SETS: LazyLock<Vec<ChessSet>> = LazyLock::new(|| {
            let read = |file: &'static include_dir::File| {
                let name = file.path().to_str()?;
                Some(ChessSet {
                    id: name.strip_suffix(".ron")?,
                    ..catalogue::parse(name, file.contents_utf8()?)
                })
            };
            FILES.files().filter_map(read).collect()
        });
        &SETS
    }

    pub(crate) fn find(id: &str) -> Option<&'static ChessSet> {
        ChessSet::all().iter().find(|set| set.id == id)
    }

    /// The one that the variant names, or else wood for a flat board and glass for levels.
    pub(crate) fn of(variant: &Variant) -> &'static ChessSet {
        let usual = if is_sheet(variant) { "inlaid" } else { "glass" };
        let named = variant.about.chess_set.as_deref().and_then(ChessSet::find);
        named.or_else(|| ChessSet::find(usual)).expect("both are embedded")
    }

    /// A variant's own colours show only on its own set.
    pub(crate) fn palette(&self, variant: &Variant, ground: Rgb) -> Palette {
        Palette {
            light: self.light,
            dark: self.dark,
            frame: self.frame,
            ground,
            own_colours: self.id == ChessSet::of(variant).id,
        }
    }

    pub(crate) fn is_glass(&self) -> bool {
        matches!(self.cells, LevelMaterial::Glass { .. })
    }

    /// The levels clear as they close up, so that the ones below show through.
    pub(crate) fn opacity(&self, spread: f32) -> f32 {
        let apart = match self.cells {
            LevelMaterial::Glass { opacity } => opacity,
            LevelMaterial::Wood | LevelMaterial::Card => 1.0,
        };
        CLEAREST + (apart - CLEAREST) * spread.min(1.0).powi(2)
    }
}
