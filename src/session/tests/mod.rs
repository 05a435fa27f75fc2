mod model;

use std::time::{Duration, Instant};

use super::{Comparison, PlayerAction, Rejected, Rewrite, Seat, Session, TimeControl};
use crate::engine::SkillLevel;
use crate::fixtures::{game, main_line, read_game};
use crate::notation::{MAX_COMMENT_CHARS, TooLarge, Written, read_letter, read_move, write_game};
use crate::rules::Player::{Black, Red, White};
use crate::rules::{Game, Move};

fn session(text: &str) -> Session {
    Session::new(read_game(text))
}

impl Session {
    fn play_all(&mut self, moves: &str) {
        for text in moves.split(' ') {
            let mv = read_move(self.live_position(), text).unwrap();
            self.submit(self.turn().unwrap(), PlayerAction::Move(mv), Instant::now()).unwrap();
        }
    }

    fn try_all(&mut self, moves: &str) {
        for text in moves.split(' ') {
            self.try_moves(&[read_move(self.game.position(), text).unwrap()]).unwrap();
        }
    }

    fn ask(&mut self, rewrite: Rewrite) -> Result<(), Rejected> {
        self.rewrite(rewrite, false, Instant::now())
    }

    /// As a file would have it, on one line.
    fn movetext(&self) -> String {
        write_game(&self.game).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
    }
}

#[test]
fn a_move_that_was_tried_and_is_then_played_brings_no_sequel_into_the_game() {
    let mut session = session("Bc2Cc2");
    session.try_all("Dc4Cc4 Aa2Aa3");
    session.play_all("Dc4Cc4");
    assert_eq!(session.movetext(), "1. Bc2Cc2 Dc4Cc4 (1... Dc4Cc4 2. Aa2Aa3) *");
}

#[test]
fn taking_back_forgets_a_slip_and_keeps_anything_else() {
    let mut session = session("Bc2Cc2");
    session.play_all("Dc4Cc4 Aa2Aa3 Ea4Ea3");
    session
        .annotate(session.game.parent(session.live).unwrap(), |notes| notes.comment = "Hm".into())
        .unwrap();
    let mut states = Vec::new();
    for _ in 0..4 {
        session.ask(Rewrite::TakeBack).unwrap();
        states.push(session.movetext());
    }
    let expected = [
        "1. Bc2Cc2 Dc4Cc4 2. Aa2Aa3 {Hm} *",
        "1. Bc2Cc2 Dc4Cc4 (1... Dc4Cc4 2. Aa2Aa3 {Hm}) *",
        "1. Bc2Cc2 (1. Bc2Cc2 Dc4Cc4 2. Aa2Aa3 {Hm}) *",
        "{[%analysis]} 1. Bc2Cc2 Dc4Cc4 2. Aa2Aa3 {Hm} *",
    ];
    assert_eq!(states, expected);
    assert_eq!(session.ask(Rewrite::TakeBack), Err(Rejected::NothingToDo));
    (0..4).for_each(|_| session.undo(Instant::now()).unwrap());
    assert_eq!(session.movetext(), "1. Bc2Cc2 Dc4Cc4 2. Aa2Aa3 {Hm} 2... Ea4Ea3 *");
}

#[test]
fn what_is_restored_after_play_has_gone_on_is_a_variation() {
    for (sequel, expected) in [
        ("Ea4Ea3", "1. Bc2Cc2 Ea4Ea3 (1... Dc4Cc4 {Yes} 2. Aa2Aa3) *"),
        ("Dc4Cc4 Ab2Ab3", "1. Bc2Cc2 Dc4Cc4 {Yes} 2. Ab2Ab3 (2. Aa2Aa3) *"),
    ] {
        let mut session = session("Bc2Cc2 Dc4Cc4 {Yes} Aa2Aa3");
        session.ask(Rewrite::Delete(session.game.line()[1])).unwrap();
        session.play_all(sequel);
        session.undo(Instant::now()).unwrap();
        assert_eq!(session.movetext(), expected);
    }
}

#[test]
fn a_finished_game_takes_notes_and_variations_and_changes_only_on_request() {
    let mut session = session("Bc2Cc2 Dc4Cc4 {[%out White resigns]}");
    let first = session.game.line()[0];
    session.try_all("Aa2Aa3");
    session.annotate(first, |notes| notes.glyphs.push(2)).unwrap();
    let whole = "1. Bc2Cc2 $2 Dc4Cc4 {[%out White resigns]} (2. Aa2Aa3) 0-1";
    for rewrite in
        [Rewrite::TakeBack, Rewrite::UndoMove, Rewrite::Delete(first), Rewrite::ContinueFrom(first)]
    {
        assert_eq!((session.ask(rewrite), &*session.movetext()), (Err(Rejected::Finished), whole));
        session.rewrite(rewrite, true, Instant::now()).unwrap();
        assert_eq!(session.outcome(), None);
        if rewrite == Rewrite::UndoMove {
            session.redo(Instant::now())
        } else {
            session.undo(Instant::now())
        }
        .unwrap();
    }
    assert_eq!(session.movetext(), whole);
}

#[test]
fn typing_a_comment_is_undone_at_once_and_wiping_it_is_undone_by_itself() {
    let mut session = session("Bc2Cc2");
    for text in ["G", "Go", "Goo", "Good", ""] {
        session.annotate(session.live, |notes| notes.comment = text.into()).unwrap();
    }
    let undone = [(); 2].map(|()| {
        session.undo(Instant::now()).unwrap();
        session.movetext()
    });
    assert_eq!(undone, ["1. Bc2Cc2 {Good} *", "1. Bc2Cc2 *"]);
}

#[test]
fn no_game_grows_beyond_what_can_be_read_again() {
    let now = Instant::now();
    let shuffle = "Aa1Aa2 Ee5Ee4 Aa2Aa1 Ee4Ee5 ".repeat(24_999);
    let mut long = session(&format!(
        "[Position \"White: K Aa1, P Ab2, P Ac2. Black: K Ee5, P Ea4, P Eb4.\"]\n{shuffle} Ab2Ab3 Ea4Ea3 Ac2Ac3"
    ));
    long.play_all("Eb4Eb3");
    let mv: Move = long.live_position().legal_moves()[0];
    let refused = Err(Rejected::TooLarge(TooLarge::Moves));
    assert_eq!((long.submit(White, PlayerAction::Move(mv), now), long.try_moves(&[mv])), (refused, refused));
    long.submit(White, PlayerAction::Resign, now).unwrap();
    assert_eq!(
        Written::of(&long.record(now)).alone().unwrap().1.game(0).unwrap().main_line().count(),
        100_001
    );

    let tags: String = (0..1000).map(|number| format!("[T{number} \"x\"]\n")).collect();
    let mut tagged = session(&format!("{tags}[Variant \"three-standard\"]\n*"));
    [White, Black, Red].iter().for_each(|&player| {
        tagged.set_seat(player, &Seat { name: "N".into(), computer: Some(SkillLevel::CLUB) })
    });
    tagged.set_time_control(Some(TimeControl::of(5, 3)));
    tagged.set_date(super::local_time());
    tagged.letter(now);
    assert!(Written::of(&tagged.record(now)).alone().is_ok());
}

#[test]
fn a_record_has_the_seven_tag_roster_and_each_moves_time() {
    let start = Instant::now();
    let mut session = session("[Annotator \"A\"] [black \"Ben\"] [Variant \"raumschach\"] *");
    session.set_time_control(Some(TimeControl::of(5, 3)));
    session.set_date(jiff::civil::date(1915, 3, 7).at(20, 5, 0, 0));
    for (text, millis) in [("Bc2Cc2", 0), ("Dc4Cc4", 12_340), ("Aa2Aa3", 72_340)] {
        let mv = read_move(session.live_position(), text).unwrap();
        session
            .submit(session.turn().unwrap(), PlayerAction::Move(mv), start + Duration::from_millis(millis))
            .unwrap();
    }
    let text = write_game(&session.record(start + Duration::from_secs(80)));
    let roster = r#"[Event "?"] [Site "?"] [Date "1915.03.07"] [Round "?"] [White "?"] [Black "Ben"] [Result "*"] [Annotator "A"]"#;
    assert!(text.replace('\n', " ").starts_with(roster), "{text}");
    assert_eq!(
        session.movetext(),
        "1. Bc2Cc2 {[%clk 0:05:00]} 1... Dc4Cc4 {[%clk 0:04:50.6]} 2. Aa2Aa3 {[%clk 0:04:03]} *"
    );
}

/// By colour: the name and the points.
fn table(session: &Session) -> String {
    let row = |&player| {
        format!("{} {}", Seat::of(&session.game, player).long_title(player.name()), session.points(player))
    };
    session.game.variant().players().iter().map(row).collect::<Vec<_>>().join(", ")
}

fn rematch(session: &Session) -> Session {
    Session::new(read_game(&write_game(&session.rematch())))
}

#[test]
fn a_rematch_swaps_the_colours_and_keeps_the_score_the_clock_and_the_position() {
    let mut first = Session::new(game("raumschach", Some("White: K Aa1, Q Ab1. Black: K Ee5, Q Ed5."), ""));
    first.set_seat(White, &Seat { name: "Anna".into(), computer: None });
    first.set_seat(Black, &Seat { name: String::new(), computer: Some(SkillLevel::NOVICE) });
    first.set_time_control(Some(TimeControl::of(3, 2)));
    first.submit(Black, PlayerAction::Resign, Instant::now()).unwrap();
    assert_eq!(first.ending(), Some(("Anna wins".into(), "Computer resigns".into())));

    let mut second = rematch(&first);
    assert_eq!((&*table(&second), second.game_number()), ("Computer (novice) 0, Anna 1", 2));
    assert_eq!(
        (second.live_position().key(), second.arrangements().time_control),
        (first.game.start().key(), Some(TimeControl::of(3, 2)))
    );
    [White, Black]
        .iter()
        .for_each(|&player| second.submit(player, PlayerAction::AgreeToDraw, Instant::now()).unwrap());
    let third = rematch(&second);
    assert_eq!((&*table(&third), third.game_number()), ("Anna 1½, Computer (novice) ½", 3));
}

#[test]
fn three_players_take_every_colour_in_turn() {
    // The order of play is White, Red, Black.
    let mut session = session("[Variant \"three-standard\"] e2e4 0-0-1");
    let mut tables = Vec::new();
    for _ in 0..3 {
        session = rematch(&session);
        tables.push(table(&session));
        [Black, Red]
            .iter()
            .for_each(|&player| session.submit(player, PlayerAction::Resign, Instant::now()).unwrap());
    }
    let expected = [
        "Player 2 1, Player 1 0, Player 3 0",
        "Player 3 0, Player 2 2, Player 1 0",
        "Player 1 0, Player 3 1, Player 2 2",
    ];
    assert_eq!(tables, expected);
}

#[test]
fn two_desks_keep_one_game_by_letter_and_notice_when_they_part() {
    let now = Instant::now();
    let send = |from: &mut Session| -> Game { read_letter(&from.letter(now)).unwrap() };
    let mut anna = session("[White \"Anna\"] Bc2Cc2 {private}");
    let first = send(&mut anna);
    let mut ben = Session::new(first.clone());
    ben.set_seat(Black, &Seat { name: "Ben".into(), computer: None });
    ben.play_all("Dc4Cc4");
    let second = send(&mut ben);
    assert!(anna.is_addressed_by(&second) && !session("Bc2Cc2").is_addressed_by(&second));
    assert_eq!(anna.compare(&second), Comparison::Continues(second.current()));
    anna.follow(&second, false, now).unwrap();
    assert_eq!(
        (&*anna.movetext(), anna.game.tag("Black")),
        ("1. Bc2Cc2 {private} 1... Dc4Cc4 *", Some("Ben"))
    );
    assert_eq!([&second, &first].map(|letter| anna.compare(letter)), [Comparison::Same, Comparison::Older]);

    ben.ask(Rewrite::TakeBack).unwrap();
    ben.play_all("Ea4Ea3 Aa2Aa3");
    let third = send(&mut ben);
    assert_eq!(anna.compare(&third), Comparison::Differs { ours: anna.live, theirs: third.line()[1] });
    assert_eq!(main_line(&anna.game), "Bc2Cc2 Dc4Cc4");
    anna.follow(&third, false, now).unwrap();
    assert_eq!(anna.movetext(), "1. Bc2Cc2 {private} 1... Ea4Ea3 (1... Dc4Cc4) 2. Aa2Aa3 *");
    assert_eq!(anna.compare(&game("four-board", None, "")), Comparison::OtherGame);
}

#[test]
fn an_edit_that_takes_notes_beyond_a_limit_changes_nothing() {
    let mut session = session("Bc2Cc2");
    let longest = "ä".repeat(MAX_COMMENT_CHARS);
    session.annotate(session.live, |notes| notes.comment = longest.clone()).unwrap();
    let revision = session.revision();
    let too_long = session.annotate(session.live, |notes| notes.comment.push('a'));
    assert_eq!(too_long, Err(Rejected::TooLarge(TooLarge::Comment)));
    let too_many = session.annotate(session.live, |notes| notes.glyphs = vec![1; 1001]);
    assert_eq!(too_many, Err(Rejected::TooLarge(TooLarge::Annotations)));
    assert_eq!(session.revision(), revision);
    assert_eq!(session.movetext(), format!("1. Bc2Cc2 {{{longest}}} *"));
    session.undo(Instant::now()).unwrap();
    assert_eq!(session.movetext(), "1. Bc2Cc2 *");
}

#[test]
fn a_stored_comment_beyond_the_limit_is_kept_and_may_shrink() {
    let stored = "a".repeat(2 * MAX_COMMENT_CHARS);
    let mut session = session(&format!("Bc2Cc2 {{{stored}b}}"));
    let commented = session.live;
    session.play_all("Dc4Cc4");
    session.annotate(commented, |notes| _ = notes.comment.pop()).unwrap();
    assert!(session.annotate(commented, |notes| notes.comment.push('b')).is_err());
    assert_eq!(session.movetext(), format!("1. Bc2Cc2 {{{stored}}} 1... Dc4Cc4 *"));
}

#[test]
fn a_variation_that_becomes_the_game_keeps_the_comment_before_it() {
    let text = "1. e4 e5 ($142 {Better is} 1... c5) *";
    let mut session = session(text);
    let sicilian = session.game.variations(session.game.line()[0])[0];
    assert!(!session.game.notes(sicilian).is_bare());
    session.ask(Rewrite::ContinueFrom(sicilian)).unwrap();
    assert_eq!(session.movetext(), "1. e4 {Better is} 1... c5 $142 (1... e5) *");
    session.undo(Instant::now()).unwrap();
    assert_eq!(session.movetext(), text);
}

#[test]
fn a_flag_against_a_bare_king_draws_and_can_be_taken_back() {
    let start = Instant::now();
    let mut session = session(
        r#"[Variant "chess"] [TimeControl "5+0"] [Clocks "3.0 50.0"]
        [Position "White: K e1, Q d1, R a1. Black: K e8. Black to move."] 1... Ke7 *"#,
    );
    session.toggle_pause(start);
    session.check_flag(start + Duration::from_secs(4));
    let reason = "White is out of time, but Black cannot mate";
    assert_eq!(session.ending(), Some(("Draw".into(), reason.into())));
    assert_eq!(session.movetext(), "1... Ke7 {[%out White time]} 1/2-1/2");
    let letter = read_letter(&session.letter(start)).unwrap();
    assert_eq!(letter.outcome(), session.outcome());
    session.rewrite(Rewrite::TakeBack, true, start).unwrap();
    assert_eq!(session.turn(), Some(White));
}

#[test]
fn a_repetition_in_play_draws_and_a_letter_says_so() {
    let mut session = session("1. Nf3 Nf6 *");
    session.play_all("Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    assert!(session.movetext().ends_with("Ng8 1/2-1/2"));
    let letter = read_letter(&session.letter(Instant::now())).unwrap();
    assert_eq!(letter.outcome(), session.outcome());
}
