//! What the program is asking or telling the player. The panels show it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::Step;
use super::controls::Control;
use super::store::RecentGame;
use crate::notation::GameFile;
use crate::rules::Game;

const NEWS_STAYS: Duration = Duration::from_secs(4);
const MOST_NOTICES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Dialog>()
        .init_resource::<Notices>()
        .add_systems(Update, open.in_set(Step::HandleFiles));
}

#[derive(Resource, Default)]
pub(super) enum Dialog {
    #[default]
    None,
    Gallery,
    Help,
    Rules,
    Settings,
    Players,
    Resign,
    Draw,
    Recent(Vec<RecentGame>),
    /// A file, or a pasted text, with more than one game.
    Games(Arc<GameFile>, Option<PathBuf>),
    /// Why a game cannot be read to its end, and the part that can.
    Unreadable(String, Option<Box<Game>>),
    ChooseFile(Errand),
}

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Errand {
    Open,
    Save,
    Picture,
    Diagram,
}

impl Dialog {
    pub(super) fn is_open(&self) -> bool {
        !matches!(self, Dialog::None)
    }
}

fn open(mut controls: MessageReader<Control>, mut dialog: ResMut<Dialog>) {
    for control in controls.read() {
        *dialog = match control {
            Control::NewGame => Dialog::Gallery,
            Control::Help => Dialog::Help,
            Control::Rules => Dialog::Rules,
            Control::Settings => Dialog::Settings,
            Control::Players => Dialog::Players,
            Control::Open => Dialog::ChooseFile(Errand::Open),
            Control::SaveAs => Dialog::ChooseFile(Errand::Save),
            Control::ExportPicture => Dialog::ChooseFile(Errand::Picture),
            Control::ExportDiagram => Dialog::ChooseFile(Errand::Diagram),
            _ => continue,
        };
    }
}

#[derive(Resource, Default)]
pub(super) struct Notices(pub Vec<Notice>);

pub(super) struct Notice {
    pub text: String,
    /// A fault has no end: it stays until it is dismissed.
    pub until: Option<Instant>,
}

impl Notices {
    pub(super) fn tell(&mut self, text: impl ToString) {
        self.0.retain(|notice| notice.until.is_none());
        self.add(text.to_string(), Some(Instant::now() + NEWS_STAYS));
    }

    pub(super) fn warn(&mut self, text: impl ToString) {
        self.add(text.to_string(), None);
    }

    fn add(&mut self, text: String, until: Option<Instant>) {
        self.0.retain(|notice| notice.text != text);
        self.0.drain(..self.0.len().saturating_sub(MOST_NOTICES - 1));
        self.0.push(Notice { text, until });
    }
}
