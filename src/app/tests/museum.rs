//! Tests of the Museum screen, whose exhibits present the history of the games step by step.

use bevy::prelude::*;

use super::harness::{Harness, game_after, new_game};
use crate::app::board::{BoardState, PointerState, View};
use crate::app::controls::Control;
use crate::app::platform::Viewport;
use crate::app::schedule::Screen;
use crate::app::screens::museum::{Museum, OpenExhibit};
use crate::diagram::Mark;
use crate::exhibits::PresentationStep;
use crate::layout::Spread;

#[test]
fn every_step_of_every_exhibit_shows_and_can_be_played_from() {
    let mut harness = Harness::with(new_game("raumschach"));
    let exhibit_count = harness.get::<Museum>().built_in.len();

    for index in 0..exhibit_count {
        harness.control(Control::Show(Screen::Museum));
        harness.send(OpenExhibit::BuiltIn(index));
        let steps = harness.exhibit().unwrap().presentation.steps.clone();

        for step in &steps {
            assert_eq!(harness.shows_widget("Play from here"), step.shows_position());
            if step.shows_position() {
                assert_shown_and_playable(&mut harness, step);
            }
            harness.control(Control::Show(Screen::Museum));
            harness.control(Control::Forward);
        }
    }
}

/// Checks that the board shows the position of `step`, and that "Play from here" starts a game from it.
fn assert_shown_and_playable(harness: &mut Harness, step: &PresentationStep) {
    let game = step.game();
    let position = game.position();

    let pieces: Vec<_> = game.variant().board.cells().map(|cell| position.piece_on(cell)).collect();
    assert_eq!(harness.get::<BoardState>().pieces, pieces);

    harness.press("Play from here");
    assert_eq!(harness.screen(), Screen::Play);
    assert_eq!(harness.game().position(), position);
}

#[test]
fn a_game_of_ones_own_is_shown_from_the_views_kept_with_it() {
    let mut harness = Harness::with(game_after("raumschach", "Bc2Cc2"));
    harness.control(Control::Spread(Spread::Stack));
    harness.control(Control::FocusLevel(2));
    harness.expand_panel();
    harness.press_each(&["Notes", "Keep this view"]);
    let kept_view = *harness.get::<View>();

    // The presentation opens on the starting position, and the view belongs to the move after it.
    harness.control(Control::PresentGame);
    assert_ne!(harness.get::<View>(), &kept_view);

    harness.control(Control::Forward);
    assert_eq!(harness.screen(), Screen::Museum);
    assert_eq!(harness.get::<View>(), &kept_view);
}

#[test]
fn a_close_up_fills_the_frame_with_its_subject_until_the_player_zooms() {
    const STEP_WITH_WHOLE_BOARD: usize = 2;
    const STEP_WITH_CLOSE_UP: usize = 3;

    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.control(Control::Show(Screen::Museum));
    harness.press("exhibit eight-board");

    let on_whole_board = size_of_subject_in_step(&mut harness, STEP_WITH_WHOLE_BOARD);
    let in_close_up = size_of_subject_in_step(&mut harness, STEP_WITH_CLOSE_UP);
    assert!(in_close_up > 2.0 * on_whole_board, "{in_close_up} against {on_whole_board}");

    let zoom_out = Control::Zoom(-1);
    harness.control(zoom_out);
    let zoomed_out = size_of_subject_in_step(&mut harness, STEP_WITH_CLOSE_UP);
    assert!(zoomed_out < 0.9 * in_close_up);
}

/// Goes to a step of the exhibit on the eight-board, and checks that the queen and the pawn of its close-up
/// are both in view. Returns the distance between them, in logical pixels.
fn size_of_subject_in_step(harness: &mut Harness, step: usize) -> f32 {
    harness.control(Control::Step(step));
    harness.frames(5);

    let queen = harness.place_of_cell("αd1");
    let pawn = harness.place_of_cell("βe1");
    let board_area = harness.get::<Viewport>().area;
    assert!(board_area.contains(queen));
    assert!(board_area.contains(pawn));

    queen.distance(pawn)
}

#[test]
fn an_exhibit_shows_where_a_pawn_captures_and_forgets_a_resting_pointer() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.control(Control::Show(Screen::Museum));
    let exhibits = &harness.get::<Museum>().built_in;
    let index = exhibits.iter().position(|exhibit| exhibit.id == "kogbetliantz").unwrap();
    harness.send(OpenExhibit::BuiltIn(index));

    // The last step marks with a cross each cell on which the pawn captures.
    harness.control(Control::Last);
    harness.frames(3);
    let marks = &harness.get::<BoardState>().marks;
    let cross_count = marks.iter().filter(|mark| matches!(mark, Mark::Cross(..))).count();
    assert_eq!(cross_count, 8);

    harness.point_at_cell("IVd4");
    harness.frames(3);
    assert_eq!(harness.get::<PointerState>().hover(), Some(harness.location("IVd4")));

    harness.control(Control::Back);
    assert_eq!(harness.get::<PointerState>().hover(), None);
}

#[test]
fn the_click_that_opens_an_exhibit_points_at_no_cell() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.control(Control::Show(Screen::Museum));

    let card = harness.place_of_widget("exhibit variations");
    harness.click(card);
    harness.frames(5);
    assert_eq!(harness.get::<PointerState>().hover(), None);

    // Moving the pointer by one pixel is enough to point at the cell.
    harness.point_at(card + Vec2::X);
    harness.frames(3);
    assert!(harness.get::<PointerState>().hover().is_some(), "a cell lies where the card was");
}
