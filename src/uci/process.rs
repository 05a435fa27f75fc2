//! Another program's process, with lines going in and coming out.

use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use super::line::read_line;

/// How long a program has to end after `quit`, before it is killed.
const QUIT_TIMEOUT: Duration = Duration::from_millis(500);
/// How often to look whether it has ended.
const QUIT_POLL: Duration = Duration::from_millis(5);
const MAX_UNREAD_LINES: usize = 256;

#[derive(Debug)]
pub(super) struct EngineProcess {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

/// Splits a command into words as a POSIX shell would, unless all of it names a file.
pub(super) fn command_words(command: &str) -> Result<Vec<String>, String> {
    if Path::new(command).is_file() {
        return Ok(vec![command.into()]);
    }
    shell_words::split(command).map_err(|error| format!("has a {error}"))
}

impl EngineProcess {
    /// Starts a program with its arguments. No shell runs it.
    pub(super) fn start(words: &[String]) -> Result<EngineProcess, String> {
        let (program, arguments) = words.split_first().ok_or("names no program")?;
        let spawned =
            Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            spawned.map_err(|error| format!("cannot be started: {}", crate::storage::describe(&error)))?;
        let input = child.stdin.take().expect("the input is piped");
        let mut output = BufReader::new(child.stdout.take().expect("the output is piped"));
        let (sender, lines) = sync_channel(MAX_UNREAD_LINES);
        // A pipe cannot be read with a timeout, but a channel can.
        std::thread::spawn(move || {
            while let Ok(Some(line)) = read_line(&mut output) {
                if !line.text.is_empty() && sender.send(line.text).is_err() {
                    break;
                }
            }
        });
        Ok(EngineProcess { child, input, lines })
    }

    pub(super) fn send(&mut self, lines: &str) -> io::Result<()> {
        self.input.write_all(format!("{lines}\n").as_bytes())
    }

    /// The next line, unless the deadline passes first or the program closes its output.
    pub(super) fn receive(&self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?;
        self.lines.recv_timeout(left)
    }

    /// Drops the lines that have arrived and not been read.
    pub(super) fn discard_unread(&self) {
        self.lines.try_iter().take(MAX_UNREAD_LINES).for_each(drop);
    }
}

impl Drop for EngineProcess {
    fn drop(&mut self) {
        let _ = self.send("quit");
        let deadline = Instant::now() + QUIT_TIMEOUT;
        while Instant::now() < deadline && matches!(self.child.try_wait(), Ok(None)) {
            std::thread::sleep(QUIT_POLL);
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
