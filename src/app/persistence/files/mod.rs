//! Opening, saving and pasting games. Whatever waits for the disk does so on another thread.
//!
//! Requests are served one at a time and in order, so each sees what the one before it has done.

mod creating;
mod letters;
mod listing;
mod opening;
mod params;
mod quitting;
mod reading;
mod rematch;
mod saving;

pub(crate) use params::FileQueue;

use bevy::prelude::*;
use bevy::window::{FileDragAndDrop, WindowCloseRequested};
use bevy_egui::EguiClipboard;
use params::FileParams;

use crate::app::controls::Control;
use crate::app::dialog::{Dialog, FilePurpose};
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::platform::{Job, Redraw};
use crate::app::requests::{FileRequest, RunningExport, Save};
use crate::app::schedule::AppSet;
use crate::library::Autosave;
use crate::notation::write_fen;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<FileQueue>()
        .init_resource::<RunningExport>()
        .add_systems(Update, (ask, serve, copy_fen).chain().in_set(AppSet::HandleFiles));
}

fn ask(
    mut controls: MessageReader<Control>,
    (mut drops, mut closings): (MessageReader<FileDragAndDrop>, MessageReader<WindowCloseRequested>),
    mut requests: MessageWriter<FileRequest>,
) {
    requests.write_batch(controls.read().filter_map(|control| match control {
        Control::Save => Some(FileRequest::Update),
        Control::Library => Some(FileRequest::ShowLibrary),
        Control::Rematch => Some(FileRequest::Rematch),
        Control::Quit => Some(FileRequest::Quit),
        _ => None,
    }));
    for event in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event {
            requests.write(FileRequest::Open(path_buf.clone()));
        }
    }
    requests.write_batch(closings.read().map(|_| FileRequest::Quit));
}

fn serve(mut requests: MessageReader<FileRequest>, mut files: FileParams, mut redraw: ResMut<Redraw>) {
    for request in requests.read() {
        if matches!(request, FileRequest::Quit)
            && files.queue.waiting.iter().any(|waiting| matches!(waiting, FileRequest::Quit))
        {
            files.warn_of_stuck_file();
        } else {
            files.queue.waiting.push_back(request.clone());
        }
    }
    if let Some((continuation, _)) = files.queue.task.as_ref().and_then(Job::poll) {
        files.queue.task = None;
        continuation(&mut files);
        redraw.request();
    }
    while files.queue.task.is_none()
        && let Some(request) = files.queue.waiting.pop_front()
    {
        files.handle(request);
    }
}

impl FileParams<'_> {
    fn handle(&mut self, request: FileRequest) {
        match request {
            FileRequest::Start(game) => self.begin(*game),
            FileRequest::PlayFrom(game) => self.play_from(*game),
            FileRequest::Salvage(game) => self.take(CurrentGame::new(Autosave::new(*game, None)), None),
            FileRequest::Swap(game) => self.swap(CurrentGame::begin(*game), None),
            FileRequest::Rematch => self.rematch(),
            FileRequest::Open(path) => self.open(path),
            FileRequest::OpenEntry(entry) => self.open_entry(*entry),
            FileRequest::Paste(text) => self.paste(text),
            FileRequest::FollowLetter(letter) => self.follow_letter(&letter),
            FileRequest::ShowLibrary => self.show_library(),
            FileRequest::Rename(path, title) => self.rename(path, title),
            FileRequest::Delete(entry) => self.delete(*entry),
            FileRequest::Restore => self.restore(),
            FileRequest::Update => match self.current.source() {
                Some(source) => self.save_as(Save::in_hand(self.current.serial, source.path.clone())),
                None => *self.dialog = Dialog::ChooseFile(FilePurpose::Save),
            },
            FileRequest::SaveAs(save) => self.save_as(save),
            FileRequest::Write(save, placement, conversion) => self.write(save, placement, conversion),
            FileRequest::Quit => self.quit(),
            FileRequest::CancelExportAndQuit => {
                self.export.0 = None;
                self.quit();
            }
            FileRequest::CreateVariant { name, text, choices } => self.create_variant(name, text, choices),
            FileRequest::Export(..) => {}
        }
    }
}

fn copy_fen(
    mut controls: MessageReader<Control>,
    current: Res<CurrentGame>,
    mut clipboard: ResMut<EguiClipboard>,
    mut notices: ResMut<Notices>,
) {
    for _ in controls.read().filter(|control| matches!(control, Control::CopyFen)) {
        match write_fen(current.position()) {
            Some(fen) => {
                clipboard.set_text(&fen);
                notices.tell("The position is on the clipboard as FEN.");
            }
            None => notices.tell("FEN has no form for this position."),
        }
    }
}
