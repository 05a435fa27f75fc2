//! The client's end of the protocol: driving another program that speaks UCI.
//!
//! Each request sends some lines and blocks until the answer arrives or a timeout passes. The protocol
//! has no way to refuse a command, so the client also collects the messages that read like a refusal
//! (see [`is_refusal`]) and reports them as errors.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::PONDER_OPTION;
use super::offered_option::{OfferedOption, OptionKind};
use super::process::{EngineProcess, split_command};
use super::reply::{EngineReply, is_refusal, parse_reply};
use crate::engine::Score;

/// How long to wait for `uciok`, for `readyok`, and for the `bestmove` after `stop`.
const READY_TIMEOUT: Duration = Duration::from_secs(30);
/// The most options that are kept, so that a program that announces without end cannot fill the memory.
const MAX_OPTIONS: usize = 1000;
/// The most refusals that an error quotes.
const MAX_REFUSALS: usize = 5;
/// The most characters of each refusal that an error quotes.
const MAX_REFUSAL_LENGTH: usize = 500;

/// A running UCI program, and what is known of its state.
#[derive(Debug)]
pub(crate) struct UciClient {
    /// What the program calls itself, or else its command. It holds no path, so it can go into a game file.
    pub name: String,
    /// The command line that started the program, for error messages.
    command: String,
    process: EngineProcess,
    /// The options that the program has announced.
    options: Vec<OfferedOption>,
    /// The values that were sent for string options. Such a value often names a file, which a program
    /// may open, and refuse, only at its first search.
    sent_strings: Vec<String>,
    /// The messages since the last request in which the program refused something.
    refusals: Vec<String>,
    /// Whether the program's `Ponder` option has been turned on.
    may_ponder: bool,
    /// The position that the program is pondering on, as the arguments of `position`.
    pondered_position: Option<String>,
}

/// A program's answer to `go`.
#[derive(Debug)]
pub(crate) struct BestMove {
    /// The move as the program wrote it, which need not be legal.
    pub text: String,
    /// The reply that the program expects.
    pub ponder: Option<String>,
    /// The last score that the program gave for its best line.
    pub score: Option<Score>,
    /// How long the answer took, not counting any pondering.
    pub time: Duration,
}

/// A program could not be started, refused a request or did not answer.
#[derive(Debug, thiserror::Error)]
#[error("`{command}` {reason}")]
pub(crate) struct ClientError {
    command: String,
    /// The rest of a sentence whose subject is the command, such as "ended too soon".
    reason: String,
}

impl UciClient {
    /// Starts a program, and learns its name and its options.
    pub(crate) fn start(command: &str) -> Result<UciClient, ClientError> {
        let to_error = |reason| ClientError { command: command.into(), reason };
        let words = split_command(command).map_err(to_error)?;
        let process = EngineProcess::start(&words).map_err(to_error)?;

        let words_without_paths: Vec<_> = words.iter().map(|word| last_path_component(word)).collect();
        let mut client = UciClient {
            name: words_without_paths.join(" "),
            command: command.into(),
            process,
            options: Vec::new(),
            sent_strings: Vec::new(),
            refusals: Vec::new(),
            may_ponder: false,
            pondered_position: None,
        };
        client.perform_handshake()?;

        // What the program says on starting must not be taken for its answer to the first option.
        client.send_and_wait_until_ready("isready")?;
        Ok(client)
    }

    /// Sends `uci`, and records the name and the options that the program announces before `uciok`.
    fn perform_handshake(&mut self) -> Result<(), ClientError> {
        let mut name = String::new();
        let mut options = Vec::new();
        self.ask("uci", "uciok", READY_TIMEOUT, |reply| {
            match reply {
                EngineReply::UciOk => return Some(()),
                EngineReply::Name(announced_name) => name = announced_name,
                EngineReply::Option(option) if options.len() < MAX_OPTIONS => options.push(option),
                _ => {}
            }
            None
        })?;

        if !name.is_empty() {
            self.name = shorten_paths(&name);
        }
        self.options = options;
        Ok(())
    }

    /// Returns whether the program has announced an option of this name, ignoring case.
    pub(crate) fn has_option(&self, name: &str) -> bool {
        self.find_option(name).is_ok()
    }

    /// Returns the announced option of this name, or an error that says that there is none.
    fn find_option(&self, name: &str) -> Result<&OfferedOption, ClientError> {
        let option = self.options.iter().find(|option| option.is_named(name));
        option.ok_or_else(|| self.error(format!("has no option {name}")))
    }

    /// Sets an option. Fails unless the program has announced it, with this value in its range, and
    /// does not refuse it.
    pub(crate) fn set_option(&mut self, name: &str, value: &str) -> Result<(), ClientError> {
        let option = self.find_option(name)?;
        let value = option.normalise_value(value).map_err(|reason| self.error(reason))?;
        let is_string = option.kind == OptionKind::Text;
        if option.is_named(PONDER_OPTION) {
            self.may_ponder = value == "true";
        }

        self.set_option_to_any_value(name, &value)?;
        if is_string {
            self.sent_strings.push(value);
        }
        Ok(())
    }

    /// Sets an option without checking the value against what the program has announced. Fails if the
    /// program has no such option or refuses the value.
    pub(crate) fn set_option_to_any_value(&mut self, name: &str, value: &str) -> Result<(), ClientError> {
        // The name is sent as the program spells it.
        let name = self.find_option(name)?.name.clone();
        // The program would take a second line for another command.
        if value.contains(['\n', '\r']) {
            return Err(self.error(format!("cannot be sent a value of several lines for {name}")));
        }

        let mut request = format!("setoption name {name}");
        if !value.is_empty() {
            request += &format!(" value {value}");
        }
        self.send_and_wait_until_ready(&format!("{request}\nisready"))?;
        self.check_refusals(&format!("{name}={value}"))
    }

    /// Tells the program that a new game begins, and waits until it is ready.
    pub(crate) fn new_game(&mut self) -> Result<(), ClientError> {
        self.send_and_wait_until_ready("ucinewgame\nisready")
    }

    /// Asks for a move. `position` and `limit` are the arguments of the commands `position` and `go`.
    ///
    /// If the program has been pondering on this position, that search goes on.
    pub(crate) fn go(
        &mut self,
        position: &str,
        limit: &str,
        timeout: Duration,
    ) -> Result<BestMove, ClientError> {
        if self.pondered_position.as_deref() == Some(position) {
            self.pondered_position = None;
            return self.ask_for_move("ponderhit", timeout);
        }

        self.stop_pondering()?;
        // A second `bestmove` for the last position must not be mistaken for the answer to this `go`.
        self.process.discard_unread();
        self.ask_for_move(&format!("position {position}\ngo {limit}"), timeout)
    }

    /// Lets the program think on the opponent's time, if its `Ponder` option has been turned on.
    pub(crate) fn ponder(&mut self, position: &str, limit: &str) -> Result<(), ClientError> {
        if self.may_ponder {
            self.send(&format!("position {position}\ngo ponder {limit}"))?;
            self.pondered_position = Some(position.into());
        }
        Ok(())
    }

    /// Stops the program if it is pondering, and discards the move that it answers with.
    pub(crate) fn stop_pondering(&mut self) -> Result<(), ClientError> {
        if self.pondered_position.is_some() {
            self.pondered_position = None;
            self.ask_for_move("stop", READY_TIMEOUT)?;
        }
        Ok(())
    }

    /// Fails if the program said during the last request that it refused something. `subject` names what was
    /// sent, such as "the position", for the error message.
    pub(crate) fn check_refusals(&self, subject: &str) -> Result<(), ClientError> {
        if self.refusals.is_empty() {
            return Ok(());
        }
        Err(self.error_with_refusals(&format!("refused {subject}")))
    }

    /// Makes an error that reads as this program's command followed by `reason`.
    pub(crate) fn error(&self, reason: String) -> ClientError {
        ClientError { command: self.command.clone(), reason }
    }

    /// Makes an error that also quotes the program's refusals during the last request.
    fn error_with_refusals(&self, reason: &str) -> ClientError {
        if self.refusals.is_empty() {
            return self.error(reason.into());
        }
        self.error(format!("{reason}, saying:\n  {}", self.refusals.join("\n  ")))
    }

    /// Sends lines without waiting for an answer.
    fn send(&mut self, lines: &str) -> Result<(), ClientError> {
        self.process.send(lines).map_err(|_| self.error("ended too soon".into()))
    }

    /// Sends lines that end with `isready`, and waits for `readyok`.
    fn send_and_wait_until_ready(&mut self, lines: &str) -> Result<(), ClientError> {
        self.ask(lines, "readyok", READY_TIMEOUT, |reply| match reply {
            EngineReply::ReadyOk => Some(()),
            _ => None,
        })
    }

    /// Sends a request and waits for `bestmove`, keeping the last score that comes before it.
    fn ask_for_move(&mut self, request: &str, timeout: Duration) -> Result<BestMove, ClientError> {
        let started = Instant::now();
        let mut score = None;
        self.ask(request, "bestmove", timeout, |reply| match reply {
            EngineReply::BestMove { best, ponder } => Some(BestMove {
                text: best.into(),
                ponder: ponder.map(String::from),
                score,
                time: started.elapsed(),
            }),
            EngineReply::Score(latest_score) => {
                score = Some(latest_score);
                None
            }
            _ => None,
        })
    }

    /// Sends a request, and passes each reply to `extract_answer` until that returns `Some`.
    ///
    /// `answer_name` names the awaited answer in an error.
    fn ask<T>(
        &mut self,
        request: &str,
        answer_name: &str,
        timeout: Duration,
        mut extract_answer: impl FnMut(EngineReply) -> Option<T>,
    ) -> Result<T, ClientError> {
        self.refusals.clear();
        self.send(request)?;

        let deadline = Instant::now() + timeout;
        loop {
            let received = self.process.receive(deadline);
            let line = received.map_err(|cause| self.missing_answer_error(cause, answer_name, timeout))?;
            match parse_reply(&line) {
                EngineReply::Message(message) if is_refusal(message) => self.record_refusal(message),
                EngineReply::CopyProtectionError => {
                    return Err(self.error("failed its copy protection".into()));
                }
                EngineReply::RegistrationError => self.send("register later")?,
                reply => {
                    if let Some(answer) = extract_answer(reply) {
                        self.check_sent_strings()?;
                        return Ok(answer);
                    }
                }
            }
        }
    }

    /// Makes the error for an answer that did not come, because time ran out or the program ended.
    fn missing_answer_error(
        &self,
        cause: RecvTimeoutError,
        answer_name: &str,
        timeout: Duration,
    ) -> ClientError {
        let reason = match cause {
            RecvTimeoutError::Timeout => format!("sent no `{answer_name}` in {} s", timeout.as_secs()),
            RecvTimeoutError::Disconnected => format!("ended too soon, before `{answer_name}`"),
        };
        self.error_with_refusals(&reason)
    }

    /// Keeps a refusal for an error to quote, shortened and without control characters.
    fn record_refusal(&mut self, message: &str) {
        if self.refusals.len() < MAX_REFUSALS {
            let printable = message.chars().map(|c| if c.is_control() { ' ' } else { c });
            self.refusals.push(printable.take(MAX_REFUSAL_LENGTH).collect());
        }
    }

    /// Fails if a refusal names the value of a string option that the program seemed to have accepted.
    fn check_sent_strings(&self) -> Result<(), ClientError> {
        for value in &self.sent_strings {
            if self.refusals.iter().any(|refusal| refusal.contains(value)) {
                return Err(self.error_with_refusals(&format!("refused `{value}`")));
            }
        }
        Ok(())
    }
}

/// Returns what follows the last slash or backslash of a path.
fn last_path_component(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Shortens each path in a program's name to its last component.
fn shorten_paths(name: &str) -> String {
    let mut words = Vec::new();
    for word in name.split_whitespace() {
        if looks_like_path(word) {
            words.push(last_path_component(word));
        } else {
            words.push(word);
        }
    }
    words.join(" ")
}

/// Guesses whether a word is a path. One slash within a word, as in `x64/avx2`, makes no path.
fn looks_like_path(word: &str) -> bool {
    word.starts_with(['/', '~', '.']) || word.contains('\\') || word.matches('/').count() > 1
}
