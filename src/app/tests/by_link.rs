//! Tests of games by link between whole apps, each with a data folder of its own. All of them are on loopback.

use std::net::TcpStream;
use std::path::Path;

use bevy::input::keyboard::{Key, KeyCode};
use tempfile::TempDir;

use super::harness::{Harness, computer, new_game, own_variant};
use crate::app::computer::{Advice, Computer};
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::game::{CurrentGame, GameCommand, RemoteSeat};
use crate::app::online::Online;
use crate::app::requests::{FileRequest, InviteRequest, LinkRequest};
use crate::app::settings::Settings;
use crate::engine::SkillLevel;
use crate::notation::write_game;
use crate::online::client::{ConnectionState, InvitationOptions};
use crate::online::tests::running_server::RunningServer;
use crate::online::{GameLink, ServerLink};
use crate::rules::Player::{self, Black, Red, White};
use crate::rules::{Game, Position};
use crate::session::Rewrite;

fn home() -> TempDir {
    tempfile::tempdir().unwrap()
}

/// Starts an app that hosts on loopback.
fn app_at(home: &Path) -> Harness {
    let mut harness = Harness::at_home(home);
    harness.get_mut::<Settings>().host_address = "127.0.0.1:0".into();
    harness.frames(2);
    harness
}

fn seat(harness: &Harness) -> Option<&RemoteSeat> {
    harness.get::<CurrentGame>().remote.as_ref()
}

fn wait_for_connection(harness: &mut Harness) {
    harness.until("the connection", |app| {
        let is_connected = seat(app).is_some_and(|seat| seat.connection == ConnectionState::Connected);
        is_connected && !app.get::<Online>().is_beginning()
    });
    harness.frames(3);
}

fn invite(harness: &mut Harness, game: Game, own_sides: &[Player], server: Option<ServerLink>) {
    let options = InvitationOptions { shared_sides: own_sides.into(), allows_help: false };
    harness.send(LinkRequest::Invite(Box::new(InviteRequest { game, options, server })));
    wait_for_connection(harness);
    harness.press("To the board");
}

fn link_for(host: &Harness, side: Option<Player>) -> String {
    let links = host.get::<Online>().shared_links(host.game().variant());
    links.into_iter().find(|link| link.side == side).unwrap().text
}

fn join(home: &Path, link: &str) -> Harness {
    let mut guest = app_at(home);
    guest.send(FileRequest::Paste(format!("Come and play: {link}.")));
    wait_for_connection(&mut guest);
    guest
}

fn play_in_turn(harness: &mut Harness, text: &str) {
    harness.until("the turn", |app| seat(app).is_some_and(RemoteSeat::is_own_turn));
    harness.play(text);
}

fn wait_for_moves(harness: &mut Harness, moves: &str) {
    harness.until(moves, |app| {
        app.main_line() == moves && seat(app).is_some_and(|seat| seat.unconfirmed_move.is_none())
    });
}

/// Waits for an offer, and answers it with the named button.
fn answer(harness: &mut Harness, button: &str) {
    harness.until("an offer", |app| {
        seat(app).unwrap().server_copy.as_ref().unwrap().offer_to_answer().is_some()
    });
    harness.frames(2);
    harness.press(button);
}

#[test]
fn a_hosted_game_of_the_hosts_own_variant_survives_both_windows_and_ends_in_a_rematch() {
    let host_home = home();
    let guest_home = home();
    let variant = own_variant(r#"(name: "Mine", parent: "chess")"#);
    let mut host = app_at(host_home.path());
    invite(&mut host, Game::new(Position::start(&variant)), &[White], None);
    let link = link_for(&host, Some(Black));
    let mut guest = join(guest_home.path(), &link);
    assert_eq!(guest.game().variant().about.name, "Mine");

    play_in_turn(&mut host, "Af2Af3");
    wait_for_moves(&mut guest, "Af2Af3");

    // The guest moves while the host is away, and then leaves before the host is back.
    host.flush_to_disk();
    drop(host);
    guest.until("the loss", |app| seat(app).unwrap().connection != ConnectionState::Connected);
    play_in_turn(&mut guest, "Ae7Ae5");
    guest.flush_to_disk();
    drop(guest);

    let mut host = app_at(host_home.path());
    let mut guest = app_at(guest_home.path());
    play_in_turn(&mut host, "Ag2Ag4");
    play_in_turn(&mut guest, "Ad8Ah4");
    wait_for_moves(&mut host, "Af2Af3 Ae7Ae5 Ag2Ag4 Ad8Ah4");
    assert_eq!(host.ending(), "Black wins: White is mated");

    host.control(Control::Rematch);
    answer(&mut guest, "Accept");
    play_in_turn(&mut guest, "Ae2Ae4");
    wait_for_moves(&mut host, "Ae2Ae4");
    assert_eq!(seat(&host).unwrap().sides, [Black]);
    assert_eq!(link_for(&host, Some(White)), link);
    assert_eq!(host.session().match_score(), "Player 2: 1,  Player 1: 0");

    guest.open_library();
    assert_eq!(guest.listed_games().len(), 2);
    let token = link.parse::<GameLink>().unwrap().token;
    assert!(!write_game(&guest.get::<CurrentGame>().record()).contains(token.reveal()));
}

#[test]
fn the_window_listens_only_while_its_game_is_open_and_an_unplayed_invitation_stays_in_the_library() {
    let host_home = home();
    let mut host = app_at(host_home.path());
    assert_eq!(host.get::<Online>().hosted_at(), None);
    invite(&mut host, new_game("raumschach"), &[White], None);
    let address = host.get::<Online>().hosted_at().unwrap();
    assert!(TcpStream::connect(address).is_ok());

    host.start(new_game("chess"));
    assert!(TcpStream::connect(address).is_err());
    assert!(seat(&host).is_none());

    host.flush_to_disk();
    host.press("Back to it");
    wait_for_connection(&mut host);
    assert_eq!(host.notices(), "");
    host.open_library();
    assert_eq!(host.listed_games().len(), 1);
}

#[test]
fn the_main_line_changes_only_by_consent_and_help_is_off_until_the_end() {
    let server = RunningServer::start();
    let white_home = home();
    let black_home = home();
    let mut white = app_at(white_home.path());
    invite(&mut white, new_game("chess"), &[White], Some(server.link.clone()));
    let mut black = join(black_home.path(), &link_for(&white, Some(Black)));

    black.press("Your name");
    black.type_text("Ben");
    black.tap_enter();
    black.until("the name", |app| app.game().tag("Black") == Some("Ben"));

    black.play("Ae2Ae4");
    assert_eq!(black.main_line(), "", "it is White's move");
    play_in_turn(&mut white, "Ae2Ae4");
    play_in_turn(&mut black, "Ae7Ae5");
    wait_for_moves(&mut white, "Ae2Ae4 Ae7Ae5");

    white.send(GameCommand::ConfirmedRewrite(Rewrite::ContinueFrom(Game::ROOT)));
    white.assert_notice("stay as they were played");
    for control in [Control::Hint, Control::Threat, Control::Analyse, Control::Review] {
        white.control(control);
        white.assert_notice("off until this game is over");
    }
    assert_eq!(white.get::<Advice>().kind(), None);
    assert!(!white.get::<Computer>().is_analysing);

    white.press("Take back");
    assert_eq!(white.main_line(), "Ae2Ae4 Ae7Ae5");
    answer(&mut black, "Accept");
    wait_for_moves(&mut white, "");

    white.press_each(&["Draw", "Offer a draw"]);
    answer(&mut black, "Accept");
    white.until("the draw", |app| app.session().outcome().is_some());
    assert!(white.get::<CurrentGame>().allows_help());
}

#[test]
fn a_person_here_a_person_elsewhere_and_the_computer_play_together_before_a_watcher() {
    let host_home = home();
    let guest_home = home();
    let watcher_home = home();
    let mut game = new_game("three-torus");
    computer(SkillLevel::BEGINNER).write_tags(&mut game, Black);
    let mut host = app_at(host_home.path());
    invite(&mut host, game, &[White], None);
    let mut guest = join(guest_home.path(), &link_for(&host, Some(Red)));
    let mut watcher = join(watcher_home.path(), &link_for(&host, None));

    watcher.play("d5d7");
    assert_eq!(watcher.main_line(), "");
    play_in_turn(&mut host, "d5d7");
    play_in_turn(&mut guest, "t5t7");
    host.until("the computer's move", |app| app.game().main_line().count() == 3);
    wait_for_moves(&mut watcher, &host.main_line());
}

#[test]
fn a_faulty_link_says_what_is_wrong_and_leaves_the_game_alone() {
    let server = RunningServer::start();
    let links = server.invite(&new_game("chess")).unwrap();
    let link = links[0].to_string();
    let (address, _) = link.split_once('#').unwrap();
    let guest_home = home();
    let mut guest = app_at(guest_home.path());
    guest.play("Bc2Cc2");

    for (text, fault) in [
        (address.into(), "cut short"),
        (format!("{address}#{}", "0".repeat(32)), "no game with that link"),
        (format!("White {link}\nBlack {}", links[1]), "several links"),
        (server.link.to_string(), "a server's link"),
    ] {
        guest.send(FileRequest::Paste(text));
        guest.until(fault, |app| app.notices().contains(fault));
    }
    assert_eq!(guest.main_line(), "Bc2Cc2");
    assert!(!guest.get::<Dialog>().is_open());
}

#[test]
fn a_refused_invitation_leaves_the_gallery_open_with_its_choices() {
    let server = RunningServer::start();
    let link = server.link.to_string();
    let (address, key) = link.split_once('#').unwrap();
    let host_home = home();
    let mut host = app_at(host_home.path());

    host.control(Control::NewGame);
    host.press_each(&["card tri-d", "By link", "5+3", "Server"]);
    host.type_text(address);
    host.press("Start the game");
    host.until("the refusal", |app| {
        app.get::<Online>().failure_in_dialog().is_some_and(|text| text.contains("key"))
    });

    host.frames(3);
    host.press("Server");
    host.tap_key(KeyCode::End, Key::End);
    host.type_text(&format!("#{key}"));
    host.press("Start the game");
    wait_for_connection(&mut host);
    assert_eq!(host.game().variant().id(), "tri-d");
    assert_eq!(host.game().tag("TimeControl"), Some("300+3"));
}
