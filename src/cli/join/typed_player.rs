//! A seat's moves from standard input, one a line.
//!
//! A move waits for its turn, so a whole game can be piped in. A word such as `resign` is sent as soon as the
//! moves before it have been played.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use super::SeatPlayer;
use crate::cli::failure::{Failure, bad_input, print_to_stderr};
use crate::notation::read_move;
use crate::online::client::RemoteGame;
use crate::online::protocol::{OfferKind, Request};
use crate::text::excerpt;

/// The most bytes in a line.
const MAX_LINE_BYTES: u64 = 4096;

/// How many lines are read ahead of the game.
const LINES_READ_AHEAD: usize = 64;

pub(super) struct TypedPlayer {
    /// Starts the thread that reads the lines. A watcher never calls it, and so leaves standard input alone.
    start_reading: Option<Box<dyn FnOnce()>>,
    lines: Receiver<String>,
    /// A line that has been read, and waits for its turn.
    waiting_line: Option<String>,
    sent_move: Option<SentMove>,
    /// What the last line asked for, if that may yet end the game or change the position without a further move.
    pending_word: Option<PendingWord>,
}

/// A word such as `resign` or `draw` that has been sent.
struct PendingWord {
    revision: u64,
    /// Whether an offer has been seen since. Once that offer is gone again, it has been declined.
    has_seen_offer: bool,
}

/// A move that the server has not yet answered.
struct SentMove {
    line: String,
    revision: u64,
    /// The length of the main line before the move.
    plies_before: usize,
}

impl TypedPlayer {
    /// Makes a player that calls `wake` on another thread whenever a line has come in, or the input has ended.
    pub(super) fn new(wake: impl Fn() + Send + 'static) -> TypedPlayer {
        let (sender, lines) = mpsc::sync_channel(LINES_READ_AHEAD);
        let read_lines = move || {
            while let Some(line) = read_line()
                && sender.send(line).is_ok()
            {
                wake();
            }
            drop(sender);
            wake();
        };
        let start_reading = Box::new(|| drop(std::thread::spawn(read_lines)));
        TypedPlayer {
            start_reading: Some(start_reading),
            lines,
            waiting_line: None,
            sent_move: None,
            pending_word: None,
        }
    }

    /// Returns whether the last move is still on its way. A move that another player's resignation or flag has
    /// overtaken is tried again.
    fn is_move_on_its_way(&mut self, remote: &RemoteGame) -> bool {
        let Some(sent) = self.sent_move.take_if(|sent| sent.revision != remote.status.revision) else {
            return self.sent_move.is_some();
        };
        let next_node = remote.game.main_line().nth(sent.plies_before);
        let was_overtaken = next_node.is_some_and(|node| remote.game.move_leading_to(node).is_none());
        if was_overtaken {
            self.waiting_line = Some(sent.line);
        }
        false
    }

    /// Forgets the last word once the server has acted on it.
    fn follow_pending_word(&mut self, remote: &RemoteGame) {
        let has_offer = remote.status.offer.is_some();
        self.pending_word.take_if(|word| {
            let was_declined = word.has_seen_offer && !has_offer;
            word.has_seen_offer |= has_offer;
            was_declined || word.revision != remote.status.revision
        });
    }

    /// Returns the next line, or `None` if none has come in. Fails if the seat must move and none ever will.
    fn next_line(&mut self, remote: &RemoteGame) -> Result<Option<String>, Failure> {
        if let Some(start_reading) = self.start_reading.take() {
            start_reading();
        }
        if let Some(line) = self.waiting_line.take() {
            return Ok(Some(line));
        }
        match self.lines.try_recv() {
            Ok(line) => Ok(Some(line)),
            Err(TryRecvError::Disconnected) if remote.is_own_turn() && self.pending_word.is_none() => Err(
                bad_input("it is your turn, and the input has ended; the same link takes the game up again"),
            ),
            Err(_) => Ok(None),
        }
    }
}

impl SeatPlayer for TypedPlayer {
    fn next_request(&mut self, remote: &RemoteGame) -> Result<Option<Request>, Failure> {
        self.follow_pending_word(remote);
        if self.is_move_on_its_way(remote) {
            return Ok(None);
        }

        while let Some(line) = self.next_line(remote)? {
            if line.is_empty() {
                continue;
            }
            match request_for_word(&line, remote) {
                Some(Ok(request)) => {
                    let word = PendingWord { revision: remote.status.revision, has_seen_offer: false };
                    self.pending_word = (request != Request::Decline).then_some(word);
                    return Ok(Some(request));
                }
                Some(Err(reason)) => print_to_stderr(reason),
                None if !remote.is_own_turn() => {
                    self.waiting_line = Some(line);
                    break;
                }
                None => match read_move(remote.game.position(), &line) {
                    Ok(mv) => {
                        let plies_before = remote.game.main_line().count();
                        self.sent_move =
                            Some(SentMove { line, revision: remote.status.revision, plies_before });
                        self.pending_word = None;
                        return Ok(Some(Request::Move(remote.request_move(mv))));
                    }
                    Err(error) => print_to_stderr(format!("`{}`: {error}", excerpt(&line))),
                },
            }
        }
        Ok(None)
    }

    fn note_refusal(&mut self, is_move_refused: bool) -> Result<(), Failure> {
        self.pending_word = None;
        if is_move_refused {
            self.sent_move = None;
        }
        Ok(())
    }
}

/// Returns the request that a word stands for, or why it cannot be made. Returns `None` for any other line.
fn request_for_word(line: &str, remote: &RemoteGame) -> Option<Result<Request, &'static str>> {
    let request = match line.to_ascii_lowercase().as_str() {
        "resign" => {
            let position = remote.game.position();
            let side = remote.sides.iter().copied().find(|&side| !position.is_out(side));
            side.map(|side| Request::Resign { side }).ok_or("you are out of the game")
        }
        "draw" => Ok(Request::Offer { kind: OfferKind::Draw }),
        "takeback" => Ok(Request::Offer { kind: OfferKind::TakeBack }),
        "accept" => remote
            .offer_to_answer()
            .map(|offer| Request::Accept { kind: offer.kind })
            .ok_or("there is no offer"),
        "decline" => Ok(Request::Decline),
        "abort" => Ok(Request::Abort),
        "claim" => remote
            .status
            .claimable
            .first()
            .map(|&side| Request::Claim { side })
            .ok_or("nobody has been away for long enough"),
        _ => return None,
    };
    Some(request)
}

/// Reads a line of standard input without the blanks at its ends, or returns `None` at the end of the input.
fn read_line() -> Option<String> {
    let mut input = io::stdin().lock();
    let mut bytes = Vec::new();
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok()?;
    if length == 0 {
        return None;
    }
    if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }

    let line = String::from_utf8_lossy(&bytes);
    Some(line.trim_start_matches('\u{feff}').trim().into())
}
