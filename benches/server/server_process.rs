//! The server under measurement, as a child process.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// A running server. Dropping it kills the process without warning.
pub(crate) struct ServerProcess {
    child: Child,
    /// The host and the port, such as `127.0.0.1:40000`.
    pub address: String,
    pub key: String,
}

impl ServerProcess {
    /// Starts a server on any free port of loopback, with its store in `folder`.
    pub(crate) fn start(folder: &Path) -> ServerProcess {
        let mut command = Command::new(env!("CARGO_BIN_EXE_raumschach"));
        command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(folder);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();

        let link = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (address, key) = link.trim_start_matches("http://").split_once("/#").unwrap();
        ServerProcess { child, address: address.into(), key: key.into() }
    }

    /// Returns the most memory that the server has used so far, in megabytes. Only Linux tells.
    pub(crate) fn peak_megabytes(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let line = status.lines().find(|line| line.starts_with("VmHWM"))?;
        let kilobytes: u64 = line.split_whitespace().nth(1)?.parse().ok()?;
        Some(kilobytes / 1024)
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// Returns an empty folder on the disk of the build. The system's temporary folder may be in memory, where a
/// commit would cost nothing.
pub(crate) fn store_folder() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}
