//! Tests of playing by letter: a short text that carries the game by mail or chat. Each player has a session
//! of their own.

use std::time::Instant;

use super::{human_named, session_from_pgn};
use crate::fixtures::{game, main_line};
use crate::notation::read_letter;
use crate::rules::Game;
use crate::rules::Player::Black;
use crate::session::{LetterComparison, Rewrite, Session};

/// Writes a letter from a session, and returns the game that its receiver reads from it.
fn send_letter(sender: &mut Session) -> Game {
    let text = sender.compose_letter(Instant::now());
    read_letter(&text).unwrap()
}

/// Makes the letter's moves the main line of the receiver's game.
fn accept_letter(receiver: &mut Session, letter: &Game) {
    let may_reopen = false;
    receiver.follow_letter(letter, may_reopen, Instant::now()).unwrap();
}

#[test]
fn two_players_keep_one_game_by_letter_and_notice_when_their_copies_part() {
    // Anna opens the game. Ben starts his copy from her letter, and answers.
    let mut anna = session_from_pgn(r#"[White "Anna"] Bc2Cc2 {private}"#);
    let first_letter = send_letter(&mut anna);
    let mut ben = Session::new(first_letter.clone());
    ben.set_seat(Black, &human_named("Ben"));
    ben.play_all("Dc4Cc4");
    let second_letter = send_letter(&mut ben);

    // His answer belongs to her game, and not to another game with the same moves.
    assert!(anna.is_addressed_by(&second_letter));
    assert!(!session_from_pgn("Bc2Cc2").is_addressed_by(&second_letter));
    let continues = LetterComparison::Continues { first_new: second_letter.current() };
    assert_eq!(anna.compare_with_letter(&second_letter), continues);

    // She gets his move and his name, and keeps her comment.
    accept_letter(&mut anna, &second_letter);
    assert_eq!(anna.movetext(), "1. Bc2Cc2 {private} 1... Dc4Cc4 *");
    assert_eq!(anna.game.tag("Black"), Some("Ben"));
    assert_eq!(anna.compare_with_letter(&second_letter), LetterComparison::Same);
    assert_eq!(anna.compare_with_letter(&first_letter), LetterComparison::Older);

    // Ben changes the move that he has sent. Merely comparing his next letter leaves her game as it is.
    ben.rewrite_unless_finished(Rewrite::TakeBack).unwrap();
    ben.play_all("Ea4Ea3 Aa2Aa3");
    let third_letter = send_letter(&mut ben);
    let differs = LetterComparison::Differs { in_game: anna.live, in_letter: third_letter.current_line()[1] };
    assert_eq!(anna.compare_with_letter(&third_letter), differs);
    assert_eq!(main_line(&anna.game), "Bc2Cc2 Dc4Cc4");

    // If she accepts it, his old move stays as a variation.
    accept_letter(&mut anna, &third_letter);
    assert_eq!(anna.movetext(), "1. Bc2Cc2 {private} 1... Ea4Ea3 (1... Dc4Cc4) 2. Aa2Aa3 *");

    let game_of_another_variant = game("four-board", None, "");
    assert_eq!(anna.compare_with_letter(&game_of_another_variant), LetterComparison::OtherGame);
}
