//! Names for widgets, by which screen readers, tests and scripts find them.

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{self, Pos2, Response};

/// Where the named widgets are, collected only while someone keeps taking them.
#[derive(Clone, Default)]
pub(crate) struct WidgetNames(Option<Vec<(String, Pos2)>>);

impl WidgetNames {
    pub(crate) fn take(ctx: &egui::Context) -> Vec<(String, Pos2)> {
        ctx.data_mut(|data| data.get_temp_mut_or_default::<WidgetNames>(egui::Id::NULL).0.replace(Vec::new()))
            .unwrap_or_default()
    }
}

pub(crate) fn named(response: Response, name: &str) -> Response {
    // egui describes its own widgets, but not those that are painted here.
    response.ctx.accesskit_node_builder(response.id, |node| {
        if node.role() == Role::Unknown {
            node.set_role(Role::Button);
        }
        if node.label().is_none_or(|label| !label.contains(char::is_alphanumeric)) {
            node.set_label(name);
        }
    });
    response.ctx.data_mut(|data| {
        if let Some(list) = &mut data.get_temp_mut_or_default::<WidgetNames>(egui::Id::NULL).0 {
            list.push((name.into(), response.rect.center()));
        }
    });
    response
}

/// For a widget that a screen reader should call something else than scripts do.
pub(crate) fn spoken(response: Response, label: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(label));
    response
}
