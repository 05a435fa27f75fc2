//! Tests of variations, notes, taking back, and undo.

use std::time::Instant;

use super::session_from_pgn;
use crate::session::{Rejected, Rewrite};

#[test]
fn a_move_that_was_tried_and_is_then_played_brings_no_sequel_into_the_game() {
    let mut session = session_from_pgn("Bc2Cc2");
    session.try_all("Dc4Cc4 Aa2Aa3");

    session.play_all("Dc4Cc4");

    assert_eq!(session.movetext(), "1. Bc2Cc2 Dc4Cc4 (1... Dc4Cc4 2. Aa2Aa3) *");
}

#[test]
fn taking_back_forgets_a_slip_and_keeps_anything_else() {
    let mut session = session_from_pgn("Bc2Cc2");
    session.play_all("Dc4Cc4 Aa2Aa3 Ea4Ea3");
    let last_move_but_one = session.game.parent(session.live).unwrap();
    session.annotate(last_move_but_one, |notes| notes.comment = "Hm".into()).unwrap();

    // The last move is a slip, and vanishes. The comment saves all the others as a variation.
    let after_each_take_back = [
        "1. Bc2Cc2 Dc4Cc4 2. Aa2Aa3 {Hm} *",
        "1. Bc2Cc2 Dc4Cc4 (1... Dc4Cc4 2. Aa2Aa3 {Hm}) *",
        "1. Bc2Cc2 (1. Bc2Cc2 Dc4Cc4 2. Aa2Aa3 {Hm}) *",
        "{[%analysis]} 1. Bc2Cc2 Dc4Cc4 2. Aa2Aa3 {Hm} *",
    ];
    for expected in after_each_take_back {
        session.rewrite_unless_finished(Rewrite::TakeBack).unwrap();
        assert_eq!(session.movetext(), expected);
    }
    assert_eq!(session.rewrite_unless_finished(Rewrite::TakeBack), Err(Rejected::NothingToDo));

    // Undoing all four brings back even the slip.
    for _ in 0..4 {
        session.undo(Instant::now()).unwrap();
    }
    assert_eq!(session.movetext(), "1. Bc2Cc2 Dc4Cc4 2. Aa2Aa3 {Hm} 2... Ea4Ea3 *");
}

/// Deletes Black's first move from a short game, plays `new_moves` in its place, and undoes the deletion.
/// Returns the moves of the resulting game.
fn undo_deletion_after_playing(new_moves: &str) -> String {
    let mut session = session_from_pgn("Bc2Cc2 Dc4Cc4 {Yes} Aa2Aa3");
    let blacks_first_move = session.game.current_line()[1];
    session.rewrite_unless_finished(Rewrite::Delete(blacks_first_move)).unwrap();

    session.play_all(new_moves);
    session.undo(Instant::now()).unwrap();
    session.movetext()
}

#[test]
fn what_is_restored_after_play_has_gone_on_is_a_variation() {
    let after_another_move = undo_deletion_after_playing("Ea4Ea3");
    assert_eq!(after_another_move, "1. Bc2Cc2 Ea4Ea3 (1... Dc4Cc4 {Yes} 2. Aa2Aa3) *");

    // If the deleted move is played again, the two lines are merged as far as they agree.
    let after_the_same_move = undo_deletion_after_playing("Dc4Cc4 Ab2Ab3");
    assert_eq!(after_the_same_move, "1. Bc2Cc2 Dc4Cc4 {Yes} 2. Ab2Ab3 (2. Aa2Aa3) *");
}

#[test]
fn a_finished_game_takes_notes_and_variations_and_changes_only_on_request() {
    let mut session = session_from_pgn("Bc2Cc2 Dc4Cc4 {[%out White resigns]}");
    let first_move = session.game.current_line()[0];
    session.try_all("Aa2Aa3");
    // Glyph 2, which PGN writes as `$2`, marks a mistake.
    session.annotate(first_move, |notes| notes.glyphs.push(2)).unwrap();
    let annotated_game = "1. Bc2Cc2 $2 Dc4Cc4 {[%out White resigns]} (2. Aa2Aa3) 0-1";

    let rewrites = [
        Rewrite::TakeBack,
        Rewrite::UndoMove,
        Rewrite::Delete(first_move),
        Rewrite::ContinueFrom(first_move),
    ];
    for rewrite in rewrites {
        assert_eq!(session.rewrite_unless_finished(rewrite), Err(Rejected::Finished));
        assert_eq!(session.movetext(), annotated_game);

        let may_reopen = true;
        session.rewrite(rewrite, may_reopen, Instant::now()).unwrap();
        assert_eq!(session.outcome(), None);

        // Reverse the rewrite, so that the next one meets the finished game again.
        if rewrite == Rewrite::UndoMove {
            session.redo(Instant::now()).unwrap();
        } else {
            session.undo(Instant::now()).unwrap();
        }
    }
    assert_eq!(session.movetext(), annotated_game);
}

#[test]
fn typing_a_comment_is_undone_at_once_and_wiping_it_is_undone_by_itself() {
    let mut session = session_from_pgn("Bc2Cc2");
    for comment in ["G", "Go", "Goo", "Good", ""] {
        session.annotate(session.live, |notes| notes.comment = comment.into()).unwrap();
    }

    session.undo(Instant::now()).unwrap();
    assert_eq!(session.movetext(), "1. Bc2Cc2 {Good} *");

    session.undo(Instant::now()).unwrap();
    assert_eq!(session.movetext(), "1. Bc2Cc2 *");
}

#[test]
fn a_variation_that_becomes_the_game_keeps_the_comment_before_it() {
    let original = "1. e4 e5 ($142 {Better is} 1... c5) *";
    let mut session = session_from_pgn(original);
    let first_move = session.game.current_line()[0];
    let sicilian = session.game.variations(first_move)[0];
    assert!(!session.game.notes(sicilian).is_unannotated());

    session.rewrite_unless_finished(Rewrite::ContinueFrom(sicilian)).unwrap();
    assert_eq!(session.movetext(), "1. e4 {Better is} 1... c5 $142 (1... e5) *");

    session.undo(Instant::now()).unwrap();
    assert_eq!(session.movetext(), original);
}
