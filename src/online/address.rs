//! Finds the address at which the other computers of a home or a club reach this one.
//!
//! The address comes from the list of network interfaces, so nothing is sent anywhere to find it.

use std::net::{IpAddr, Ipv4Addr};

/// The port on which a server listens unless it is told otherwise.
pub(crate) const DEFAULT_PORT: u16 = 1908;

/// How the names begin of interfaces that lead to containers, virtual machines or tunnels.
const VIRTUAL_INTERFACES: [&str; 9] =
    ["docker", "br-", "veth", "virbr", "vbox", "vmnet", "vEthernet", "tun", "utun"];

/// Returns this computer's address on a private network, or `None` if it is on none.
pub(crate) fn local_network_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    best_address(interfaces.iter().map(|interface| (interface.name.as_str(), interface.ip())))
}

/// Chooses among named interfaces. A public address is never chosen, since the whole internet could reach it.
fn best_address<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Option<Ipv4Addr> {
    let private_interfaces = interfaces.filter_map(|(name, address)| match address {
        IpAddr::V4(address) if address.is_private() => Some((name, address)),
        _ => None,
    });
    let is_virtual = |name: &str| VIRTUAL_INTERFACES.iter().any(|prefix| name.starts_with(prefix));
    let (_name, address) = private_interfaces.min_by_key(|&(name, _)| is_virtual(name))?;
    Some(address)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best_of(interfaces: &[(&'static str, &str)]) -> Option<String> {
        let parsed = interfaces.iter().map(|&(name, address)| (name, address.parse().unwrap()));
        best_address(parsed).map(|address| address.to_string())
    }

    #[test]
    fn the_home_network_is_preferred_and_a_public_address_is_never_chosen() {
        let laptop = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "192.168.1.20")];
        assert_eq!(best_of(&laptop).as_deref(), Some("192.168.1.20"));

        let rented_machine = [("lo", "127.0.0.1"), ("eth0", "203.0.113.7"), ("eth0", "2001:db8::7")];
        assert_eq!(best_of(&rented_machine), None);
    }
}
