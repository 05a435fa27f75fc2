//! Notices: the short messages that appear beside the board. The `shell` plugin draws them.
//!
//! There are two kinds. News disappears after a few seconds, or when the next news arrives. A warning stays
//! until the player dismisses it. Either may carry a button.

use std::time::{Duration, Instant};

use bevy::prelude::*;

/// How long short news is shown.
const SHORT_LIFETIME: Duration = Duration::from_secs(4);

/// How long news is shown if it takes longer to read, or offers to undo something.
const LONG_LIFETIME: Duration = Duration::from_secs(10);

/// The most notices that are shown at once. A further one pushes out the oldest.
const MAX_NOTICES: usize = 3;

/// The notices that are shown, oldest first.
#[derive(Resource, Default)]
pub(crate) struct Notices(pub Vec<Notice>);

impl Notices {
    /// Shows short news for a few seconds.
    pub(crate) fn tell(&mut self, text: impl ToString) {
        self.add(Notice::news(text, SHORT_LIFETIME));
    }

    /// Shows news that takes longer to read.
    pub(crate) fn announce(&mut self, text: impl ToString) {
        self.add(Notice::news(text, LONG_LIFETIME));
    }

    /// Shows a warning until the player dismisses it.
    pub(crate) fn warn(&mut self, text: impl ToString) {
        self.add(Notice::warning(text));
    }

    /// Shows a notice with a button. An offer to undo is news, and an offer to try again is a warning.
    pub(crate) fn offer(&mut self, text: impl ToString, button: NoticeAction) {
        let mut notice =
            if button.is_undo { Notice::news(text, LONG_LIFETIME) } else { Notice::warning(text) };
        notice.action = Some(button);
        self.add(notice);
    }

    /// Removes the notice with exactly this text, if there is one.
    pub(crate) fn withdraw(&mut self, text: &str) {
        let Notices(notices) = self;
        notices.retain(|notice| notice.text != text);
    }

    /// Removes any notice that offers to undo something.
    pub(crate) fn withdraw_undo(&mut self) {
        let Notices(notices) = self;
        notices.retain(|notice| !notice.offers_undo());
    }

    /// Returns the texts of the notices, oldest first.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let Notices(notices) = self;
        notices.iter().map(|notice| notice.text.as_str())
    }

    /// Adds a notice. It replaces any with the same text, and news replaces earlier news.
    fn add(&mut self, new_notice: Notice) {
        self.withdraw(&new_notice.text);

        let Notices(notices) = self;
        if new_notice.is_news() {
            notices.retain(|notice| !notice.is_news());
        }
        notices.push(new_notice);

        let surplus = notices.len().saturating_sub(MAX_NOTICES);
        notices.drain(..surplus);
    }
}

/// One message for the player.
pub(crate) struct Notice {
    pub text: String,
    /// When the notice disappears, or `None` for a warning, which stays until it is dismissed.
    pub expires_at: Option<Instant>,
    /// The notice's button, if it has one.
    pub action: Option<NoticeAction>,
}

impl Notice {
    /// Makes a notice that disappears after `lifetime`.
    fn news(text: impl ToString, lifetime: Duration) -> Notice {
        Notice { text: text.to_string(), expires_at: Some(Instant::now() + lifetime), action: None }
    }

    /// Makes a notice that stays until it is dismissed.
    fn warning(text: impl ToString) -> Notice {
        Notice { text: text.to_string(), expires_at: None, action: None }
    }

    /// Returns whether the notice disappears by itself.
    fn is_news(&self) -> bool {
        self.expires_at.is_some()
    }

    /// Returns whether the notice has a button that undoes something.
    fn offers_undo(&self) -> bool {
        self.action.as_ref().is_some_and(|action| action.is_undo)
    }
}

/// A button on a notice.
pub(crate) struct NoticeAction {
    pub label: &'static str,
    /// Whether the button undoes a change.
    pub is_undo: bool,
    /// Runs when the button is clicked.
    pub apply: Box<dyn Fn(&mut Commands) + Send + Sync>,
}

impl NoticeAction {
    /// Makes a button that undoes a change by sending `message`.
    pub(crate) fn undo(label: &'static str, message: impl Message + Clone) -> NoticeAction {
        NoticeAction { label, is_undo: true, apply: Box::new(sender_of(message)) }
    }

    /// Makes a "Try again" button that sends `message`.
    pub(crate) fn retry(message: impl Message + Clone) -> NoticeAction {
        NoticeAction::on_warning("Try again", message)
    }

    /// Makes a button that sends `message`, for a notice that stays until it is dismissed.
    pub(crate) fn on_warning(label: &'static str, message: impl Message + Clone) -> NoticeAction {
        NoticeAction { label, is_undo: false, apply: Box::new(sender_of(message)) }
    }
}

/// Returns a function that sends a copy of `message` whenever it is called.
fn sender_of(message: impl Message + Clone) -> impl Fn(&mut Commands) + Send + Sync {
    move |commands| {
        commands.write_message(message.clone());
    }
}
