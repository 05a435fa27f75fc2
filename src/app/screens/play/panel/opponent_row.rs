//! The row of the panel that concerns an opponent who is elsewhere: the connection, an offer, a claim, or the
//! letter that is to be sent.

use bevy_egui::egui::{self, Color32, Label, RichText, Ui, vec2};

use super::params::PlayParams;
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand, RemoteSeat};
use crate::app::widgets::{CORNER_RADIUS, ThemeColours, named};
use crate::notation::tag;
use crate::online::client::{ConnectionState, RemoteGame};
use crate::online::protocol::{Offer, OfferKind, Presence, Request};
use crate::rules::Player;
use crate::session::{Seat, distinct_title};
use crate::text::{capitalised, join_in_words};

/// The height of the row, in points. It is the same whatever the row says, so that nothing jumps.
pub(super) const OPPONENT_ROW_HEIGHT: f32 = 40.0;

/// What the row says, and what its buttons do.
struct Prompt {
    text: String,
    tone: Tone,
    /// The buttons from left to right.
    buttons: Vec<(&'static str, Answer)>,
    /// A longer text for a tooltip, which is empty if there is none.
    details: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Calm,
    /// The row waits for the player's answer.
    Question,
    Trouble,
}

enum Answer {
    Ask(Request),
    Control(Control),
}

/// Whether the panel has this row for a game.
pub(super) fn has_opponent_row(current: &CurrentGame) -> bool {
    current.remote.is_some() || current.game().tag(tag::LETTER_ID).is_some()
}

/// Shows the row, if the game is played by link or by letter.
pub(super) fn show_opponent_row(ui: &mut Ui, play: &mut PlayParams) {
    if !has_opponent_row(&play.current) {
        return;
    }
    let prompt = match &play.current.remote {
        Some(remote) => link_prompt(remote),
        None => letter_prompt(),
    };

    let colours = ThemeColours::of(ui.ctx());
    let (fill, text_colour) = match prompt.tone {
        Tone::Calm => (colours.inset, colours.weak),
        Tone::Question => (colours.selection, colours.strong),
        Tone::Trouble => (colours.inset, colours.caution),
    };
    let (area, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), OPPONENT_ROW_HEIGHT), egui::Sense::hover());
    ui.painter().rect_filled(area, CORNER_RADIUS, fill);

    let from_the_right = egui::Layout::right_to_left(egui::Align::Center);
    let mut row =
        ui.new_child(egui::UiBuilder::new().max_rect(area.shrink2(vec2(7.0, 2.0))).layout(from_the_right));
    show_prompt(&mut row, prompt, text_colour, play);
}

/// Adds a prompt's buttons to a right-to-left row, and its text in the space that they leave.
fn show_prompt(ui: &mut Ui, prompt: Prompt, text_colour: Color32, play: &mut PlayParams) {
    /// The most lines of text that the row has space for.
    const MAX_LINES: usize = 2;

    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 7.0;
    for (label, answer) in prompt.buttons.into_iter().rev() {
        if !named(ui.button(RichText::new(label).size(13.0)), label).clicked() {
            continue;
        }
        match answer {
            Answer::Ask(request) => {
                play.commands.write(GameCommand::Ask(request));
            }
            Answer::Control(control) => {
                play.controls.write(control);
            }
        }
    }

    let font = egui::FontId::proportional(13.0);
    let mut job = egui::text::LayoutJob::simple(prompt.text, font, text_colour, ui.available_width());
    job.wrap.max_rows = MAX_LINES;
    let galley = ui.painter().layout_job(job);
    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
        let label = ui.add(Label::new(galley));
        if !prompt.details.is_empty() {
            label.on_hover_text(prompt.details);
        }
    });
}

impl Prompt {
    fn new(tone: Tone, text: impl ToString) -> Prompt {
        Prompt { text: text.to_string(), tone, buttons: Vec::new(), details: String::new() }
    }

    fn with_request(mut self, label: &'static str, request: Request) -> Prompt {
        self.buttons.push((label, Answer::Ask(request)));
        self
    }

    fn with_control(mut self, label: &'static str, control: Control) -> Prompt {
        self.buttons.push((label, Answer::Control(control)));
        self
    }
}

fn letter_prompt() -> Prompt {
    let prompt = Prompt::new(Tone::Calm, "By letter");
    prompt.with_control("Copy mine", Control::CopyLetter).with_control("Paste theirs", Control::Paste)
}

/// Returns what matters most about a game by link at this moment.
fn link_prompt(remote: &RemoteSeat) -> Prompt {
    let trouble = |text: &str, reason: &str| Prompt {
        details: capitalised(reason),
        ..Prompt::new(Tone::Trouble, text)
    };
    match (&remote.connection, &remote.server_copy) {
        (ConnectionState::Connected, _) if remote.is_move_delayed => {
            Prompt::new(Tone::Trouble, "Waiting for the server…")
        }
        (ConnectionState::Connected, Some(copy)) if copy.sides.is_empty() => {
            let prompt = prompt_while_connected(copy);
            Prompt { text: format!("You are watching. {}", prompt.text), ..prompt }
        }
        (ConnectionState::Connected, Some(copy)) => prompt_while_connected(copy),
        (ConnectionState::Ended(reason), _) => trouble("The connection has ended.", reason),
        (ConnectionState::Retrying(reason), _) if remote.unconfirmed_move.is_some() => {
            trouble("No connection. Your move goes out as soon as it is back.", reason)
        }
        (ConnectionState::Retrying(reason), _) => trouble("No connection. Trying again…", reason),
        _ => Prompt::new(Tone::Calm, "Connecting…"),
    }
}

fn prompt_while_connected(copy: &RemoteGame) -> Prompt {
    let status = &copy.status;
    let title = |side| distinct_title(&copy.game, side);
    let position = copy.game.position();
    let side_that_is =
        |presence| position.remaining_players().find(|&side| status.presence_of(side) == presence);
    let is_playing = copy.sides.iter().any(|&side| !position.is_out(side));
    let is_nameless = matches!(copy.sides[..], [side] if Seat::from_tags(&copy.game, side).name.is_empty());

    if let Some(offer) = &status.offer {
        offer_prompt(offer, copy)
    } else if is_playing && let Some(&side) = status.claimable.first() {
        let label = if position.remaining_players().count() > 2 { "Put them out" } else { "Claim the win" };
        Prompt::new(Tone::Question, format!("{} has left.", title(side)))
            .with_request(label, Request::Claim { side })
    } else if status.is_aborted {
        Prompt::new(Tone::Trouble, "It was called off, and has no result.")
    } else if !copy.is_over()
        && let Some(side) = side_that_is(Presence::Invited)
    {
        Prompt::new(Tone::Trouble, format!("{} has not joined yet.", title(side)))
    } else if let Some(side) = side_that_is(Presence::Away) {
        Prompt::new(Tone::Trouble, format!("{} is not connected.", title(side)))
    } else if status.may_abort && is_nameless {
        Prompt::new(Tone::Calm, "Say who you are.").with_control("Your name", Control::Links)
    } else if status.may_abort && !status.clocks_ms.is_empty() {
        Prompt::new(Tone::Calm, "The clocks start when everybody has made a move.")
    } else if status.watchers > 0 && !copy.sides.is_empty() {
        Prompt::new(Tone::Calm, format!("Everybody is connected. {} watching.", status.watchers))
    } else {
        Prompt::new(Tone::Calm, "Everybody is connected.")
    }
}

fn offer_prompt(offer: &Offer, copy: &RemoteGame) -> Prompt {
    let (subject, wish) = match offer.kind {
        OfferKind::Draw => ("The draw", "offers a draw"),
        OfferKind::TakeBack => ("The take-back", "asks to take back"),
        OfferKind::Rematch => ("The rematch", "offers a rematch"),
    };

    if copy.offer_to_answer().is_none() {
        let describe = |&side: &Player| match copy.status.presence_of(side) {
            Presence::Connected => distinct_title(&copy.game, side),
            _ => format!("{} (away)", distinct_title(&copy.game, side)),
        };
        let awaited = join_in_words(offer.awaiting.iter().map(describe), "and");
        let prompt = Prompt::new(Tone::Calm, format!("{subject} waits for {awaited}."));
        return if copy.sides.contains(&offer.by) {
            prompt.with_request("Withdraw", Request::Decline)
        } else {
            prompt
        };
    }

    let text = format!("{} {wish}.", distinct_title(&copy.game, offer.by));
    let prompt = Prompt::new(Tone::Question, text);
    prompt
        .with_request("Accept", Request::Accept { kind: offer.kind })
        .with_request("Decline", Request::Decline)
}
