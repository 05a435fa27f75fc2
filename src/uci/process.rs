//! Running another program as a child process, and exchanging lines with it through pipes.

use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::line::read_line;
use crate::storage;

/// How long a program has to end after `quit`, before it is killed.
const QUIT_TIMEOUT: Duration = Duration::from_millis(500);
/// How often to check whether a program has ended after `quit`.
const QUIT_POLL_INTERVAL: Duration = Duration::from_millis(5);
/// The most lines that wait to be read. Beyond that the program's output is left in its pipe.
const MAX_UNREAD_LINES: usize = 256;

/// A running program. Dropping this value sends `quit`, and kills the program if it does not obey.
#[derive(Debug)]
pub(super) struct EngineProcess {
    child: Child,
    input: ChildStdin,
    /// The lines that the program has written and that have not been read yet.
    lines: Receiver<String>,
}

impl EngineProcess {
    /// Starts the program that the first word names, with the other words as arguments. No shell runs it.
    pub(super) fn start(words: &[String]) -> Result<EngineProcess, String> {
        let (program, arguments) = words.split_first().ok_or("names no program")?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("cannot be started: {}", storage::describe_io_error(&error)))?;
        let input = child.stdin.take().expect("the input is piped");
        let output = child.stdout.take().expect("the output is piped");

        // A pipe cannot be read with a timeout, but a channel can.
        let (sender, lines) = sync_channel(MAX_UNREAD_LINES);
        std::thread::spawn(move || forward_lines(output, sender));
        Ok(EngineProcess { child, input, lines })
    }

    /// Writes one or more lines to the program, adding the last line break.
    pub(super) fn send(&mut self, lines: &str) -> io::Result<()> {
        self.input.write_all(format!("{lines}\n").as_bytes())
    }

    /// Waits for the next line. Fails if the deadline passes first or the program closes its output.
    pub(super) fn receive(&self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        let Some(time_left) = deadline.checked_duration_since(Instant::now()) else {
            return Err(RecvTimeoutError::Timeout);
        };
        self.lines.recv_timeout(time_left)
    }

    /// Drops the lines that have arrived and not been read.
    pub(super) fn discard_unread(&self) {
        // The loop is bounded, since a program may write as fast as its lines are dropped.
        for _ in 0..MAX_UNREAD_LINES {
            if self.lines.try_recv().is_err() {
                break;
            }
        }
    }

    /// Returns whether the program is known to be still running.
    fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for EngineProcess {
    /// Ends the program. Errors are ignored, since it may have ended already.
    fn drop(&mut self) {
        self.send("quit").ok();

        let deadline = Instant::now() + QUIT_TIMEOUT;
        while Instant::now() < deadline && self.is_running() {
            std::thread::sleep(QUIT_POLL_INTERVAL);
        }

        if self.child.kill().is_ok() {
            self.child.wait().ok();
        }
    }
}

/// Passes on the lines of a program's output, except empty ones, until the output or the channel closes.
fn forward_lines(output: ChildStdout, sender: SyncSender<String>) {
    let mut output = BufReader::new(output);
    while let Ok(Some(line)) = read_line(&mut output) {
        if line.text.is_empty() {
            continue;
        }
        if sender.send(line.text).is_err() {
            break;
        }
    }
}

/// Splits a command into words as a POSIX shell would, unless all of it names a file.
pub(super) fn split_command(command: &str) -> Result<Vec<String>, String> {
    if Path::new(command).is_file() {
        return Ok(vec![command.into()]);
    }
    // The error reads "missing closing quote".
    shell_words::split(command).map_err(|error| format!("has a {error}"))
}
