//! Names for widgets, by which screen readers, tests and scripts find them.

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::util::IdTypeMap;
use bevy_egui::egui::{self, Pos2, Response};

/// Gives a widget a name, and returns the widget.
///
/// Tests and scripts find the widget by this name. A screen reader gets it too, unless the widget already has
/// a label that can be read aloud.
pub(crate) fn named(widget: Response, name: &str) -> Response {
    // egui describes its own widgets to a screen reader, but not those that the app paints itself.
    widget.ctx.accesskit_node_builder(widget.id, |node| {
        if node.role() == Role::Unknown {
            node.set_role(Role::Button);
        }
        let has_readable_label = node.label().is_some_and(|label| label.contains(char::is_alphanumeric));
        if !has_readable_label {
            node.set_label(name);
        }
    });

    widget.ctx.data_mut(|data| WidgetNames::stored_in(data).record(name, widget.rect.center()));
    widget
}

/// Sets what a screen reader calls a widget, where that should differ from the name that scripts use.
pub(crate) fn with_spoken_label(widget: Response, label: &str) -> Response {
    widget.ctx.accesskit_node_builder(widget.id, |node| node.set_label(label));
    widget
}

/// A record of where the named widgets are, kept in egui's memory.
///
/// Nothing is recorded before the first call of [`WidgetNames::take`], so ordinary play does not pay for it.
#[derive(Clone, Default)]
pub(crate) struct WidgetNames {
    /// The name and the centre of each widget, or `None` if recording has not begun.
    recorded: Option<Vec<(String, Pos2)>>,
}

impl WidgetNames {
    /// Returns the name and the centre of each widget that was shown since the last call, and records afresh.
    pub(crate) fn take(ctx: &egui::Context) -> Vec<(String, Pos2)> {
        let recorded = ctx.data_mut(|data| WidgetNames::stored_in(data).recorded.replace(Vec::new()));
        recorded.unwrap_or_default()
    }

    /// Returns the one record in egui's memory. It belongs to no widget, so it is stored under the null id.
    fn stored_in(data: &mut IdTypeMap) -> &mut WidgetNames {
        data.get_temp_mut_or_default(egui::Id::NULL)
    }

    /// Notes a widget, if recording has begun.
    fn record(&mut self, name: &str, centre: Pos2) {
        if let Some(recorded) = &mut self.recorded {
            recorded.push((name.into(), centre));
        }
    }
}
