//! Measurements that take minutes. They are ignored tests, which `docs/performance.md` shows how to run.

pub(super) mod arena;
mod jocly;
mod matches;
mod speed;
mod tuning;

/// A setting from the environment.
fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} cannot be `{text}`")))
}
