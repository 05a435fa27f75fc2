//! What the program is telling the player: news that passes, and faults that stay.

use std::time::{Duration, Instant};

use bevy::prelude::*;

const NEWS_STAYS: Duration = Duration::from_secs(4);
const OFFER_STAYS: Duration = Duration::from_secs(10);
const MOST_NOTICES: usize = 3;

#[derive(Resource, Default)]
pub(crate) struct Notices(pub Vec<Notice>);

pub(crate) struct Notice {
    pub text: String,
    /// A fault has no end: it stays until it is dismissed.
    pub until: Option<Instant>,
    pub remedy: Option<NoticeAction>,
}

/// A button on a notice.
pub(crate) struct NoticeAction {
    pub label: &'static str,
    /// Else it tries again what has failed.
    pub is_undo: bool,
    pub apply: Box<dyn Fn(&mut Commands) + Send + Sync>,
}

impl NoticeAction {
    pub(crate) fn undo(label: &'static str, message: impl Message + Clone) -> NoticeAction {
        NoticeAction { label, is_undo: true, ..NoticeAction::retry(message) }
    }

    pub(crate) fn retry(message: impl Message + Clone) -> NoticeAction {
        NoticeAction {
            label: "Try again",
            is_undo: false,
            apply: Box::new(move |commands| _ = commands.write_message(message.clone())),
        }
    }
}

impl Notices {
    pub(crate) fn tell(&mut self, text: impl ToString) {
        self.add(text, Some(NEWS_STAYS), None);
    }

    /// For news that takes longer to read.
    pub(crate) fn announce(&mut self, text: impl ToString) {
        self.add(text, Some(OFFER_STAYS), None);
    }

    pub(crate) fn warn(&mut self, text: impl ToString) {
        self.add(text, None, None);
    }

    pub(crate) fn offer(&mut self, text: impl ToString, remedy: NoticeAction) {
        self.add(text, remedy.is_undo.then_some(OFFER_STAYS), Some(remedy));
    }

    pub(crate) fn withdraw(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != text);
    }

    pub(crate) fn withdraw_undo(&mut self) {
        self.0.retain(|notice| notice.remedy.as_ref().is_none_or(|remedy| !remedy.is_undo));
    }

    /// News takes the place of earlier news.
    fn add(&mut self, text: impl ToString, stays: Option<Duration>, remedy: Option<NoticeAction>) {
        let text = text.to_string();
        self.0.retain(|notice| notice.text != text && (stays.is_none() || notice.until.is_none()));
        self.0.drain(..self.0.len().saturating_sub(MOST_NOTICES - 1));
        self.0.push(Notice { text, until: stays.map(|stays| Instant::now() + stays), remedy });
    }
}
