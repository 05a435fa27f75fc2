//! Everything that searches: pure logic on top of the rules.

pub(crate) mod solver;
