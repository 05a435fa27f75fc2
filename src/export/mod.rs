//! Exports diagrams, presentations and rules sheets as SVG, PNG, PDF, HTML or GIF files, without a window.
//!
//! Every picture is drawn as SVG first. `resvg` then turns it into pixels, and `krilla` into PDF.
//!
//! | module | job |
//! | --- | --- |
//! | `document` | the entry point: what can be exported, and in which formats |
//! | `progress` | how a long export reports its progress, and is cancelled |
//! | `pictures` | the picture of a presentation's step |
//! | `handout`, `rules_sheet` | what a presentation's handout and a variant's rules sheet say |
//! | `passage` | their texts and pictures, before these are laid out |
//! | `page_layout` | lays passages out on pages of A4 |
//! | `html` | makes a web page of passages or of a presentation |
//! | `animation` | makes a moving diagram of a presentation |
//! | `formats`, `gif_encoder` | encode PNG, PDF and GIF files |

mod animation;
mod document;
mod formats;
mod gif_encoder;
mod handout;
mod html;
mod page_layout;
mod passage;
mod pictures;
mod progress;
mod rules_sheet;
#[cfg(test)]
mod tests;

pub(crate) use document::{Document, lowercase_extension, write_export};
pub(crate) use formats::pixels_to_png;
pub(crate) use gif_encoder::GifEncoder;
pub(crate) use pictures::{diagram_with_last_move, draw_illustration};
