//! The dialog that makes a step of what is on show.

use std::path::PathBuf;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{self, vec2};

use super::visible_content::VisibleContent;
use crate::app::dialog::Dialog;
use crate::app::screens::museum::{EditExhibit, OwnExhibits};
use crate::app::widgets::{Docking, from_right, modal, named, note, primary, section};
use crate::exhibits::{LONGEST_CAPTION, ScriptStep};
use crate::text::{capitalised, excerpt};

const NEW: &str = "A new exhibit";

pub(crate) struct StepDraft {
    step: Result<ScriptStep, String>,
    caption: String,
    /// Nothing for a new one.
    exhibit: Option<PathBuf>,
    title: String,
    is_new: bool,
}

pub(crate) fn show(
    (docking, own, on_show): (Res<Docking>, Res<OwnExhibits>, VisibleContent),
    (mut dialog, mut edits): (ResMut<Dialog>, MessageWriter<EditExhibit>),
    mut draft: Local<Option<StepDraft>>,
) {
    if !matches!(*dialog, Dialog::AddToExhibit) {
        *draft = None;
        return;
    }
    let titles: Vec<_> = own
        .all
        .iter()
        .filter_map(|own| Some((own.path.clone(), excerpt(&own.tour.as_ref().ok()?.card.title))))
        .collect();
    let draft = draft.get_or_insert_with(|| {
        let step = on_show.step();
        let latest = titles.iter().find(|title| Some(&title.0) == own.latest.as_ref()).or(titles.first());
        StepDraft {
            caption: step.as_ref().map(|step| step.caption.clone()).unwrap_or_default(),
            step: step.map(|step| step.standing_alone()),
            exhibit: latest.map(|title| title.0.clone()),
            title: "My exhibit".into(),
            is_new: true,
        }
    });
    let closed = modal(&docking.ctx, "Add to my exhibit", vec2(480.0, 0.0), |ui| {
        let mut step = match &draft.step {
            Ok(step) => step.clone(),
            Err(reason) => {
                note(ui, &capitalised(reason));
                return false;
            }
        };
        section(ui, "Caption");
        let field = egui::TextEdit::multiline(&mut draft.caption)
            .desired_rows(4)
            .char_limit(LONGEST_CAPTION)
            .return_key(None)
            .hint_text("What you will say of it");
        let field = named(ui.add(field.desired_width(f32::INFINITY)), "Step's caption");
        if std::mem::take(&mut draft.is_new) {
            field.request_focus();
            // So that typing replaces the caption that is offered.
            let mut state = egui::TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            let end = CCursor::new(draft.caption.chars().count());
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::default(), end)));
            state.store(ui.ctx(), field.id);
        }
        section(ui, "At the end of");
        let chosen = titles
            .iter()
            .find(|title| Some(&title.0) == draft.exhibit.as_ref())
            .map_or(NEW, |title| &title.1);
        let list = egui::ComboBox::from_id_salt("exhibit")
            .width(ui.available_width())
            .truncate()
            .selected_text(chosen);
        let list = list.show_ui(ui, |ui| {
            for (path, title) in
                titles.iter().map(|(path, title)| (Some(path.clone()), title.as_str())).chain([(None, NEW)])
            {
                named(ui.selectable_value(&mut draft.exhibit, path, title), title);
            }
        });
        named(list.response, "Exhibit");
        if draft.exhibit.is_none() {
            let field = egui::TextEdit::singleline(&mut draft.title)
                .hint_text("Its title")
                .char_limit(100)
                .margin(vec2(8.0, 6.0));
            named(ui.add(field.desired_width(f32::INFINITY)), "Exhibit's title");
        }
        note(
            ui,
            match on_show.state.illustration {
                Some(_) => "The drawing plays afresh in the talk, and you can turn it there.",
                None => "The step keeps the view, the arrows and the piece that you have picked up.",
            },
        );
        let is_entered =
            !egui::Popup::is_any_open(ui.ctx()) && ui.input(|input| input.key_pressed(egui::Key::Enter));
        let adds = from_right(ui, |ui| primary(ui, "Add the step").clicked()) || is_entered;
        step.set_caption(&draft.caption);
        edits.write_batch(adds.then(|| match &draft.exhibit {
            Some(path) => EditExhibit::Insert(path.clone(), usize::MAX, step, on_show.card().cloned()),
            None => EditExhibit::Begin(draft.title.clone(), step, on_show.card().cloned()),
        }));
        adds
    });
    if closed {
        *dialog = Dialog::None;
    }
}
