//! A position as text: its levels, or the parts of a glued board, side by side.

use crate::rules::{Cell, LevelLabels, Player, Position};

const GAP: &str = "   ";

/// Two players are told apart by capitals and small letters; three by `w`, `b` and `r` in front.
pub(super) fn diagram(position: &Position) -> String {
    let board = &position.variant().board;
    let mut text = String::new();
    for stack in 0..board.extent(3) {
        let places =
            (0..board.patches()).flat_map(|patch| (0..board.levels()).map(move |level| (patch, level)));
        let panels: Vec<_> = places.map(|(patch, level)| panel(position, patch, level, stack)).collect();
        for row in 0..panels[0].len() {
            let width = panels[0][1].chars().count();
            let parts: Vec<_> = panels.iter().map(|panel| format!("{:width$}", panel[row])).collect();
            let line = parts.join(GAP);
            if !line.trim().is_empty() {
                text = text + line.trim_end() + "\n";
            }
        }
    }
    text
}

/// A heading, the ranks from the highest down, and the files' letters.
fn panel(position: &Position, patch: usize, level: usize, stack: usize) -> Vec<String> {
    let variant = position.variant();
    let board = &variant.board;
    let width = if variant.players().len() > 2 { 3 } else { 2 };
    let row = |rank: usize, label: &dyn Fn(Cell) -> String| -> String {
        let at = |file| board.cell(patch, [file, rank, level, stack].map(|coordinate| coordinate as i32));
        let text = |file| at(file).filter(|&cell| position.has_cell(cell)).map(label).unwrap_or_default();
        (0..board.files()).map(|file| format!("{:>width$}", text(file))).collect()
    };
    let is_here = |cell| board.place(cell).level() == level && position.has_cell(cell);
    let plates = board.plate_ids().map(|plate| board.plate(plate)).filter(|plate| is_here(plate.cells[0]));
    let level_label = match board.level_labels() {
        LevelLabels::Plates => plates.map(|plate| plate.name.as_str()).collect::<Vec<_>>().join(" "),
        _ if board.levels() > 1 => board.level_label(level),
        _ => String::new(),
    };
    let stack_label = if board.axes() > 3 { format!("_{}", stack + 1) } else { String::new() };
    let mut lines = vec![format!("   {level_label}{stack_label}")];
    for rank in (0..board.ranks()).rev() {
        lines.push(format!("{:>2}{}", board.first_rank() + rank, row(rank, &|cell| symbol(position, cell))));
    }
    lines.push(format!(
        "  {}",
        board.file_letters(patch).iter().map(|letter| format!("{letter:>width$}")).collect::<String>()
    ));
    lines
}

fn symbol(position: &Position, cell: Cell) -> String {
    let Some(piece) = position.piece_on(cell) else { return ".".into() };
    let variant = position.variant();
    let letter = variant.piece(piece.kind).letter;
    match piece.owner {
        owner if variant.players().len() > 2 => {
            let initial: String = owner.name().chars().take(1).collect();
            format!("{}{letter}", initial.to_lowercase())
        }
        Player::White => letter.into(),
        _ => letter.to_ascii_lowercase().into(),
    }
}
