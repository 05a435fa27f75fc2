//! Driving another program that speaks UCI.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::PONDER_OPTION;
use super::offered_option::{OfferedOption, OptionKind};
use super::process::{EngineProcess, command_words};
use super::reply::{EngineReply, is_refusal, parse_reply};
use crate::engine::Score;

/// How long to wait for `uciok`, for `readyok`, and for the `bestmove` after `stop`.
const READY_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_OPTIONS: usize = 1000;
/// How many of a program's refusals an error quotes, and how many characters of each.
const MAX_REFUSALS: usize = 5;
const MAX_REFUSAL_LENGTH: usize = 500;

#[derive(Debug, thiserror::Error)]
#[error("`{command}` {reason}")]
pub(crate) struct ClientError {
    command: String,
    reason: String,
}

#[derive(Debug)]
pub(crate) struct UciClient {
    /// What the program calls itself, or else its command. It holds no path, so it can go into a game file.
    pub name: String,
    command: String,
    process: EngineProcess,
    options: Vec<OfferedOption>,
    /// The values that string options were given. A program may open such a file only at its first search.
    given_strings: Vec<String>,
    /// The messages since the last request in which the program refused something.
    refusals: Vec<String>,
    /// Whether the program's `Ponder` option has been turned on.
    may_ponder: bool,
    /// The position that the program is pondering on.
    pondered: Option<String>,
}

/// A program's answer to `go`.
#[derive(Debug)]
pub(crate) struct BestMove {
    pub text: String,
    /// The reply that the program expects.
    pub ponder: Option<String>,
    /// The last score that the program gave for its best line.
    pub score: Option<Score>,
    /// How long the answer took, not counting any pondering.
    pub time: Duration,
}

impl UciClient {
    /// Starts a program, and learns its name and its options.
    pub(crate) fn start(command: &str) -> Result<UciClient, ClientError> {
        let failed = |reason| ClientError { command: command.into(), reason };
        let words = command_words(command).map_err(failed)?;
        let short_words: Vec<_> = words.iter().map(|word| last_component(word)).collect();
        let mut client = UciClient {
            name: short_words.join(" "),
            command: command.into(),
            process: EngineProcess::start(&words).map_err(failed)?,
            options: Vec::new(),
            given_strings: Vec::new(),
            refusals: Vec::new(),
            may_ponder: false,
            pondered: None,
        };
        client.shake_hands()?;
        // What it says on starting must not be taken for its answer to the first option.
        client.send_and_wait_until_ready("isready")?;
        Ok(client)
    }

    fn shake_hands(&mut self) -> Result<(), ClientError> {
        let mut name = String::new();
        let mut options = Vec::new();
        self.ask("uci", "uciok", READY_TIMEOUT, |reply| {
            match reply {
                EngineReply::UciOk => return Some(()),
                EngineReply::Name(given) => name = given,
                EngineReply::Option(option) if options.len() < MAX_OPTIONS => options.push(option),
                _ => {}
            }
            None
        })?;
        if !name.is_empty() {
            self.name = without_paths(&name);
        }
        self.options = options;
        Ok(())
    }

    pub(crate) fn has_option(&self, name: &str) -> bool {
        self.option(name).is_ok()
    }

    fn option(&self, name: &str) -> Result<&OfferedOption, ClientError> {
        let option = self.options.iter().find(|option| option.is_named(name));
        option.ok_or_else(|| self.failed(format!("has no option {name}")))
    }

    /// Sets an option. Fails unless the program has announced it, with this value in its range, and
    /// does not refuse it.
    pub(crate) fn set_option(&mut self, name: &str, value: &str) -> Result<(), ClientError> {
        let option = self.option(name)?;
        let value = option.spell(value).map_err(|reason| self.failed(reason))?;
        let is_string = option.kind == OptionKind::Text;
        if option.is_named(PONDER_OPTION) {
            self.may_ponder = value == "true";
        }
        self.set_option_to_unannounced(name, &value)?;
        if is_string {
            self.given_strings.push(value);
        }
        Ok(())
    }

    /// Sets an option to a value that the program need not have announced. Fails if it refuses.
    pub(crate) fn set_option_to_unannounced(&mut self, name: &str, value: &str) -> Result<(), ClientError> {
        let name = self.option(name)?.name.clone();
        if value.contains(['\n', '\r']) {
            return Err(self.failed(format!("cannot be sent a value of several lines for {name}")));
        }
        let mut request = format!("setoption name {name}");
        if !value.is_empty() {
            request += &format!(" value {value}");
        }
        self.send_and_wait_until_ready(&format!("{request}\nisready"))?;
        self.check_refusals(&format!("{name}={value}"))
    }

    pub(crate) fn new_game(&mut self) -> Result<(), ClientError> {
        self.send_and_wait_until_ready("ucinewgame\nisready")
    }

    /// Asks for a move, given what follows the words `position` and `go`. If the program has been
    /// pondering on this position, that search goes on.
    pub(crate) fn go(
        &mut self,
        position: &str,
        limit: &str,
        timeout: Duration,
    ) -> Result<BestMove, ClientError> {
        if self.pondered.take_if(|pondered| pondered == position).is_some() {
            return self.ask_for_move("ponderhit", timeout);
        }
        self.stop_pondering()?;
        // A second `bestmove` for the last position must not be taken for this one's.
        self.process.discard_unread();
        self.ask_for_move(&format!("position {position}\ngo {limit}"), timeout)
    }

    /// Lets the program think on the opponent's time, if its `Ponder` option has been turned on.
    pub(crate) fn ponder(&mut self, position: &str, limit: &str) -> Result<(), ClientError> {
        if self.may_ponder {
            self.send(&format!("position {position}\ngo ponder {limit}"))?;
            self.pondered = Some(position.into());
        }
        Ok(())
    }

    pub(crate) fn stop_pondering(&mut self) -> Result<(), ClientError> {
        if self.pondered.take().is_some() {
            self.ask_for_move("stop", READY_TIMEOUT)?;
        }
        Ok(())
    }

    /// Fails if the program said during the last request that it refused something. `subject` names
    /// what the request gave it.
    pub(crate) fn check_refusals(&self, subject: &str) -> Result<(), ClientError> {
        if self.refusals.is_empty() {
            return Ok(());
        }
        Err(self.failed_with_refusals(&format!("refused {subject}")))
    }

    /// An error that says something of this program.
    pub(crate) fn failed(&self, reason: String) -> ClientError {
        ClientError { command: self.command.clone(), reason }
    }

    fn failed_with_refusals(&self, reason: &str) -> ClientError {
        if self.refusals.is_empty() {
            return self.failed(reason.into());
        }
        self.failed(format!("{reason}, saying:\n  {}", self.refusals.join("\n  ")))
    }

    fn send(&mut self, lines: &str) -> Result<(), ClientError> {
        self.process.send(lines).map_err(|_| self.failed("ended too soon".into()))
    }

    /// Sends lines that end with `isready`, and waits for `readyok`.
    fn send_and_wait_until_ready(&mut self, lines: &str) -> Result<(), ClientError> {
        self.ask(lines, "readyok", READY_TIMEOUT, |reply| (reply == EngineReply::ReadyOk).then_some(()))
    }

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
            EngineReply::Score(latest) => {
                score = Some(latest);
                None
            }
            _ => None,
        })
    }

    /// Sends a request, and shows `read` each reply until it finds the answer. `awaited` names that
    /// answer in an error.
    fn ask<T>(
        &mut self,
        request: &str,
        awaited: &str,
        timeout: Duration,
        mut read: impl FnMut(EngineReply) -> Option<T>,
    ) -> Result<T, ClientError> {
        self.refusals.clear();
        self.send(request)?;
        let deadline = Instant::now() + timeout;
        loop {
            let line = self.process.receive(deadline).map_err(|error| {
                self.failed_with_refusals(&match error {
                    RecvTimeoutError::Timeout => format!("sent no `{awaited}` in {} s", timeout.as_secs()),
                    RecvTimeoutError::Disconnected => format!("ended too soon, before `{awaited}`"),
                })
            })?;
            match parse_reply(&line) {
                EngineReply::Message(message) if is_refusal(message) => self.note_refusal(message),
                EngineReply::CopyProtectionError => {
                    return Err(self.failed("failed its copy protection".into()));
                }
                EngineReply::RegistrationError => self.send("register later")?,
                reply => {
                    if let Some(answer) = read(reply) {
                        self.check_given_strings()?;
                        return Ok(answer);
                    }
                }
            }
        }
    }

    fn note_refusal(&mut self, message: &str) {
        if self.refusals.len() < MAX_REFUSALS {
            let printable = message.chars().map(|c| if c.is_control() { ' ' } else { c });
            self.refusals.push(printable.take(MAX_REFUSAL_LENGTH).collect());
        }
    }

    /// Fails if a refusal names the value of a string option that the program seemed to have taken.
    fn check_given_strings(&self) -> Result<(), ClientError> {
        for value in &self.given_strings {
            if self.refusals.iter().any(|refusal| refusal.contains(value)) {
                return Err(self.failed_with_refusals(&format!("refused `{value}`")));
            }
        }
        Ok(())
    }
}

/// What follows the last separator of a path.
fn last_component(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Shortens each path in a program's name to its last component. One slash within a word, as in
/// `x64/avx2`, makes no path.
fn without_paths(name: &str) -> String {
    let mut words = Vec::new();
    for word in name.split_whitespace() {
        let is_path =
            word.starts_with(['/', '~', '.']) || word.contains('\\') || word.matches('/').count() > 1;
        words.push(if is_path { last_component(word) } else { word });
    }
    words.join(" ")
}
