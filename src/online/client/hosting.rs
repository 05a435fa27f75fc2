//! Hosting a game without a separate server. Each hosted game has a store of its own, so a guest can reach no
//! other game, and nobody is ever told the key with which further games could be started.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

use super::stored_seat::{SeatFolder, StoredSeat};
use crate::online::address::{DEFAULT_PORT, local_network_address};
use crate::online::link::Origin;
use crate::online::server::{Server, ServerOptions, StartError};
use crate::storage::describe_io_error;

/// The port that lets the system choose a free one.
const ANY_PORT: u16 = 0;

/// Starts the server for a new game.
///
/// `wanted_address` is the user's setting: an IP address with or without a port, or empty for this computer's
/// address on the local network.
pub(crate) fn host_new_game(
    seats: &SeatFolder,
    match_id: &str,
    wanted_address: &str,
) -> Result<Server, String> {
    let store = seats.hosted_store(match_id).map_err(|error| describe_io_error(&error))?;
    let address = choose_address(wanted_address)?;
    start_at_first_free(&store, &[address, SocketAddr::new(address.ip(), ANY_PORT)])
}

/// Starts the server of a hosted game again, if possible where its links lead. If it has to listen elsewhere,
/// the seat and its links are changed to match.
pub(crate) fn resume_hosting(
    seats: &SeatFolder,
    match_id: &str,
    seat: &mut StoredSeat,
    wanted_address: &str,
) -> Result<Server, String> {
    let store = seats.hosted_store(match_id).map_err(|error| describe_io_error(&error))?;
    let address = choose_address(wanted_address)?;

    // A game that began without any network moves to the network as soon as there is one.
    let old_address = seat.hosted_at.filter(|old| !old.ip().is_loopback() || address.ip().is_loopback());
    let candidates: Vec<SocketAddr> =
        old_address.into_iter().chain([address, SocketAddr::new(address.ip(), ANY_PORT)]).collect();
    let server = start_at_first_free(&store, &candidates)?;

    let origin = Origin::at(server.address);
    if let Some(links) = &mut seat.room_links {
        links.watch.origin = origin.clone();
        for seat_link in &mut links.seats {
            seat_link.link.origin = origin.clone();
        }
    }
    seat.link.origin = origin;
    seat.hosted_at = Some(server.address);
    Ok(server)
}

/// Returns the address that a setting means. Without any network, only this computer can join.
fn choose_address(setting: &str) -> Result<SocketAddr, String> {
    let setting = setting.trim();
    if setting.is_empty() {
        let ip = local_network_address().unwrap_or(Ipv4Addr::LOCALHOST);
        return Ok((ip, DEFAULT_PORT).into());
    }

    let with_default_port = || setting.parse::<IpAddr>().map(|ip| SocketAddr::new(ip, DEFAULT_PORT));
    match setting.parse::<SocketAddr>().or_else(|_| with_default_port()) {
        Ok(address) if !address.ip().is_unspecified() => Ok(address),
        _ => Err(
            "the address for hosting, in Settings, should be one of this computer's, such as 192.168.1.20"
                .into(),
        ),
    }
}

/// Starts a server at the first of these addresses on which it can listen.
fn start_at_first_free(store: &Path, addresses: &[SocketAddr]) -> Result<Server, String> {
    let mut last_failure = String::new();
    for &address in addresses {
        match Server::start(ServerOptions::new(store, address)) {
            Ok(server) => return Ok(server),
            Err(error @ StartError::Listen { .. }) => last_failure = error.to_string(),
            Err(error @ StartError::Store { .. }) => return Err(error.to_string()),
        }
    }
    Err(last_failure)
}
