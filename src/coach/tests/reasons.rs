//! No reason may be given that is not true.

use std::collections::BTreeSet;

use super::{NEVER, line};
use crate::coach::advice::{explain_threat, find_threat, hint};
use crate::coach::reason::Reason;
use crate::coach::review::MoveReview;
use crate::coach::tactic::{Motif, Tactic};
use crate::engine::solver::keys;
use crate::engine::{Engine, Limits, Score, SkillLevel};
use crate::fixtures::{after, game};
use crate::models::Rgb;
use crate::notation::{Style, describe_piece};
use crate::rules::{Cell, Game, Position};
use crate::training::{PuzzleTheme, built_in_puzzles};

/// By the routes of the reference walker, which the coach's detection does not use.
fn reaches(position: &Position, from: Cell, to: Cell, lifted: Option<Cell>) -> bool {
    let piece_on = |cell| position.piece_on(cell).filter(|_| Some(cell) != lifted);
    let (piece, target) = (piece_on(from).unwrap(), piece_on(to).unwrap());
    piece.owner != target.owner && position.variant().open_routes(piece, from, piece_on).contains_key(&to)
}

fn value(position: &Position, cell: Cell) -> i32 {
    let piece = position.variant().piece(position.piece_on(cell).unwrap().kind);
    if piece.royal || piece.vital { 1000 } else { piece.value.into() }
}

/// What the player on turn can win by captures on a cell, with every order of them tried.
fn swap(position: &Position, cell: Cell) -> i32 {
    let captures = position
        .legal_moves()
        .into_iter()
        .filter(|&mv| position.captured_by(mv).is_some() && position.victim_cell(mv) == cell);
    captures.map(|mv| value(position, cell) - swap(&after(position, mv), mv.to())).max().unwrap_or(0).max(0)
}

fn check(tactic: &Tactic) {
    let (before, mv) = (&tactic.position, tactic.moves[0]);
    let (next, text) = (after(before, mv), tactic.describe(Style::default()));
    let (mover, players) = (mv.to(), before.players_in().count());
    let context = format!("{text}\n{} {}", before.variant().id(), crate::notation::write_position(before));
    let names = |cell| text.contains(&describe_piece(&next, cell, Style::default()));
    let shields = |from, front, back| {
        reaches(&next, from, front, None)
            && !reaches(&next, from, back, None)
            && reaches(&next, from, back, Some(front))
    };
    let can_take_back = || {
        let views =
            next.players_in().filter(|&other| other != before.turn()).map(|other| next.with_turn(other));
        let is_there = next.piece_on(mover).is_some();
        is_there
            && views.into_iter().any(|view| {
                view.legal_moves()
                    .iter()
                    .any(|&reply| view.captured_by(reply).is_some() && view.victim_cell(reply) == mover)
            })
    };
    assert!(before.legal_moves().contains(&mv), "{context}");
    if before.captured_by(mv).is_some() {
        let [taker, taken] = [mv.from().cell(), Some(before.victim_cell(mv))]
            .map(|cell| describe_piece(before, cell.unwrap(), Style::default()));
        assert!(text.starts_with(&format!("{taker} takes {taken}")), "{context}");
        let [from, to] =
            [mv.from().cell().unwrap(), before.target(mv)].map(|cell| before.variant().board.place(cell).at);
        let axes = from.iter().zip(to).filter(|(from, to)| **from != *to).count();
        for (words, expected) in [("faces", 1), ("edges", 2), ("corners", 3)] {
            assert!(!text.contains(&format!("through the {words}")) || axes == expected, "{context}");
        }
    }
    let holds = match tactic.motif {
        Motif::Mate(1) => {
            matches!(next.outcome(), Some(crate::rules::Outcome::Win { winner, .. }) if winner == before.turn())
        }
        Motif::Mate(2) if players == 2 && before.variant().king().is_some() => keys(before, 2).contains(&mv),
        Motif::Mate(_) => true,
        Motif::Hanging => before.captured_by(mv).is_some() && !can_take_back(),
        Motif::PinnedDefender { defender, pinner } => {
            !can_take_back()
                && reaches(&next, defender, mover, None)
                && shields(pinner, defender, next.king(tactic.victim).unwrap())
        }
        Motif::Exchange => {
            can_take_back() && (players > 2 || value(before, before.victim_cell(mv)) > swap(&next, mover))
        }
        Motif::Fork(ref targets) => {
            targets.len() == 2
                && targets.iter().all(|&target| reaches(&next, mover, target, None) && names(target))
        }
        Motif::Pin { pinner, front, back } => {
            shields(pinner, front, back)
                && value(&next, back) > value(&next, front)
                && reaches(&next, mover, front, None)
                && names(front)
                && names(back)
        }
        Motif::Skewer { front, back } => {
            shields(mover, front, back) && value(&next, front) >= value(&next, back) && names(back)
        }
        Motif::DiscoveredAttack { attacker, target } => {
            attacker != mover
                && !reaches(before, attacker, target, None)
                && reaches(&next, attacker, target, None)
                && names(target)
        }
        Motif::Promotion(cell) => tactic.moves.iter().any(|mv| mv.promotion().is_some() && mv.to() == cell),
    };
    assert!(holds, "{context}");
}

#[test]
fn every_reason_in_seeded_games_of_every_variant_holds_by_the_rules() {
    let (mut engine, mut reasons) = (Engine::new(), 0);
    for (seed, variant) in (1..).zip(crate::rules::built_in_variants()) {
        let mut game = Game::new(Position::start(variant));
        let plies = if variant.board.cell_count() > 200 { 12 } else { 50 };
        for _ in 0..plies {
            let mut think = |limits| engine.think(&game, &limits, &NEVER, |_| {}).lines.remove(0);
            let Some(&mv) =
                think(Limits { level: SkillLevel::BEGINNER, seed, ..Limits::default() }).moves.first()
            else {
                break;
            };
            let limits = Limits { nodes: Some(1500), ..Limits::default() };
            let review = MoveReview {
                best: think(limits.clone()),
                played: think(Limits { only: Some(mv), ..limits }),
            };
            let (before, next) = (game.position(), after(game.position(), mv));
            let reason = review.reason(before);
            match &reason {
                Reason::Allows { tactic, interlude } => {
                    assert_eq!(
                        (&tactic.position, tactic.victim),
                        (&interlude.map_or(next.clone(), |mv| after(&next, mv)), before.turn())
                    )
                }
                Reason::BadExchange(tactic) => {
                    assert!(tactic.position == next && next.victim_cell(tactic.moves[0]) == mv.to());
                    assert!(
                        value(&next, mv.to()) > value(before, before.victim_cell(mv)),
                        "{}",
                        review.explain(&reason, before, Style::default())
                    );
                }
                Reason::Misses(tactic) => assert!(tactic.position == *before && tactic.moves[0] != mv),
                Reason::Line => {}
            }
            if let Reason::Allows { tactic, .. } | Reason::BadExchange(tactic) | Reason::Misses(tactic) =
                &reason
            {
                check(tactic);
                reasons += 1;
            }
            game.try_play(mv);
        }
    }
    assert!(reasons > 150, "{reasons}");
}

#[test]
fn every_puzzles_reason_holds_and_is_its_theme() {
    let mut themes = BTreeSet::new();
    for puzzle in built_in_puzzles() {
        let (game, line, _) = puzzle.open().unwrap_or_else(|| panic!("{puzzle:?}"));
        let tactic = Tactic::find(game.position(), &line).unwrap();
        check(&tactic);
        assert_eq!(PuzzleTheme::of(&tactic.motif), puzzle.theme);
        themes.insert(puzzle.theme);
    }
    assert_eq!(themes.len(), PuzzleTheme::ALL.len() - 1);
}

#[test]
fn the_textbook_tactics_are_named() {
    for (fen, moves, expected) in [
        (
            "r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1",
            "Nc7 Kd7 Nxa8",
            "the knight on d5 goes to c7, and forks the king on e8 and the rook on a8",
        ),
        (
            "4q3/8/8/4k3/8/8/7K/R7 w - - 0 1",
            "Re1 Kd6 Rxe8",
            "the rook on a1 goes to e1, and skewers the king on e5 and, behind it, the queen on e8",
        ),
        (
            "4k3/8/2q5/8/P7/8/8/4KB2 w - - 0 1",
            "Bb5 Kd8 Bxc6",
            "the bishop on f1 goes to b5, and pins the queen on c6 to the king on e8",
        ),
        (
            "4k3/8/q7/8/4N3/8/8/4R1K1 w - - 0 1",
            "Nc5 Kf8 Nxa6",
            "the knight on e4 goes to c5, so that the rook on e1 attacks the king on e8",
        ),
        (
            "4k3/4n3/8/3r4/8/1B6/8/4R1K1 w - - 0 1",
            "Bxd5",
            "the bishop on b3 takes the rook on d5, along the diagonal; the knight on e7 cannot take back, since the rook on e1 pins it to the king",
        ),
        (
            "4k3/8/4p3/3r4/8/2N5/8/6K1 w - - 0 1",
            "Nxd5 exd5",
            "the knight on c3 takes the rook on d5, by a leap, and the rook is worth more than the knight",
        ),
        (
            "8/8/P7/8/8/8/8/K6k w - - 0 1",
            "a7 Kg2 a8=Q",
            "the pawn on a6 goes to a7, on its way to promote on a8",
        ),
    ] {
        let position = game("chess", Some(fen), "").position().clone();
        let tactic = Tactic::find(&position, &line(&position, Score::Centipawns(500), moves));
        assert_eq!(tactic.map(|tactic| tactic.describe(Style::default())).as_deref(), Some(expected));
    }
}

#[test]
fn a_fork_that_wins_nothing_and_an_even_exchange_are_no_reasons() {
    for (fen, moves) in [
        ("r2bk3/8/8/3N4/8/8/7P/4K3 w - - 0 1", "Nc7 Bxc7"),
        ("4k3/8/4p3/3n4/8/2N5/7P/6K1 w - - 0 1", "Nxd5 exd5"),
    ] {
        let position = game("chess", Some(fen), "").position().clone();
        assert!(Tactic::find(&position, &line(&position, Score::Centipawns(0), moves)).is_none(), "{moves}");
    }
}

#[test]
fn a_hint_gives_the_idea_then_the_piece_and_then_the_move() {
    let position = game("chess", Some("r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1"), "").position().clone();
    let best = line(&position, Score::Centipawns(400), "Nc7 Kd7 Nxa8");
    let [idea, piece, whole] =
        [1, 2, 3].map(|step| hint(&position, &best, step, Style::default(), Rgb::WHITE).unwrap());
    assert!(idea.text == "Look for a fork." && idea.marks.is_empty());
    assert!(piece.text.ends_with("Move the knight on d5.") && whole.text.contains("goes to c7"));
}

#[test]
fn a_threat_is_what_follows_a_pass() {
    let threat = |moves| {
        let position = game("chess", None, moves).position().clone();
        explain_threat(
            &position,
            find_threat(&mut Engine::new(), &position, &NEVER).as_ref(),
            Style::default(),
            Rgb::WHITE,
        )
        .text
    };
    assert_eq!(
        threat("e4 e5 Bc4 Nc6 Qh5"),
        "White threatens mate: the queen on h5 takes the pawn on f7, along the diagonal, and mates."
    );
    assert_eq!(threat("e4 f6 Qh5"), "The king is in check from the queen on h5.");
    assert_eq!(threat("a3"), "The computer sees no direct threat.");
    // Where the engine's line has no simple point, a piece that can be won is still named.
    let position = game("chess", None, "e4 Nf6 e5").position().clone();
    let text = explain_threat(&position, None, Style::default(), Rgb::WHITE).text;
    assert_eq!(text, "The pawn on e5 attacks the knight on f6.");
}
