//! Tests of what a session records about a game: its tags, its clock readings and its result.

use std::time::{Duration, Instant};

use super::session_from_pgn;
use crate::notation::{read_letter, write_game};
use crate::rules::Player::White;
use crate::session::{Rewrite, TimeControl};

#[test]
fn a_record_has_the_seven_tag_roster_and_each_moves_time() {
    let start = Instant::now();
    let mut session = session_from_pgn(r#"[Annotator "A"] [black "Ben"] [Variant "raumschach"] *"#);
    session.set_time_control(Some(TimeControl::minutes_plus_seconds(5, 3)));
    session.set_date(jiff::civil::date(1915, 3, 7).at(20, 5, 0, 0));

    session.play_at("Bc2Cc2", start);
    session.play_at("Dc4Cc4", start + Duration::from_millis(12_340));
    session.play_at("Aa2Aa3", start + Duration::from_millis(72_340));

    let record = session.record(start + Duration::from_secs(80));
    let pgn = write_game(&record);
    let first_tags = concat!(
        r#"[Event "?"] [Site "?"] [Date "1915.03.07"] [Round "?"] "#,
        r#"[White "?"] [Black "Ben"] [Result "*"] [Annotator "A"]"#,
    );
    assert!(pgn.replace('\n', " ").starts_with(first_tags), "{pgn}");

    // The first move is free. The second took 12.34 seconds and the third 60, and each of them gained 3.
    assert_eq!(
        session.movetext(),
        "1. Bc2Cc2 {[%clk 0:05:00]} 1... Dc4Cc4 {[%clk 0:04:50.6]} 2. Aa2Aa3 {[%clk 0:04:03]} *"
    );
}

#[test]
fn a_flag_against_a_bare_king_draws_and_can_be_taken_back() {
    let start = Instant::now();
    let mut session = session_from_pgn(
        r#"[Variant "chess"] [TimeControl "5+0"] [Clocks "3.0 50.0"]
        [Position "White: K e1, Q d1, R a1. Black: K e8. Black to move."] 1... Ke7 *"#,
    );

    // White's clock starts with 3 seconds on it.
    session.toggle_pause(start);
    session.check_flag(start + Duration::from_secs(4));

    let ending = session.ending().unwrap();
    assert_eq!(ending.headline, "Draw");
    assert_eq!(ending.reason, "White is out of time, but Black cannot mate");
    assert_eq!(session.movetext(), "1... Ke7 {[%out White time]} 1/2-1/2");

    let letter = read_letter(&session.compose_letter(start)).unwrap();
    assert_eq!(letter.outcome(), session.outcome());

    let may_reopen = true;
    session.rewrite(Rewrite::TakeBack, may_reopen, start).unwrap();
    assert_eq!(session.player_to_move(), Some(White));
}

#[test]
fn a_repetition_in_play_draws_and_a_letter_says_so() {
    let mut session = session_from_pgn("1. Nf3 Nf6 *");

    // The starting position comes up for the third time.
    session.play_all("Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert!(session.movetext().ends_with("Ng8 1/2-1/2"));

    let letter = read_letter(&session.compose_letter(Instant::now())).unwrap();
    assert_eq!(letter.outcome(), session.outcome());
}
