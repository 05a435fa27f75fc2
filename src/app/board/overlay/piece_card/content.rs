//! What the piece card says about one piece: its texts, and the chart of its moves.

use crate::app::board::overlay::location_name::location_name;
use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::explorer::{ChartGrid, LevelOffset, MoveChart, example_cells};
use crate::layout::Location;
use crate::models::Rgb;
use crate::rules::{Board, Cell, LevelLabels, Piece, PieceType, Variant};
use crate::rules_text::remarks_on_piece;
use crate::text::{capitalised, excerpt};

/// The most remarks on a card. The page of rules has the rest.
const MAX_REMARKS: usize = 2;

/// Everything on the card of one piece, apart from its symbol.
pub(super) struct CardContent {
    /// The piece's owner and kind, such as "Gold dragon".
    pub title: String,
    /// Where the piece stands, and its value.
    pub subtitle: String,
    pub chart: MoveChart,
    /// One for each grid of the chart.
    pub captions: Vec<GridCaption>,
    /// Says whose view the chart shows.
    pub point_of_view: String,
    /// What the chart cannot show, in sentences. It may be empty.
    pub remarks: String,
}

/// What tells one grid of the chart from the others.
pub(super) struct GridCaption {
    /// The name of the grid's level, such as "Sky" or "Level C". It is empty if the levels do not matter.
    pub name: String,
    /// Where that level lies from the piece, such as "1 up".
    pub direction: String,
    /// The colour that the variant gives to that level, if it gives one.
    pub tint: Option<Rgb>,
}

impl CardContent {
    /// Works out the card of `piece`, which stands at `location`.
    pub(super) fn new(
        state: &BoardState,
        settings: &Settings,
        location: Location,
        piece: Piece,
    ) -> CardContent {
        let variant = &*state.variant;
        let piece_type = variant.piece(piece.kind);
        let owner = variant.player_name(piece.owner);

        // A piece in reserve is shown as if it stood near the middle of the board.
        let cell = location.cell().unwrap_or_else(|| example_cells(variant, piece)[0]);
        let chart = MoveChart::new(variant, piece, cell);

        let uses_latin_labels = state.notation_style(settings).latin_levels;
        let labels = if uses_latin_labels { LevelLabels::Latin } else { variant.board.level_labels() };
        let captions = chart.grids.iter().map(|grid| GridCaption::new(variant, cell, grid, labels)).collect();

        let mut remarks = remarks_on_piece(variant, piece, cell);
        if chart.is_partial {
            remarks.insert(0, "Some moves go farther than this picture.".into());
        }
        remarks.truncate(MAX_REMARKS);

        CardContent {
            title: format!("{owner} {}", excerpt(&piece_type.name)),
            subtitle: format!(
                "{}  ·  {}",
                location_name(state, settings, location),
                describe_value(piece_type)
            ),
            chart,
            captions,
            point_of_view: format!("Seen from {owner}’s side"),
            remarks: remarks.join(" "),
        }
    }
}

/// Returns a piece's value in words. A king cannot be traded, and so has none.
fn describe_value(piece_type: &PieceType) -> String {
    if piece_type.is_royal {
        return "must stay out of check".into();
    }
    format!("value {}", piece_type.value)
}

impl GridCaption {
    /// Returns the caption of a grid in the chart of a piece on `cell`.
    fn new(variant: &Variant, cell: Cell, grid: &ChartGrid, labels: LevelLabels) -> GridCaption {
        let board = &variant.board;
        if board.move_axes() == 2 {
            return GridCaption { name: String::new(), direction: String::new(), tint: None };
        }

        let own_level = board.coordinates(cell).level();
        let level_at = |offset: &LevelOffset| own_level.saturating_add_signed(offset.up as isize);
        let mut levels: Vec<usize> = grid.levels.iter().map(level_at).collect();
        levels.sort_unstable();
        levels.dedup();

        let tint = match levels[..] {
            [level] => level_colour(variant, level),
            _ => None,
        };
        GridCaption { name: name_levels(board, &levels, labels), direction: describe_direction(grid), tint }
    }
}

/// Names one or two levels: "Sky", "Level C", or "B and D".
fn name_levels(board: &Board, levels: &[usize], labels: LevelLabels) -> String {
    if let &[level] = levels {
        return match board.level_name(level) {
            Some(name) => capitalised(name),
            None => format!("Level {}", labels.label(level)),
        };
    }
    let labels: Vec<String> = levels.iter().map(|&level| labels.label(level)).collect();
    labels.join(" and ")
}

/// Says where a grid's levels lie from the piece: "this level", "1 down", or "2 up or down, and on".
fn describe_direction(grid: &ChartGrid) -> String {
    if grid.is_own_level() {
        return "this level".into();
    }
    let levels: Vec<i32> = grid.levels.iter().map(|level| level.up).collect();
    let stacks: Vec<i32> = grid.levels.iter().map(|level| level.stacks).collect();

    let mut parts = Vec::new();
    parts.extend(describe_distances(&levels, "up", "down"));
    parts.extend(describe_distances(&stacks, "out", "in"));
    if grid.goes_on() {
        parts.push("and on".into());
    }
    parts.join(", ")
}

/// Describes offsets along one axis that differ at most in their signs. Returns `None` if they are 0.
fn describe_distances(offsets: &[i32], positive_word: &str, negative_word: &str) -> Option<String> {
    let distance = offsets.first()?.abs();
    let has_positive = offsets.iter().any(|&offset| offset > 0);
    let has_negative = offsets.iter().any(|&offset| offset < 0);
    match (has_positive, has_negative) {
        (true, true) => Some(format!("{distance} {positive_word} or {negative_word}")),
        (true, false) => Some(format!("{distance} {positive_word}")),
        (false, true) => Some(format!("{distance} {negative_word}")),
        (false, false) => None,
    }
}

/// Returns the colour that the variant gives to the first cells of a level, halfway from light to dark.
fn level_colour(variant: &Variant, level: usize) -> Option<Rgb> {
    let board = &variant.board;
    let mut cells = board.cells().filter(|&cell| board.coordinates(cell).level() == level);
    let mut next_colour = || Some(Rgb::hex((*variant.cell_colours.get(cells.next()?.index())?)?));
    Some(next_colour()?.mix(next_colour()?, 0.5))
}
