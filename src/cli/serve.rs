//! The `serve` command: runs a server until it is told to stop.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use clap::Args;

use super::failure::{Failure, bad_input};
use crate::online::server::{Server, ServerOptions};
use crate::online::{DEFAULT_PORT, Origin, ServerLink, local_network_address};
use crate::storage::Folders;

#[derive(Debug, Args)]
pub(super) struct ServeArguments {
    /// Where to listen; port 0 is any free port [default: 127.0.0.1:1908]
    #[arg(long, value_name = "HOST:PORT", value_parser = parse_address)]
    listen: Option<SocketAddr>,

    /// Let anybody start games, and not only those who have the key
    #[arg(long)]
    open: bool,

    /// The address to put in the link, for a server behind a proxy, such as https://chess.example.org
    #[arg(long, value_name = "URL")]
    url: Option<Origin>,

    /// The folder for the games and the key [default: `server` in the data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
}

/// Prints the server's link, and serves until an interrupt or a request to terminate. The log goes to standard
/// error.
pub(super) fn run(arguments: &ServeArguments, out: &mut impl Write) -> Result<(), Failure> {
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_ansi(false).with_target(false).init();

    let default_folder = || Folders::find().map(|folders| folders.server);
    let folder = arguments.data.clone().or_else(default_folder);
    let folder =
        folder.ok_or_else(|| bad_input("there is no home folder for the games; name one with `--data`"))?;
    let address = arguments.listen.unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into());

    // The signals are caught before the link is printed, so a script can stop the server as soon as it has that.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(bad_input)?;
    let _within_runtime = runtime.enter();
    let stop_signal = catch_stop_signals().map_err(bad_input)?;

    let options = ServerOptions { is_open: arguments.open, ..ServerOptions::new(&folder, address) };
    let server = Server::start(options).map_err(bad_input)?;
    let origin = arguments.url.clone().unwrap_or_else(|| Origin::at(reachable_address(server.address)));
    writeln!(out, "{}", ServerLink { origin, key: Some(server.key.clone()) })?;
    out.flush()?;
    tracing::info!(address = %server.address, is_open = arguments.open, "listening");

    runtime.block_on(stop_signal);
    drop(server);
    tracing::info!("stopped");
    Ok(())
}

/// Returns an address for the link. A server that listens on every interface is named by its local network's.
fn reachable_address(listening: SocketAddr) -> SocketAddr {
    if !listening.ip().is_unspecified() {
        return listening;
    }
    (local_network_address().unwrap_or(Ipv4Addr::LOCALHOST), listening.port()).into()
}

/// Begins to catch the signals that ask a program to stop, and returns a future that waits for one.
#[cfg(unix)]
fn catch_stop_signals() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Begins to catch Ctrl+C, and returns a future that waits for it.
#[cfg(windows)]
fn catch_stop_signals() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let first_address = text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    first_address.ok_or("expected HOST:PORT, such as 127.0.0.1:1908".into())
}
