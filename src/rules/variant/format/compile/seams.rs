//! Reading `seams`, which glues outer edges of a flat board together.
//!
//! A seam is a pair of equally long edges, which are glued cell by cell in the order written. On a
//! chessboard, `("left a", "right h")` makes a cylinder, and `("left a", "right h 8-1")` makes a Möbius band.
//!
//! A *patch* is one of the flat grids from which a board for three is glued together, one for each player.
//! Any other board is a single patch.

use super::{AXIS_COUNT, FILE_AXIS, RANK_AXIS};
use crate::rules::board::Edge;
use crate::rules::variant::format::{Entry, FieldReader, Node};
use crate::rules::{Board, Side};
use crate::text::excerpt;

/// Glues all seams. `groups` are the entries of `seams`, each of which is a named list of seams.
pub(super) fn glue_seams(reader: &mut FieldReader, lattice: &mut Board, groups: &[Entry]) {
    for group in groups {
        for seam in reader.read_list(Some(&group.node)) {
            glue_seam(reader, lattice, seam);
        }
    }
}

/// Reads one pair of edges and glues them together, or reports why that cannot be done.
fn glue_seam(reader: &mut FieldReader, lattice: &mut Board, seam: &Node) {
    let [first, second] = reader.read_list(Some(seam)) else {
        reader.report(&seam.location, "a seam is a pair of edges, such as `(\"left a\", \"right h\")`");
        return;
    };
    let first = read_edge(reader, lattice, first);
    let second = read_edge(reader, lattice, second);
    let (Some(first), Some(mut second)) = (first, second) else {
        return;
    };

    let first_length = first.cells.len();
    let second_length = second.cells.len();
    if first_length != second_length {
        let reason =
            format!("these edges are {first_length} and {second_length} cells long, so they cannot be glued");
        reader.report(&seam.location, reason);
        return;
    }

    // An edge of one cell shows no direction, so it is glued in the way that does not mirror the board. For
    // that, one edge must run clockwise around its patch and the other anticlockwise.
    if first_length == 1 && runs_anticlockwise(&first) == runs_anticlockwise(&second) {
        second.along = second.along.map(|component| -component);
    }

    if let Err(cell) = lattice.glue(&first, &second) {
        let reason = format!("this seam uses a side of {} that is glued already", lattice.machine_name(cell));
        reader.report(&seam.location, reason);
    }
}

/// Returns whether the cells of an edge are listed anticlockwise around their patch.
fn runs_anticlockwise(edge: &Edge) -> bool {
    let outward = edge.side.outward();
    let cross_product =
        outward[FILE_AXIS] * edge.along[RANK_AXIS] - outward[RANK_AXIS] * edge.along[FILE_AXIS];
    cross_product > 0
}

/// Reads one edge of a seam.
fn read_edge(reader: &mut FieldReader, lattice: &Board, node: &Node) -> Option<Edge> {
    let text = reader.read_text(Some(node))?;
    match parse_edge(lattice, text) {
        Ok(edge) => Some(edge),
        Err(reason) => {
            reader.report(&node.location, format!("bad edge `{}`: {reason}", excerpt(text)));
            None
        }
    }
}

/// Parses an edge such as `top e-h`, `left a` or `right h 8-1`, or returns a reason for the user.
fn parse_edge(lattice: &Board, text: &str) -> Result<Edge, String> {
    let words = split_edge(text)?;
    let patch_width = lattice.files() as i32;

    // File letters run on from one patch to the next, so they also say which patch is meant.
    let files_of_all_patches = patch_width * lattice.patches() as i32;
    let lettered_files = parse_span(words.files, files_of_all_patches, parse_file)?;
    let patch = lettered_files.first / patch_width;
    if lettered_files.last / patch_width != patch {
        return Err("an edge must stay within one patch".into());
    }
    let files = Span { first: lettered_files.first % patch_width, last: lettered_files.last % patch_width };

    let top_rank = lattice.ranks() as i32 - 1;
    let ranks = match words.side {
        Side::Top => Span::single(top_rank),
        Side::Bottom => Span::single(0),
        Side::Left | Side::Right => {
            let outer_file = if words.side == Side::Left { 0 } else { patch_width - 1 };
            if files != Span::single(outer_file) {
                return Err("that is not the outer file on that side of its patch".into());
            }
            match words.ranks {
                Some(ranks) => parse_span(ranks, lattice.ranks() as i32, parse_rank)?,
                None => Span { first: 0, last: top_rank },
            }
        }
    };

    Ok(build_edge(lattice, patch as usize, words.side, files, ranks))
}

/// Lists the cells of an edge that covers these files and ranks of a patch.
fn build_edge(lattice: &Board, patch: usize, side: Side, files: Span, ranks: Span) -> Edge {
    let (axis, span) = match side {
        Side::Top | Side::Bottom => (FILE_AXIS, files),
        Side::Left | Side::Right => (RANK_AXIS, ranks),
    };
    let mut along = [0; AXIS_COUNT];
    along[axis] = if span.last < span.first { -1 } else { 1 };

    let first_cell = lattice.cell_at(patch, [files.first, ranks.first, 0, 0]);
    let line = std::iter::successors(first_cell, |&cell| lattice.cell_at_offset(cell, along));
    Edge { side, along, cells: line.take(span.length()).collect() }
}

/// The words of an edge. For `right h 8-1` they are the right side, the files `h` and the ranks `8-1`.
struct EdgeWords<'a> {
    side: Side,
    files: &'a str,
    /// The ranks of a left or right edge, or `None` if they are left out.
    ranks: Option<&'a str>,
}

/// Splits the text of an edge into its words.
fn split_edge(text: &str) -> Result<EdgeWords<'_>, String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    match words[..] {
        ["top", files] => Ok(EdgeWords { side: Side::Top, files, ranks: None }),
        ["bottom", files] => Ok(EdgeWords { side: Side::Bottom, files, ranks: None }),
        ["left", files] => Ok(EdgeWords { side: Side::Left, files, ranks: None }),
        ["left", files, ranks] => Ok(EdgeWords { side: Side::Left, files, ranks: Some(ranks) }),
        ["right", files] => Ok(EdgeWords { side: Side::Right, files, ranks: None }),
        ["right", files, ranks] => Ok(EdgeWords { side: Side::Right, files, ranks: Some(ranks) }),
        _ => Err("write it like `top a-d`, `bottom h-e`, `left a` or `right h 8-1`".into()),
    }
}

/// A run of files or ranks, counted from 0. It includes both ends, and may run downwards.
#[derive(Clone, Copy, PartialEq)]
struct Span {
    first: i32,
    last: i32,
}

impl Span {
    /// Returns the span of just one file or rank.
    fn single(index: i32) -> Span {
        Span { first: index, last: index }
    }

    /// Returns how many files or ranks the span covers.
    fn length(self) -> usize {
        self.first.abs_diff(self.last) as usize + 1
    }
}

/// Parses a span such as `a-d`, `8-1` or `c`. `parse_name` turns each end into an index, which must lie below
/// `count`.
fn parse_span(text: &str, count: i32, parse_name: fn(&str) -> Option<i32>) -> Result<Span, String> {
    let parse_end = |name: &str| match parse_name(name) {
        Some(index) if (0..count).contains(&index) => Ok(index),
        _ => Err(format!("`{}` is off the board", excerpt(name))),
    };
    let (first_name, last_name) = text.split_once('-').unwrap_or((text, text));
    Ok(Span { first: parse_end(first_name)?, last: parse_end(last_name)? })
}

/// Returns the index of a file's letter, with 0 for `a`. The result may lie off the board.
fn parse_file(name: &str) -> Option<i32> {
    let letter: char = name.parse().ok()?;
    let code = u8::try_from(letter).ok()?;
    Some(i32::from(code) - i32::from(b'a'))
}

/// Returns the index of a rank's number, with 0 for `1`. The result may lie off the board.
fn parse_rank(name: &str) -> Option<i32> {
    let number: u8 = name.parse().ok()?;
    Some(i32::from(number) - 1)
}
