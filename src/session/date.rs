//! The date and time at which a game began, as its `Date` and `Time` tags record them.

use jiff::civil::DateTime;

use super::Session;
use crate::notation::tag;
use crate::rules::Game;

impl Session {
    /// Records when the game began, in local time.
    pub(crate) fn set_date(&mut self, begun: DateTime) {
        set_date(&mut self.game, begun);
        self.revision += 1;
    }
}

/// Records in a game's tags when it began, in local time.
pub(crate) fn set_date(game: &mut Game, begun: DateTime) {
    let [date, time] = date_tags(begun);
    game.set_tag(tag::DATE, &date);
    game.set_tag(tag::TIME, &time);
}

/// Returns the values of the `Date` and `Time` tags for a moment, such as `["1915.03.07", "20:05:00"]`.
pub(crate) fn date_tags(moment: DateTime) -> [String; 2] {
    let date = moment.strftime("%Y.%m.%d").to_string();
    let time = moment.strftime("%H:%M:%S").to_string();
    [date, time]
}

/// Returns the present date and time in the user's time zone.
pub(crate) fn local_time() -> DateTime {
    jiff::ZonedDateTime::now().datetime()
}
