//! Matches: one game after another between the same players, who change colours each time.
//!
//! A match has no file of its own. Each of its games carries three tags: `MatchId`, which all of them share,
//! `Round`, which is the game's number, and `MatchScore`, which holds the points before that game by colour,
//! such as `"1.5 0.5"`.

use std::cmp::Reverse;
use std::fmt;

use super::random_id::random_id;
use super::{Seat, Session, distinct_title};
use crate::notation::{score_of_line, tag};
use crate::rules::{Game, Player};

impl Session {
    /// Returns whether this game belongs to a match.
    pub(crate) fn is_in_match(&self) -> bool {
        self.game.tag(tag::MATCH_SCORE).is_some()
    }

    /// Returns this game's number in its match, counted from 1. A game outside any match has the number 1.
    pub(crate) fn game_number(&self) -> u32 {
        if self.is_in_match()
            && let Some(round) = self.game.tag(tag::ROUND)
            && let Ok(number) = round.parse()
        {
            return number;
        }
        1
    }

    /// Returns a player's points in the match so far, including this game's once it is over.
    pub(crate) fn points(&self, player: Player) -> Points {
        let earlier = self.points_before_this_game(player).unwrap_or(Points::ZERO);
        earlier.saturating_add(self.points_from_this_game(player))
    }

    /// Reads a player's points from the `MatchScore` tag. Returns `None` if the tag has no number for them.
    fn points_before_this_game(&self, player: Player) -> Option<Points> {
        let score = self.game.tag(tag::MATCH_SCORE)?;
        let share = score.split(' ').nth(player.index())?;
        let points = share.parse().ok()?;
        Some(Points::from_f64(points))
    }

    /// Returns the points that a player has won in this game, which are none until it is over.
    fn points_from_this_game(&self, player: Player) -> Points {
        if self.outcome().is_none() {
            return Points::ZERO;
        }

        // The result has a share for each player, as in "1/2-1/2" or "0-0-1".
        let shares = score_of_line(&self.game, self.live);
        match shares.split('-').nth(player.index()) {
            Some("1") => Points::ONE,
            Some("1/2") => Points::HALF,
            _ => Points::ZERO,
        }
    }

    /// Returns the score of the match with the leader first, such as "Anna: 1½,  Ben: ½".
    pub(crate) fn match_score(&self) -> String {
        let title = |player| distinct_title(&self.game, player);

        // Players with equal points are in alphabetical order.
        let mut players = self.game.variant().turn_order.clone();
        players.sort_by_cached_key(|&player| (Reverse(self.points(player)), title(player)));

        let mut shares = Vec::new();
        for player in players {
            shares.push(format!("{}: {}", title(player), self.points(player)));
        }
        shares.join(",  ")
    }

    /// Makes this game the first of a match, unless it is in a match or has a round of its own already.
    pub(crate) fn start_match(&mut self) {
        let has_round = tag::known_value(&self.game, tag::ROUND).is_some();
        if self.is_in_match() || has_round {
            return;
        }

        let player_count = self.game.variant().players().len();
        let no_points = vec!["0"; player_count].join(" ");
        self.game.set_tag(tag::ROUND, "1");
        self.game.set_tag(tag::MATCH_ID, &random_id());
        self.game.set_tag(tag::MATCH_SCORE, &no_points);
        self.revision += 1;
    }

    /// Returns the next game of the match, which has the same starting position and time control.
    ///
    /// Each player takes the colour that moves just before their old one. So two players swap colours, and
    /// three take every colour in turn.
    pub(crate) fn rematch(&self) -> Game {
        let order_of_play = &self.game.variant().turn_order;
        let player_count = order_of_play.len();

        // Each player's seat and points move with them to their new colour.
        let mut setup = self.setup();
        let mut points_by_colour = vec![String::new(); player_count];
        for (new_place, new_colour) in order_of_play.iter().enumerate() {
            let old_place = (new_place + 1) % player_count;
            let old_colour = order_of_play[old_place];
            setup.seats[new_colour.index()] = self.seat_for_rematch(old_place);
            points_by_colour[new_colour.index()] = self.points(old_colour).to_f64().to_string();
        }

        let mut next_game = Game::new(self.game.start().clone());
        self.write_match_tags(&mut next_game, &points_by_colour);
        setup.write_tags(&mut next_game);
        next_game
    }

    /// Returns the seat for the next game of whoever has this place in the order of play, counted from 0.
    fn seat_for_rematch(&self, place: usize) -> Seat {
        let order_of_play = &self.game.variant().turn_order;
        let human_count =
            order_of_play.iter().filter(|&&player| self.computer_level(player).is_none()).count();
        let mut seat = Seat::from_tags(&self.game, order_of_play[place]);

        // A human without a name is called by their colour, which changes with every game. So where several
        // humans play, each gets a lasting name for the score.
        let is_nameless_human = seat == Seat::default();
        if is_nameless_human && human_count > 1 {
            seat.name = format!("Player {}", place + 1);
        }
        seat
    }

    /// Writes the tags that make `next_game` the game after this one in the match.
    fn write_match_tags(&self, next_game: &mut Game, points_by_colour: &[String]) {
        for name in [tag::EVENT, tag::SITE, tag::MATCH_ID] {
            let value = self.game.tag(name).unwrap_or_default();
            next_game.set_tag(name, value);
        }
        if next_game.tag(tag::MATCH_ID).is_none() {
            next_game.set_tag(tag::MATCH_ID, &random_id());
        }

        let next_number = self.game_number().saturating_add(1);
        next_game.set_tag(tag::ROUND, &next_number.to_string());
        next_game.set_tag(tag::MATCH_SCORE, &points_by_colour.join(" "));
    }
}

/// A player's points in a match. They are displayed as chess players write them, such as "1½".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points {
    halves: u32,
}

impl Points {
    /// The points for a loss.
    const ZERO: Points = Points { halves: 0 };
    /// The points for a draw.
    const HALF: Points = Points { halves: 1 };
    /// The points for a win.
    const ONE: Points = Points { halves: 2 };

    /// Converts a number such as 1.5, rounding down to a half.
    fn from_f64(points: f64) -> Points {
        Points { halves: (points * 2.0) as u32 }
    }

    fn to_f64(self) -> f64 {
        f64::from(self.halves) / 2.0
    }

    fn saturating_add(self, other: Points) -> Points {
        Points { halves: self.halves.saturating_add(other.halves) }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let whole_points = self.halves / 2;
        let has_half = self.halves % 2 == 1;

        if !has_half {
            write!(formatter, "{whole_points}")
        } else if whole_points == 0 {
            write!(formatter, "½")
        } else {
            write!(formatter, "{whole_points}½")
        }
    }
}
