//! The aids that the player has switched on.

use std::sync::Arc;

use crate::aids;
use crate::aids::{CLASSES, lines_to, pieces_on, reach_marks};
use crate::app::board::{BoardState, add_warnings, flag_threats, king_net, unicorn_colours};
use crate::app::game::CurrentGame;
use crate::app::settings::{Settings, UnicornColours};
use crate::diagram::{Explanation, Mark};
use crate::engine::SkillLevel;
use crate::layout::Location;
use crate::models::Rgb;
use crate::rules::{Cell, Elimination, Game, Outcome, Position};

pub(crate) const NET_LEGEND: &str =
    "A letter by the king names the piece that covers that cell, and a cross means that it is blocked.";

/// The strongest of the game's computer players.
pub(crate) fn strongest_computer(current: &CurrentGame) -> Option<SkillLevel> {
    current.game().variant().players().iter().filter_map(|&player| current.session.computer(player)).max()
}

pub(crate) fn add_aids(state: &mut BoardState, current: &CurrentGame, settings: &Settings) {
    let (game, position) = (current.game(), current.position());
    let selected = state.selected.and_then(Location::cell);
    let targets: Vec<_> = state.targets.iter().map(|target| target.cell).collect();
    let explained = (position.clone(), settings.clone());
    state.explainer = Some(Arc::new(move |cell| {
        in_play(&explained.0, cell, selected.filter(|_| targets.contains(&cell)), &explained.1)
    }));
    let (wanted, mut warnings) = (settings.aids, settings.warnings);
    unicorn_colours(state, wanted.unicorn_colours);
    if let Some(&player) = wanted.control.and_then(|index| position.variant().players().get(index)) {
        let tint =
            |count: u16| Rgb::hex(0xfbe3b0).mix(Rgb::hex(0xe58a3c), (f32::from(count.min(5)) - 1.0) / 4.0);
        let counts = aids::control(position, player);
        state.paint = counts.iter().map(|&count| (count > 0).then(|| tint(count))).collect();
        let empty = position
            .variant()
            .board
            .cells()
            .zip(counts)
            .filter(|&(cell, count)| count > 0 && position.piece_on(cell).is_none());
        state.marks.extend(empty.map(|(cell, count)| Mark::Label(cell, count.to_string())));
    }
    if *warnings.against(strongest_computer(current)) && !current.awaits_computer() {
        add_warnings(state, game, settings);
    } else if wanted.hanging {
        flag_threats(state, game, settings);
    }
    if (wanted.net || is_mate(game)) && state.selected.is_none() {
        position
            .players_in()
            .filter(|&player| position.in_check(player))
            .for_each(|player| king_net(state, position, player, settings));
    }
}

pub(crate) fn is_mate(game: &Game) -> bool {
    let is_mated =
        matches!(game.outcome(), Some(Outcome::Win { elimination: Elimination::Mated { .. }, .. }));
    is_mated && game.position().in_check(game.position().turn())
}

fn in_play(position: &Position, cell: Cell, mover: Option<Cell>, settings: &Settings) -> Explanation {
    let (signals, board) = (settings.signals(), &position.variant().board);
    let (mut sentences, mut marks) = (Vec::new(), Vec::new());
    if settings.aids.unicorn_colours != UnicornColours::Off {
        let class = aids::colour_class(board, cell);
        let preferred =
            if aids::preferred_class(board) == Some(class) { ", Maack's preferred colour" } else { "" };
        sentences.push(format!("A {} cell{preferred}.", CLASSES[class].1));
    }
    if settings.aids.attackers {
        let contest = aids::contest(position, cell, mover);
        for (verb, cells, colour) in [
            ("Attacked", &contest.attackers, signals.danger),
            ("Defended", &contest.defenders, signals.route),
        ] {
            sentences.extend(
                (!cells.is_empty())
                    .then(|| format!("{verb} by {}.", pieces_on(position, cells, settings.notation))),
            );
            marks.extend(lines_to(position, cells, cell, colour));
        }
    }
    if settings.aids.enemy_reach
        && position.piece_on(cell).is_some_and(|piece| piece.owner != position.turn())
    {
        marks.extend(reach_marks(position, cell, signals.other, signals));
    }
    Explanation { text: sentences.join("\n"), marks }
}
