//! Writing a variant file that inherits from an existing variant and changes only its start position.
//!
//! The position editor uses this to save a setup as a variant. The result looks like this, followed by
//! the platforms and the options if the parent has any:
//!
//! ```ron
//! (
//!     parent: "raumschach",
//!     name: "Mine",
//!     summary: "Raumschach, with armies of your own.",
//!     provenance: HouseRule,
//!     // Each army is written from White's side.
//!     army: None,
//!     white: (army: {
//!         "Ac1": "K", "Ac2": "P",
//!     }),
//!     black: (army: {
//!         "Ac1": "K",
//!     }),
//! )
//! ```

use super::compile::read_lattice;
use super::keys::player_key;
use super::reader::FieldReader;
use super::tree::Node;
use crate::rules::variant::VariantOption;
use crate::rules::{Board, Platforms, Player, Setup, Variant};

/// How many entries of an army are written on one line.
const ENTRIES_PER_LINE: usize = 8;

/// One entry of a player's `army` table.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ArmyEntry {
    /// The name of a cell, or of a set of cells.
    key: String,
    /// The value as RON: a piece's letter in quotes, or `None`.
    value: String,
}

impl Variant {
    /// Returns the text of a variant file called `name`, which plays by this variant's rules from `setup`.
    ///
    /// The options are fixed as they are chosen in this variant, since other choices might set up other
    /// armies. Fails with a reason for the user if a file cannot say where some piece stands.
    pub(crate) fn child_file_text(&self, name: &str, setup: &Setup) -> Result<String, String> {
        let rules = self.definition.merged_rules(&self.options);
        let Some(lattice) = read_lattice(&mut FieldReader::default(), &rules, self.players().len()) else {
            return Err("the board cannot be read again".into());
        };

        let mut text = String::from("(\n");
        text += &description_fields(self, name);

        text += "    // Each army is written from White's side.\n";
        text += "    army: None,\n";
        for &player in self.players() {
            let mut army = piece_entries(self, &lattice, setup, player)?;
            cancel_inherited_entries(&mut army, &rules, player);
            text += &player_field(self, setup, player, &army);
        }

        if self.has_platforms()
            && let Some(platforms) = setup.platforms
        {
            text += &platforms_field(self, platforms);
        }
        if !self.options.is_empty() {
            text += &options_field(&self.options);
        }

        text += ")\n";
        Ok(text)
    }
}

/// Returns the lines that name the parent and describe the new variant.
fn description_fields(parent: &Variant, name: &str) -> String {
    let summary = format!("{}, with armies of your own.", parent.about.name);

    let mut text = format!("    parent: {},\n", quoted(parent.id()));
    text += &format!("    name: {},\n", quoted(name));
    text += &format!("    summary: {},\n", quoted(&summary));
    text += "    provenance: HouseRule,\n";
    text
}

/// Returns an entry for each of the player's pieces on the board, sorted by the names of their cells.
///
/// Fails if a piece stands outside the player's own patch (their part of a board for three), since an `army`
/// can name only cells of that patch.
fn piece_entries(
    variant: &Variant,
    lattice: &Board,
    setup: &Setup,
    player: Player,
) -> Result<Vec<ArmyEntry>, String> {
    let mut entries = Vec::new();
    for &(cell, piece) in &setup.pieces {
        if piece.owner != player {
            continue;
        }

        // Seen from White's side, the player's own patch is the first one.
        let written_cell = variant.army(player).white_equivalent(cell);
        if lattice.coordinates(written_cell).patch != 0 {
            let cell_name = variant.board.display_name(cell);
            return Err(format!("the piece on {cell_name} starts outside its player's part of the board"));
        }

        let letter = variant.piece(piece.kind).letter.to_string();
        entries.push(ArmyEntry { key: lattice.machine_name(written_cell), value: quoted(&letter) });
    }
    entries.sort();
    Ok(entries)
}

/// Adds a `None` to `army` for each entry of the parent's army for this player that `army` does not replace.
/// Tables merge key by key, so the child would otherwise inherit those pieces.
fn cancel_inherited_entries(army: &mut Vec<ArmyEntry>, parent_rules: &Node, player: Player) {
    let Some(player_table) = parent_rules.get(&player_key(player)) else {
        return;
    };
    for inherited in player_table.entries_under("army") {
        let is_replaced = army.iter().any(|entry| entry.key == inherited.key);
        if !is_replaced {
            army.push(ArmyEntry { key: inherited.key.clone(), value: "None".into() });
        }
    }
}

/// Returns the field `white`, `black` or `red`, with the player's army, and their reserve if the variant has
/// reserves.
fn player_field(variant: &Variant, setup: &Setup, player: Player, army: &[ArmyEntry]) -> String {
    let mut text = format!("    {}: (army: {{\n", player_key(player));
    for line in army.chunks(ENTRIES_PER_LINE) {
        let entries: Vec<_> =
            line.iter().map(|entry| format!("{}: {},", quoted(&entry.key), entry.value)).collect();
        text += &format!("        {}\n", entries.join(" "));
    }
    text += "    }";

    if variant.has_reserves() {
        let reserve = setup.reserves.iter().filter(|&&(owner, _)| owner == player);
        let letters: String = reserve.map(|&(_, kind)| variant.piece(kind).letter).collect();
        text += &format!(", reserve: \"{letters}\"");
    }

    text += "),\n";
    text
}

/// Returns the field `platforms`, with the plates on which each player's platforms start.
fn platforms_field(variant: &Variant, platforms: Platforms) -> String {
    let mut player_fields = Vec::new();
    for &player in variant.players() {
        let plates = platforms.plates().filter(|&plate| platforms.owner(plate) == Some(player));
        let names: Vec<_> = plates.map(|plate| variant.board.plate(plate).name.as_str()).collect();
        player_fields.push(format!("{}: \"{}\"", player_key(player), names.join(" ")));
    }
    format!("    platforms: ({}),\n", player_fields.join(", "))
}

/// Returns the field `options`, which makes each choice in effect the default and removes all other choices.
fn options_field(options: &[VariantOption]) -> String {
    let mut text = String::from("    options: {\n");
    for option in options {
        let other_choices = option.choices.iter().filter(|choice| choice.key != option.chosen_key());
        let removals: Vec<_> = other_choices.map(|choice| format!("{}: None", quoted(&choice.key))).collect();

        let key = quoted(&option.key);
        let default = quoted(option.chosen_key());
        let choices = removals.join(", ");
        text += &format!("        {key}: (default: {default}, choices: {{{choices}}}),\n");
    }
    text += "    },\n";
    text
}

/// Returns `text` as a RON string, with its quotes and escapes.
fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}
