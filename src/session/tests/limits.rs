//! Tests that a session never lets a game grow so large that its file could not be read again.

use std::time::Instant;

use super::session_from_pgn;
use crate::engine::SkillLevel;
use crate::notation::{MAX_COMMENT_CHARS, TooLarge, WrittenGames};
use crate::rules::Player::{Black, Red, White};
use crate::session::{PlayerAction, Rejected, Seat, TimeControl, local_time};

#[test]
fn a_game_with_the_most_moves_refuses_another_but_can_be_resigned_and_read_again() {
    // The kings shuffle for 99,996 plies. Four pawn moves then bring the game to the limit of 100,000.
    let position_tag = r#"[Position "White: K Aa1, P Ab2, P Ac2. Black: K Ee5, P Ea4, P Eb4."]"#;
    let king_moves = "Aa1Aa2 Ee5Ee4 Aa2Aa1 Ee4Ee5 ".repeat(24_999);
    let now = Instant::now();
    let mut session = session_from_pgn(&format!("{position_tag}\n{king_moves} Ab2Ab3 Ea4Ea3 Ac2Ac3"));
    session.play_all("Eb4Eb3");

    let one_more_move = session.live_position().legal_moves()[0];
    let too_many_moves = Err(Rejected::TooLarge(TooLarge::Moves));
    assert_eq!(session.submit(White, PlayerAction::Move(one_more_move), now), too_many_moves);
    assert_eq!(session.try_moves(&[one_more_move]), too_many_moves);

    // The resignation is one more node in the main line.
    session.submit(White, PlayerAction::Resign, now).unwrap();
    let written = WrittenGames::from_game(&session.record(now));
    let (_text, file) = written.to_whole_file().unwrap();
    let read_again = file.game(0).unwrap();
    assert_eq!(read_again.main_line().count(), 100_001);
}

#[test]
fn a_game_with_a_thousand_tags_can_be_read_again_after_the_session_has_added_its_own() {
    let now = Instant::now();
    let tags: String = (0..1000).map(|number| format!("[T{number} \"x\"]\n")).collect();
    let mut session = session_from_pgn(&format!("{tags}[Variant \"three-standard\"]\n*"));

    // Each of these steps adds tags.
    let named_computer = Seat { name: "N".into(), computer: Some(SkillLevel::CLUB) };
    for player in [White, Black, Red] {
        session.set_seat(player, &named_computer);
    }
    session.set_time_control(Some(TimeControl::minutes_plus_seconds(5, 3)));
    session.set_date(local_time());
    session.compose_letter(now);

    // `to_whole_file` fails if the text cannot be read back.
    let written = WrittenGames::from_game(&session.record(now));
    assert!(written.to_whole_file().is_ok());
}

#[test]
fn an_edit_that_takes_notes_beyond_a_limit_changes_nothing() {
    let mut session = session_from_pgn("Bc2Cc2");
    // The character ä takes two bytes, so this also shows that the limit counts characters.
    let longest_comment = "ä".repeat(MAX_COMMENT_CHARS);
    session.annotate(session.live, |notes| notes.comment = longest_comment.clone()).unwrap();
    let revision_before = session.revision();

    let one_more_character = session.annotate(session.live, |notes| notes.comment.push('a'));
    assert_eq!(one_more_character, Err(Rejected::TooLarge(TooLarge::Comment)));

    // A glyph is a mark such as `!`, which is glyph 1. A list of 1001 is over the limit.
    let too_many_glyphs = session.annotate(session.live, |notes| notes.glyphs = vec![1; 1001]);
    assert_eq!(too_many_glyphs, Err(Rejected::TooLarge(TooLarge::Annotations)));

    assert_eq!(session.revision(), revision_before);
    assert_eq!(session.movetext(), format!("1. Bc2Cc2 {{{longest_comment}}} *"));

    // The refused edits have left no step in the history, so one undo removes the comment.
    session.undo(Instant::now()).unwrap();
    assert_eq!(session.movetext(), "1. Bc2Cc2 *");
}

#[test]
fn a_stored_comment_beyond_the_limit_is_kept_and_may_shrink() {
    let overlong_text = "a".repeat(2 * MAX_COMMENT_CHARS);
    let mut session = session_from_pgn(&format!("Bc2Cc2 {{{overlong_text}b}}"));
    let commented_move = session.live;
    session.play_all("Dc4Cc4");

    let shortened = session.annotate(commented_move, |notes| {
        notes.comment.pop();
    });
    assert_eq!(shortened, Ok(()));

    let lengthened_again = session.annotate(commented_move, |notes| notes.comment.push('b'));
    assert!(lengthened_again.is_err());

    assert_eq!(session.movetext(), format!("1. Bc2Cc2 {{{overlong_text}}} 1... Dc4Cc4 *"));
}
