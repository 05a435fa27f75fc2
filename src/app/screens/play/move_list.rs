//! The move list as rows of one height, so that only those in view cost anything.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::app::game::CurrentGame;
use crate::app::settings::Settings;
use crate::notation::{self, Style};
use crate::rules::{Action, Game, NodeId, Piece, Player};

/// In letters, which fits the narrowest panel.
const COMMENT_WIDTH: usize = 34;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MoveListRow {
    /// The moves are in the order of play. `depth` is 0 on the main line.
    Round {
        depth: usize,
        number: u32,
        moves: [Option<NodeId>; 3],
        opens_branch: bool,
    },
    Event {
        depth: usize,
        node: NodeId,
    },
    /// One line of it.
    Comment {
        depth: usize,
        node: NodeId,
        text: String,
    },
}

#[derive(Resource, Default)]
pub(crate) struct MoveList {
    pub rows: Vec<MoveListRow>,
    /// The row of the position on show.
    pub current: Option<usize>,
    /// Each with its captor, up to the position on show.
    pub captured: Vec<(Player, Piece)>,
    pub on_main_line: bool,
    labels: HashMap<NodeId, String>,
    /// A copy of the game that walks to the moves which need writing, and so leaves the cursor alone.
    scout: Option<Game>,
    style: Style,
    seen: Option<(u64, u64, NodeId)>,
}

pub(crate) fn follow(
    (current, settings): (Res<CurrentGame>, Res<Settings>),
    mut move_list: ResMut<MoveList>,
) {
    let game = current.game();
    let now = (current.serial, current.revision(), game.current());
    let before = move_list.seen.replace(now);
    if before.is_none_or(|before| before.0 != now.0) || move_list.style != settings.notation {
        move_list.labels.clear();
        move_list.style = settings.notation;
    }
    if before == Some(now) {
        return;
    }
    if before.is_none_or(|before| (before.0, before.1) != (now.0, now.1)) {
        (move_list.rows, move_list.scout) = (rows(game), None);
    }
    move_list.current = move_list.rows.iter().position(|row| match row {
        MoveListRow::Round { moves, .. } => moves.contains(&Some(game.current())),
        MoveListRow::Event { node, .. } | MoveListRow::Comment { node, .. } => *node == game.current(),
    });
    move_list.captured = game.captured();
    move_list.on_main_line = game.is_on_main_line(game.current());
}

fn rows(game: &Game) -> Vec<MoveListRow> {
    let mut rows = Vec::new();
    let mut waiting = vec![(Game::ROOT, 0, false)];
    while let Some((node, depth, interrupted)) = waiting.pop() {
        let opens_branch = game.is_branch(node);
        let comment_rows = |comment: &str| {
            let lines = crate::text::wrapped(comment, COMMENT_WIDTH - depth.min(4));
            lines.into_iter().map(move |text| MoveListRow::Comment { depth, node, text })
        };
        rows.extend(comment_rows(game.notes(node).preface_comment()));
        match game.action(node) {
            Some(Action::Move(played)) => {
                let column =
                    game.variant().order.iter().position(|&player| player == played.player).unwrap_or(0);
                let continues = matches!(rows.last(), Some(MoveListRow::Round { number, moves, .. })
                    if !interrupted && *number == played.round && moves[column..].iter().all(Option::is_none));
                if !continues {
                    rows.push(MoveListRow::Round {
                        depth,
                        number: played.round,
                        moves: [None; 3],
                        opens_branch,
                    });
                }
                if let Some(MoveListRow::Round { moves, .. }) = rows.last_mut() {
                    moves[column] = Some(node);
                }
            }
            Some(_) => rows.push(MoveListRow::Event { depth, node }),
            None => {}
        }
        rows.extend(comment_rows(&game.notes(node).comment));
        let branches =
            game.parent(node).filter(|_| !opens_branch).map_or(&[][..], |parent| game.variations(parent));
        let as_variation = |&branch: &NodeId| (branch, depth + 1, true);
        match game.next(node) {
            Some(next) => waiting.push((next, depth, !branches.is_empty())),
            None => waiting.extend(game.variations(node).iter().rev().map(as_variation)),
        }
        waiting.extend(branches.iter().rev().map(as_variation));
    }
    rows
}

impl MoveList {
    /// A move in display notation with its glyphs, or an event in words.
    pub(crate) fn label(&mut self, game: &Game, node: NodeId) -> String {
        let label = self.labels.entry(node).or_insert_with(|| match (game.action(node), game.parent(node)) {
            (Some(action), Some(parent)) => {
                let scout = self.scout.get_or_insert_with(|| game.clone());
                scout.go_to(parent);
                notation::describe_action(scout.position(), action, self.style)
            }
            _ => String::new(),
        });
        // In a row of its own, it would seem to follow the move that it stands in place of.
        let is_alternative = game.is_branch(node) && !matches!(game.action(node), Some(Action::Move(_)));
        String::from(if is_alternative { "Instead: " } else { "" })
            + label
            + &game
                .notes(node)
                .glyphs
                .iter()
                .take(2)
                .map(|&glyph| notation::glyph_text(glyph))
                .collect::<String>()
    }
}
