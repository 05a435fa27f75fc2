//! Chess beyond the flat board.

// Parts of the rules serve only the window. The default build reports what is truly unused.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod rules;
mod text;
