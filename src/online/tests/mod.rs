//! Tests of playing by link. Those that use a network talk only to a server of their own, on loopback.

mod clocks;
mod fuzzing;
mod links;
mod offers;
pub(crate) mod running_server;
mod seats;
mod server;
mod store;
mod test_room;
mod unreliable_network;
