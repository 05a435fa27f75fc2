//! The variant that is chosen, and what is said of any.

use std::sync::Arc;

use crate::rules::Variant;
use crate::session::GameSetup;

pub(crate) struct GalleryChoice {
    pub variant: Arc<Variant>,
    pub arrangements: GameSetup,
    /// The players and clocks of the last game, with which the gallery opened.
    pub inherited: GameSetup,
    /// The gallery's own copy of it when it was chosen, to notice when its file is read again.
    pub entry: Option<Arc<Variant>>,
    pub fault: Option<String>,
    /// It is yet to be scrolled to, and the keyboard given to the button that starts it.
    pub is_new: bool,
    /// No other widget has the keyboard.
    pub takes_arrows: bool,
}

pub(crate) fn is_same(a: &Variant, b: &Variant) -> bool {
    a.id() == b.id() && a.definition.own_texts().next().is_some() == b.definition.own_texts().next().is_some()
}

pub(crate) fn facts(variant: &Variant) -> String {
    format!("{} · {} players", variant.size_name(), variant.players().len())
}
