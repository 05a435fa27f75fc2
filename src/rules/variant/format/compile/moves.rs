//! Reading a piece's `moves`, and the named lists of moves in `patterns`.
//!
//! An item of such a list is either the name of a pattern, which stands for all of that pattern's moves, or a
//! table. The table has one *form*, which gives the steps, and any number of *modifiers*, which restrict
//! them:
//!
//! ```ron
//! moves: ["bishop", (leap: (2, 1, 0), only: Capture), (like: "queen", range: 1)]
//! ```

use std::collections::BTreeSet;

use super::AXIS_COUNT;
use super::regions::{Patches, read_region};
use super::vectors::{read_vector, read_vectors, rotations_and_reflections, uses_only_axes};
use crate::rules::board::MAX_EXTENT;
use crate::rules::variant::Region;
use crate::rules::variant::format::{Entry, FieldReader, Node, Value};
use crate::rules::{Board, Modality, MoveRule, Vector, When};
use crate::text::excerpt;

/// The keys that give the steps of a move. A move has exactly one of them.
const FORM_KEYS: &[&str] = &["leap", "ride", "steps", "jump", "like"];

/// The keys that restrict a move. They are read into [`Modifiers`].
const MODIFIER_KEYS: &[&str] =
    &["range", "only", "when", "in_level", "blockable", "from", "to", "via", "remote"];

/// The most moves that a piece or a pattern may have. Each name of a pattern counts as one more, so this also
/// bounds how deeply patterns nest.
const MAX_MOVES: usize = 64;

/// The highest `range` that a file may give.
const MAX_RANGE: u16 = 999;

/// The most cells that `via` may name.
const MAX_VIA_CELLS: usize = MAX_EXTENT;

/// The words that a file may give for `only`.
const MODALITIES: &[(&str, Modality)] = &[("Move", Modality::Move), ("Capture", Modality::Capture)];

/// The words that a file may give for `when`.
const WHEN_WORDS: &[(&str, When)] = &[("Unmoved", When::Unmoved), ("Moved", When::Moved)];

/// Reads a piece's list of moves, and expands the patterns that it names. `lattice` is `None` if the board
/// could not be read.
pub(super) fn read_moves(
    reader: &mut FieldReader,
    rules: &Node,
    lattice: Option<&Board>,
    list: Option<&Node>,
) -> Vec<MoveRule> {
    MoveReader::new(reader, rules, lattice).read_list(list).unwrap_or_default()
}

/// Checks the patterns that the variant's own file defines, including those that no piece uses.
pub(super) fn check_patterns(reader: &mut FieldReader, rules: &Node, lattice: Option<&Board>) {
    for pattern in reader.read_own_definitions(rules, "patterns") {
        // Only the faults matter here, not the moves.
        MoveReader::new(reader, rules, lattice).expand_pattern(pattern);
    }
}

/// The state of reading the moves of one piece or pattern.
///
/// The methods that return a list of rules return `None` only if there are more than [`MAX_MOVES`], which
/// ends the reading. Any other fault affects only the move that has it.
struct MoveReader<'a> {
    reader: &'a mut FieldReader,
    rules: &'a Node,
    lattice: Option<&'a Board>,
    /// How many more items of lists may be read.
    moves_left: usize,
    /// The names of the patterns that are being expanded, the outermost first.
    open_patterns: Vec<&'a str>,
}

impl<'a> MoveReader<'a> {
    fn new(reader: &'a mut FieldReader, rules: &'a Node, lattice: Option<&'a Board>) -> MoveReader<'a> {
        MoveReader { reader, rules, lattice, moves_left: MAX_MOVES, open_patterns: Vec::new() }
    }

    /// Reads a list of moves and names of patterns.
    fn read_list(&mut self, list: Option<&Node>) -> Option<Vec<MoveRule>> {
        let mut move_rules = Vec::new();
        for item in self.reader.read_list(list) {
            if self.moves_left == 0 {
                let reason = format!("a piece or pattern may have at most {MAX_MOVES} moves");
                self.reader.report(&item.location, reason);
                return None;
            }
            self.moves_left -= 1;

            let rules_of_item = match item.value {
                Value::Text(_) => self.read_named_pattern(item)?,
                _ => self.read_move_table(item)?,
            };
            move_rules.extend(rules_of_item);
        }
        Some(move_rules)
    }

    /// Reads the name of a pattern, and returns that pattern's moves.
    fn read_named_pattern(&mut self, name_node: &Node) -> Option<Vec<MoveRule>> {
        let Some(name) = self.reader.read_text(Some(name_node)) else {
            return Some(Vec::new());
        };
        if self.open_patterns.contains(&name) {
            self.reader
                .report(&name_node.location, format!("the pattern `{}` contains itself", excerpt(name)));
            return Some(Vec::new());
        }

        let patterns = self.rules.entries_under("patterns");
        let Some(pattern) = patterns.iter().find(|pattern| pattern.key == name) else {
            let known_names = patterns.iter().map(|pattern| pattern.key.as_str());
            self.reader.report_unknown(&name_node.location, "pattern", name, known_names);
            return Some(Vec::new());
        };
        self.expand_pattern(pattern)
    }

    /// Returns the moves of an entry of `patterns`.
    fn expand_pattern(&mut self, pattern: &'a Entry) -> Option<Vec<MoveRule>> {
        self.open_patterns.push(&pattern.key);
        let move_rules = self.read_list(Some(&pattern.node));
        self.open_patterns.pop();
        move_rules
    }

    /// Reads a move that is written as a table. It gives several rules if its form is `like`.
    fn read_move_table(&mut self, table: &Node) -> Option<Vec<MoveRule>> {
        self.reader.check_keys(table, &[FORM_KEYS, MODIFIER_KEYS].concat());

        let forms: Vec<&Entry> = table.entries_with_keys(FORM_KEYS).collect();
        let mut move_rules = match forms[..] {
            [form] if form.key == "like" => self.read_named_pattern(&form.node)?,
            [form] => vec![self.read_form(form)],
            _ => {
                let reason = "a move has exactly one of `leap`, `ride`, `steps`, `jump` and `like`";
                self.reader.report(&table.location, reason);
                Vec::new()
            }
        };

        let modifiers = self.read_modifiers(table);
        for rule in &mut move_rules {
            modifiers.apply_to(rule);
            if let Some(reason) = find_contradiction(rule, &modifiers) {
                self.reader.report(&table.location, reason);
            } else if rule.is_remote {
                rule.modality = Modality::Capture;
            }
        }

        // A rule may have lost all its steps, to `in_level` or because the board lacks an axis.
        move_rules.retain(|rule| rule.is_jump || !rule.vectors.is_empty());
        Some(move_rules)
    }

    /// Reads the form `leap`, `ride`, `steps` or `jump` into a rule that has no modifiers yet.
    fn read_form(&mut self, form: &Entry) -> MoveRule {
        let mut rule = MoveRule {
            vectors: Vec::new(),
            has_listed_steps: false,
            range: 1,
            modality: Modality::Both,
            when: When::Always,
            is_blockable: false,
            via: Vec::new(),
            from: None,
            to: None,
            is_jump: false,
            is_remote: false,
            directions: Vec::new(),
        };

        match form.key.as_str() {
            "jump" => {
                rule.is_jump = true;
                rule.to = self.read_jump_targets(form);
            }
            "steps" => {
                rule.has_listed_steps = true;
                rule.vectors = self.read_listed_steps(&form.node);
            }
            "ride" => {
                rule.range = MoveRule::UNLIMITED;
                rule.vectors = self.read_step_in_all_directions(&form.node);
            }
            // The only form left is `leap`.
            _ => rule.vectors = self.read_step_in_all_directions(&form.node),
        }
        rule
    }

    /// Reads the cells that a `jump` goes to.
    fn read_jump_targets(&mut self, form: &Entry) -> Option<Region> {
        if self.lattice.is_some_and(|lattice| lattice.has_seams() || lattice.patches() > 1) {
            self.reader.report(&form.key_location, "a `jump` needs a board without `seams` or `patches`");
        }
        self.read_own_region(Some(&form.node))
    }

    /// Reads the list of the form `steps`.
    fn read_listed_steps(&mut self, list: &Node) -> Vec<Vector> {
        let items = self.reader.read_list(Some(list));
        let vectors = read_vectors(self.reader, items);
        self.keep_usable_steps(vectors)
    }

    /// Reads the one step of a `leap` or a `ride`, and returns all its rotations and reflections.
    fn read_step_in_all_directions(&mut self, step: &Node) -> Vec<Vector> {
        match read_vector(self.reader, step) {
            Some(vector) => self.keep_usable_steps(rotations_and_reflections(vector)),
            None => Vec::new(),
        }
    }

    /// Drops the steps that are repeated, and those along an axis that pieces cannot move along on this
    /// board. Such a step never lands, so it is no fault. That lets one pattern serve every board.
    fn keep_usable_steps(&self, mut vectors: Vec<Vector>) -> Vec<Vector> {
        let axis_count = self.lattice.map_or(AXIS_COUNT, Board::move_axes);
        vectors.retain(|&vector| uses_only_axes(vector, axis_count));

        let mut seen = BTreeSet::new();
        vectors.retain(|&vector| seen.insert(vector));
        vectors
    }

    /// Reads the modifiers of a move's table.
    fn read_modifiers(&mut self, table: &Node) -> Modifiers {
        let via_items = self.reader.read_list(table.get("via"));
        Modifiers {
            via: read_vectors(self.reader, via_items),
            from: self.read_own_region(table.get("from")),
            to: self.read_own_region(table.get("to")),
            is_remote: self.reader.read_flag(table.get("remote")),
            range: self.reader.read_number(table.get("range"), 1..=MAX_RANGE),
            modality: self.reader.read_word(table.get("only"), MODALITIES),
            when: self.reader.read_word(table.get("when"), WHEN_WORDS),
            stays_in_level: self.reader.read_flag(table.get("in_level")),
            is_blockable: self.reader.read_flag(table.get("blockable")),
        }
    }

    /// Reads a set of cells. On a board that has a patch (a flat grid) for each player, the set lies in the
    /// player's own patch.
    fn read_own_region(&mut self, field: Option<&Node>) -> Option<Region> {
        read_region(self.reader, self.rules, self.lattice, field, Patches::Own)
    }
}

/// The restrictions that a move's table puts on its steps. Most correspond to the field of [`MoveRule`] that
/// has the same name. A field that is `None`, `false` or empty leaves the rule as it is.
struct Modifiers {
    via: Vec<Vector>,
    from: Option<Region>,
    to: Option<Region>,
    is_remote: bool,
    range: Option<u16>,
    modality: Option<Modality>,
    when: Option<When>,
    /// Whether only the steps that stay on the piece's level are kept.
    stays_in_level: bool,
    is_blockable: bool,
}

impl Modifiers {
    /// Applies the modifiers to a rule. A rule that comes from a pattern may have had others applied before.
    fn apply_to(&self, rule: &mut MoveRule) {
        rule.range = self.range.unwrap_or(rule.range);
        rule.modality = self.modality.unwrap_or(rule.modality);
        rule.when = self.when.unwrap_or(rule.when);
        rule.is_blockable |= self.is_blockable;
        rule.is_remote |= self.is_remote;
        rule.via.extend(&self.via);

        if self.stays_in_level {
            let axes_of_a_level = 2;
            rule.vectors.retain(|&vector| uses_only_axes(vector, axes_of_a_level));
        }
        if let Some(from) = &self.from {
            restrict(&mut rule.from, from);
        }
        if let Some(to) = &self.to {
            restrict(&mut rule.to, to);
        }
    }
}

/// Shrinks `region` to the cells that are also in `limit`. A region of `None` is the whole board.
fn restrict(region: &mut Option<Region>, limit: &Region) {
    let restricted = match region {
        Some(region) => region.intersection(limit),
        None => limit.clone(),
    };
    *region = Some(restricted);
}

/// Returns the reason for a fault if a rule, with `modifiers` applied, combines things that do not go
/// together.
fn find_contradiction(rule: &MoveRule, modifiers: &Modifiers) -> Option<&'static str> {
    let repeats_its_step = rule.range > 1;

    if rule.is_blockable && repeats_its_step {
        return Some("only a single leap can be `blockable`");
    }
    if rule.is_jump && (repeats_its_step || rule.is_blockable || modifiers.stays_in_level) {
        return Some("a `jump` takes no `range`, `blockable` or `in_level`");
    }
    if !rule.via.is_empty() && (!rule.has_listed_steps || repeats_its_step) {
        return Some("`via` needs `steps`, and no `range`");
    }
    if rule.via.len() > MAX_VIA_CELLS {
        return Some("`via` names at most 26 cells");
    }
    if rule.via.iter().any(|offset| rule.vectors.contains(offset)) {
        return Some("`via` names the cells on the way, not the last");
    }
    if rule.is_remote && rule.modality == Modality::Move {
        return Some("a `remote` move only captures");
    }
    None
}
