//! The "Add to my exhibit" dialog, which adds what is on the screen to one of the player's own exhibits.
//!
//! An exhibit is a series of steps, each a position or a drawing with a caption. The dialog asks for the new
//! step's caption and for the exhibit that gets it, and sends an [`EditExhibit`] to the museum.

use std::path::PathBuf;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{self, Key, Ui, vec2};

use super::visible_content::VisibleContent;
use crate::app::dialog::Dialog;
use crate::app::screens::museum::{EditExhibit, OwnExhibits};
use crate::app::widgets::{Docking, modal, named, note, primary_button, right_to_left_row, section_heading};
use crate::exhibits::{MAX_CAPTION_LENGTH, ScriptStep};
use crate::text::{capitalised, excerpt};

/// The size of the dialog in points. A height of 0 fits it to its contents.
const DIALOG_SIZE: egui::Vec2 = vec2(480.0, 0.0);

/// The entry in the menu of exhibits that starts a new one.
const NEW_EXHIBIT_LABEL: &str = "A new exhibit";

/// The most characters that can be typed into the title of a new exhibit.
const MAX_TITLE_LENGTH: usize = 100;

/// An index beyond the last step of any exhibit. A step that is inserted there goes at the end.
const AFTER_LAST_STEP: usize = usize::MAX;

/// Shows the "Add to my exhibit" dialog while it is open.
pub(super) fn show(
    docking: Res<Docking>,
    own_exhibits: Res<OwnExhibits>,
    visible: VisibleContent,
    mut dialog: ResMut<Dialog>,
    mut edits: MessageWriter<EditExhibit>,
    mut draft: Local<Option<StepDraft>>,
) {
    if !matches!(*dialog, Dialog::AddToExhibit) {
        *draft = None;
        return;
    }

    let exhibits = list_exhibits(&own_exhibits);
    let draft =
        draft.get_or_insert_with(|| StepDraft::new(&visible, default_exhibit(&exhibits, &own_exhibits)));

    let should_close = modal(&docking.ctx, "Add to my exhibit", DIALOG_SIZE, |ui| {
        let step = match &draft.step {
            Ok(step) => step.clone(),
            Err(reason) => {
                note(ui, &capitalised(reason));
                return false;
            }
        };

        let is_confirmed = show_form(ui, draft, &exhibits, &visible);
        if is_confirmed {
            edits.write(make_edit(step, draft, &visible));
        }
        is_confirmed
    });
    if should_close {
        *dialog = Dialog::None;
    }
}

/// What the dialog holds while it is open.
pub(super) struct StepDraft {
    /// The step as it was made when the dialog opened, or why the current screen cannot become one.
    step: Result<ScriptStep, String>,
    /// The step's caption as typed so far.
    caption: String,
    /// The file of the exhibit that gets the step, or `None` to start a new exhibit with it.
    exhibit_path: Option<PathBuf>,
    /// The title that the exhibit gets if it is a new one.
    new_exhibit_title: String,
    /// Whether the caption's field has yet to be given the keyboard focus.
    needs_focus: bool,
}

impl StepDraft {
    /// Makes a draft of what is on the screen, to be added to the exhibit at `exhibit_path`.
    fn new(visible: &VisibleContent, exhibit_path: Option<PathBuf>) -> StepDraft {
        let step = visible.to_step();
        let caption = match &step {
            Ok(step) => step.caption.clone(),
            Err(_) => String::new(),
        };
        StepDraft {
            // In its new exhibit, the step cannot rely on the steps that now come before it.
            step: step.map(|step| step.to_standalone_script()),
            caption,
            exhibit_path,
            new_exhibit_title: "My exhibit".into(),
            needs_focus: true,
        }
    }
}

/// One of the player's exhibits, as the dialog's menu lists it.
struct ListedExhibit {
    path: PathBuf,
    /// The exhibit's title, cut short if it is long.
    title: String,
}

/// Returns the player's exhibits, without those whose files cannot be read.
fn list_exhibits(own_exhibits: &OwnExhibits) -> Vec<ListedExhibit> {
    let mut exhibits = Vec::new();
    for exhibit in &own_exhibits.files {
        if let Ok(presentation) = &exhibit.presentation {
            let title = excerpt(&presentation.info.title);
            exhibits.push(ListedExhibit { path: exhibit.path.clone(), title });
        }
    }
    exhibits
}

/// Returns the listed exhibit whose file is at `path`, or `None` if there is no path or no such exhibit.
fn find_exhibit<'a>(exhibits: &'a [ListedExhibit], path: Option<&PathBuf>) -> Option<&'a ListedExhibit> {
    let path = path?;
    exhibits.iter().find(|exhibit| exhibit.path == *path)
}

/// Returns the file of the exhibit that the dialog proposes: the one that was last added to, or else the
/// first. Returns `None` if the player has no exhibits.
fn default_exhibit(exhibits: &[ListedExhibit], own_exhibits: &OwnExhibits) -> Option<PathBuf> {
    let last_added_to = find_exhibit(exhibits, own_exhibits.last_edited.as_ref());
    let exhibit = last_added_to.or(exhibits.first())?;
    Some(exhibit.path.clone())
}

/// Shows the widgets that edit `draft`. Returns whether the player has confirmed, by the button or by Enter.
fn show_form(
    ui: &mut Ui,
    draft: &mut StepDraft,
    exhibits: &[ListedExhibit],
    visible: &VisibleContent,
) -> bool {
    section_heading(ui, "Caption");
    show_caption_field(ui, draft);

    section_heading(ui, "At the end of");
    show_exhibit_menu(ui, &mut draft.exhibit_path, exhibits);
    if draft.exhibit_path.is_none() {
        show_title_field(ui, &mut draft.new_exhibit_title);
    }

    if visible.board.illustration.is_some() {
        note(ui, "The drawing's animation starts again in the talk, and you can turn it there.");
    } else {
        note(ui, "The step keeps the view, the arrows and the piece that you have picked up.");
    }

    // While the menu is open, Enter belongs to the menu.
    let is_entered = !egui::Popup::is_any_open(ui.ctx()) && ui.input(|input| input.key_pressed(Key::Enter));
    let add_button = right_to_left_row(ui, |ui| primary_button(ui, "Add the step"));
    add_button.clicked() || is_entered
}

/// Shows the field for the step's caption, which takes the keyboard focus when the dialog opens.
fn show_caption_field(ui: &mut Ui, draft: &mut StepDraft) {
    // Without a return key, Enter confirms the dialog instead of starting a new line.
    let field = egui::TextEdit::multiline(&mut draft.caption)
        .desired_rows(4)
        .char_limit(MAX_CAPTION_LENGTH)
        .return_key(None)
        .hint_text("The caption for this step")
        .desired_width(f32::INFINITY);
    let field = named(ui.add(field), "Step's caption");

    if draft.needs_focus {
        draft.needs_focus = false;
        field.request_focus();
        // Typing then replaces the caption that is proposed.
        select_all(ui.ctx(), field.id, &draft.caption);
    }
}

/// Selects the whole of `text` in the text field with the id `field_id`.
fn select_all(ctx: &egui::Context, field_id: egui::Id, text: &str) {
    let start = CCursor::default();
    let end = CCursor::new(text.chars().count());

    let mut field_state = egui::TextEdit::load_state(ctx, field_id).unwrap_or_default();
    field_state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
    field_state.store(ctx, field_id);
}

/// Shows the drop-down menu that sets `chosen_path` to an exhibit's file, or to `None` for a new exhibit.
fn show_exhibit_menu(ui: &mut Ui, chosen_path: &mut Option<PathBuf>, exhibits: &[ListedExhibit]) {
    let selected_text = match find_exhibit(exhibits, chosen_path.as_ref()) {
        Some(exhibit) => exhibit.title.as_str(),
        None => NEW_EXHIBIT_LABEL,
    };
    let combo_box = egui::ComboBox::from_id_salt("exhibit")
        .width(ui.available_width())
        .truncate()
        .selected_text(selected_text);

    let menu = combo_box.show_ui(ui, |ui| {
        for exhibit in exhibits {
            let row = ui.selectable_value(chosen_path, Some(exhibit.path.clone()), &exhibit.title);
            named(row, &exhibit.title);
        }
        let new_exhibit_row = ui.selectable_value(chosen_path, None, NEW_EXHIBIT_LABEL);
        named(new_exhibit_row, NEW_EXHIBIT_LABEL);
    });
    named(menu.response, "Exhibit");
}

/// Shows the field for the title of a new exhibit.
fn show_title_field(ui: &mut Ui, title: &mut String) {
    let field = egui::TextEdit::singleline(title)
        .hint_text("Its title")
        .char_limit(MAX_TITLE_LENGTH)
        .margin(vec2(8.0, 6.0))
        .desired_width(f32::INFINITY);
    named(ui.add(field), "Exhibit's title");
}

/// Returns the edit that adds `step`, with the draft's caption, to the exhibit that the draft names.
fn make_edit(mut step: ScriptStep, draft: &StepDraft, visible: &VisibleContent) -> EditExhibit {
    step.set_caption(&draft.caption);

    // If the step is taken from another exhibit or a lesson, the player's exhibit credits the same sources.
    let source = visible.presentation_info().cloned();
    match &draft.exhibit_path {
        Some(path) => EditExhibit::InsertStep(path.clone(), AFTER_LAST_STEP, step, source),
        None => EditExhibit::Create(draft.new_exhibit_title.clone(), step, source),
    }
}
