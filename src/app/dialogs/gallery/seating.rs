//! Who is to play a new game: people at this desk, people elsewhere and the computer.

use crate::app::dialog::Opponent;
use crate::app::game::CurrentGame;
use crate::engine::SkillLevel;
use crate::rules::{Player, Variant};
use crate::session::{GameSetup, Seat};

/// The seats and the clocks of a new game, as the gallery's form holds them.
#[derive(Clone)]
pub(super) struct Seating {
    pub setup: GameSetup,
    /// For each side, whether it is for a person elsewhere.
    pub by_link: [bool; 3],
    /// Whether the moves are to be sent as letters.
    pub is_by_letter: bool,
    /// Whether the colours are drawn by lot when the game starts.
    pub is_colour_random: bool,
    /// The side of the player who fills in the form, as long as several people at this desk could be meant.
    preferred_side: Player,
}

impl Seating {
    /// Returns the seats and the clocks of the current game. `own_name` is the player's name in games by link.
    pub(super) fn of_current_game(current: &CurrentGame, own_name: &str) -> Seating {
        let mut setup = current.session.setup();
        let mut by_link = [false; 3];
        if let Some(remote) = current.remote.as_ref().filter(|remote| !remote.sides.is_empty()) {
            for &side in current.game().variant().players() {
                by_link[side.index()] =
                    setup.seats[side.index()].computer.is_none() && !remote.sides.contains(&side);
            }
            // The names of the match stay with it. The player's own comes from the settings.
            setup.seats.iter_mut().for_each(|seat| seat.name.clear());
            setup.seats[remote.sides[0].index()].name = own_name.into();
        }
        let preferred_side = current.game().variant().turn_order[0];
        Seating { setup, by_link, is_by_letter: false, is_colour_random: false, preferred_side }
    }

    /// Returns what kind of game the seats make. One seat by link is enough to make it a game by link.
    pub(super) fn opponent(&self, variant: &Variant) -> Opponent {
        let sides = variant.players();
        if sides.iter().any(|side| self.by_link[side.index()]) {
            Opponent::ByLink
        } else if sides.iter().any(|side| self.setup.seats[side.index()].computer.is_some()) {
            Opponent::Computer
        } else if self.is_by_letter {
            Opponent::ByLetter
        } else {
            Opponent::AtThisDesk
        }
    }

    /// Returns the sides that people at this desk play, in the order of play.
    pub(super) fn sides_at_this_desk(&self, variant: &Variant) -> Vec<Player> {
        let is_here =
            |side: &Player| !self.by_link[side.index()] && self.setup.seats[side.index()].computer.is_none();
        variant.turn_order.iter().copied().filter(is_here).collect()
    }

    /// Returns the side of the player who fills in the form.
    pub(super) fn own_side(&self, variant: &Variant) -> Player {
        let sides_here = self.sides_at_this_desk(variant);
        if sides_here.contains(&self.preferred_side) {
            return self.preferred_side;
        }
        sides_here.first().copied().unwrap_or(variant.turn_order[0])
    }

    /// Gives every side but the player's own to this kind of opponent.
    pub(super) fn set_opponent(&mut self, opponent: Opponent, variant: &Variant) {
        let own_side = self.own_side(variant);
        let known_level = self.setup.seats.iter().find_map(|seat| seat.computer);
        let level = known_level.unwrap_or(SkillLevel::BEGINNER);

        for &side in variant.players() {
            let is_opponent = side != own_side;
            let computer = (is_opponent && opponent == Opponent::Computer).then_some(level);
            let seat = &mut self.setup.seats[side.index()];
            if seat.computer.is_some() != computer.is_some() {
                *seat = Seat { name: String::new(), computer };
            }
            self.by_link[side.index()] = is_opponent && opponent == Opponent::ByLink;
        }
        self.preferred_side = own_side;
        self.is_by_letter = opponent == Opponent::ByLetter;
    }

    /// Moves the player to a side. The others keep their places in the order of play after the player.
    pub(super) fn take_side(&mut self, wanted: Player, variant: &Variant) {
        let order_of_play = &variant.turn_order;
        let place_of = |side| order_of_play.iter().position(|&listed| listed == side).unwrap_or(0);
        let steps = place_of(wanted) + order_of_play.len() - place_of(self.own_side(variant));

        let before = self.clone();
        for (place, old_side) in order_of_play.iter().enumerate() {
            let new_side = order_of_play[(place + steps) % order_of_play.len()];
            self.setup.seats[new_side.index()] = before.setup.seats[old_side.index()].clone();
            self.by_link[new_side.index()] = before.by_link[old_side.index()];
        }
        self.preferred_side = wanted;
    }

    /// Draws the colours by lot, if the player has asked for that.
    pub(super) fn draw_lots(&mut self, variant: &Variant) {
        if self.is_colour_random && self.opponent(variant) != Opponent::AtThisDesk {
            let lot = getrandom::u32().unwrap_or_default() as usize % variant.turn_order.len();
            self.take_side(variant.turn_order[lot], variant);
        }
    }

    /// Keeps the kind of game when the number of players changes. A third seat goes to the same kind of
    /// opponent as the second, and a player whose side is gone takes the first.
    pub(super) fn follow_variant(&mut self, old: &Variant, new: &Variant) {
        if old.players().len() == new.players().len() {
            return;
        }
        let opponent = self.opponent(old);
        if !new.players().contains(&self.own_side(old)) {
            self.take_side(old.turn_order[0], old);
        }
        self.preferred_side = self.own_side(old);
        self.set_opponent(opponent, new);
    }
}
