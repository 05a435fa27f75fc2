//! A [`Definition`]: a variant's file together with its ancestors, from which the variant is built for any
//! choice of its options.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::about::read_about;
use super::ancestry::read_ancestry;
use super::compile::compile_variant;
use super::fault::{Fault, Faults, suggestion};
use super::keys::RULE_KEYS;
use super::options::{choose, read_options};
use super::parser::parse_tree;
use super::reader::FieldReader;
use super::source::{VariantFiles, VariantSource, VariantText, built_in_ids};
use super::tree::Node;
use crate::rules::Variant;
use crate::rules::variant::{Preset, VariantOption};
use crate::text::FileEncoding;
use crate::text::excerpt;

/// Choices of options. Each pair is the key of an option and the key of the choice made for it.
pub(crate) type Choices = Vec<(String, String)>;

/// Everything that is needed to build a variant with any choice of its options.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    id: String,
    /// The user's file, or `None` if the variant is built in or came inside a game file.
    file: Option<PathBuf>,
    /// The parsed files: the oldest ancestor first, and the variant's own file last.
    layers: Arc<[Node]>,
    /// How many of the layers, counted from the last, are the user's rather than built in.
    user_layer_count: usize,
    /// The id of a chess set to show the variant on, in place of the one that its files name.
    pub chess_set: Option<String>,
}

/// The choices of options with which a definition is built on trial when it is loaded.
#[derive(Clone, Copy, PartialEq)]
enum Trials {
    /// Only the defaults.
    Defaults,
    /// The defaults, each other choice by itself, and each preset.
    EveryChoice,
}

impl Definition {
    /// Loads the built-in variant that has this id.
    pub(crate) fn built_in(id: &str) -> Result<Definition, Faults> {
        // Some built-in files serve only as parents, and are not among the ids.
        if let Some(source) = VariantSource::built_in(id)
            && built_in_ids().contains(&id)
        {
            return Definition::read(&mut FieldReader::default(), source);
        }

        let reason = format!("unknown variant; {}", suggestion(id, built_in_ids()));
        Err(Fault::in_whole_file(excerpt(id), reason).into())
    }

    /// Loads a user's variant file, and checks it with its defaults, each choice and each preset.
    pub(crate) fn load(path: &Path, files: &'static dyn VariantFiles) -> Result<Definition, Faults> {
        let source = VariantSource::File { path: path.into(), files };
        Definition::read_and_check(source, Trials::EveryChoice)
    }

    /// Restores a definition from its id and its [`Definition::user_texts`], without touching the disk.
    ///
    /// This is how a game file carries its variant. A game needs just one choice of options, so only the
    /// defaults are checked here.
    pub(crate) fn from_texts(id: &str, texts: &[String]) -> Result<Definition, Faults> {
        let is_barred_from_file_name = |c: char| c.is_control() || matches!(c, '/' | '\\' | ':');
        let file_name = id.replace(is_barred_from_file_name, "-") + ".ron";
        let texts = texts.iter().map(|text| Arc::from(text.as_str())).collect();

        let source = VariantSource::Embedded { path: file_name.into(), texts };
        Definition::read_and_check(source, Trials::Defaults)
    }

    /// Returns this definition with the RON `text` laid over it as one more file.
    ///
    /// Only the syntax is checked here; [`Definition::build`] checks the rest. A game file cannot carry the
    /// result.
    pub(crate) fn with_layer(&self, text: &str) -> Result<Definition, Faults> {
        let file = Arc::new(VariantText {
            name: self.id.clone(),
            text: text.into(),
            encoding: FileEncoding::UTF_8,
            is_built_in: false,
        });
        let mut ignored_repeated_keys = Vec::new();
        let new_layer = parse_tree(&file, &mut ignored_repeated_keys)?;

        let mut layers = self.layers.to_vec();
        layers.push(new_layer);
        Ok(Definition { layers: layers.into(), ..self.clone() })
    }

    /// Builds the variant with these choices, and with the default for every other option.
    pub(crate) fn build(&self, choices: &[(String, String)]) -> Result<Arc<Variant>, Faults> {
        self.build_or_list_faults(choices).map_err(Faults::new)
    }

    /// Returns the name of the variant's file without its extension.
    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    /// Returns the path of the user's file, or `None` if the variant is built in or came inside a game file.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Returns whether this is one of the built-in variants that serve to show what a variant file can say.
    pub(crate) fn is_example(&self) -> bool {
        let is_built_in = self.user_layer_count == 0;
        is_built_in
            && VariantSource::built_in(&self.id).is_some_and(|source| source.path().starts_with("examples"))
    }

    /// Returns the text of the variant's file, and then that of each ancestor that is not built in. A
    /// built-in variant gives no texts.
    pub(crate) fn user_texts(&self) -> impl Iterator<Item = &str> {
        let user_layers = self.layers.iter().rev().take(self.user_layer_count);
        user_layers.map(|layer| layer.location.file.text.as_str())
    }

    /// Returns a warning for each of the variant's files whose encoding had to be guessed.
    pub(crate) fn encoding_warnings(&self) -> Vec<String> {
        let files = self.layers.iter().map(|layer| &layer.location.file);
        files.filter_map(|file| file.encoding.warning(&file.name)).collect()
    }

    /// Returns how many files the variant inherits from.
    pub(super) fn ancestor_count(&self) -> usize {
        self.layers.len() - 1
    }

    /// Merges the rules of all layers, and of the chosen options, into one table.
    ///
    /// A choice is applied right after the file that defines it, so that a child file can override it.
    pub(super) fn merged_rules(&self, options: &[VariantOption]) -> Node {
        let mut rules = self.empty_table();
        for layer in self.layers.iter() {
            rules.overlay(layer.entries_with_keys(RULE_KEYS));
            for option in options {
                if let Some(changes) = changes_of_chosen(layer, option) {
                    rules.overlay(changes.entries_with_keys(RULE_KEYS));
                }
            }
        }
        rules
    }

    /// Merges the `options` of all layers. Returns a table that has no other key.
    fn merged_options(&self) -> Node {
        let mut merged = self.empty_table();
        for layer in self.layers.iter() {
            merged.overlay(layer.entries_with_keys(&["options"]));
        }
        merged
    }

    /// Returns the tree of the variant's own file.
    fn own_layer(&self) -> &Node {
        &self.layers[self.layers.len() - 1]
    }

    /// Returns a table to merge the layers into. A fault in the table as a whole points at the variant's own
    /// file.
    fn empty_table(&self) -> Node {
        Node::empty_table(self.own_layer().location.clone())
    }

    /// Parses a file and its ancestors, without building the variant. A fault that does not prevent this
    /// stays in `reader`.
    fn read(reader: &mut FieldReader, source: VariantSource) -> Result<Definition, Faults> {
        let id = source.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let file = match &source {
            VariantSource::File { path, .. } => Some(path.clone()),
            _ => None,
        };

        let Some(ancestry) = read_ancestry(reader, source) else {
            let faults = std::mem::take(&mut reader.faults);
            return Err(Faults::new(faults));
        };
        Ok(Definition {
            id,
            file,
            layers: ancestry.layers.into(),
            user_layer_count: ancestry.user_layer_count,
            chess_set: None,
        })
    }

    /// Parses a file and its ancestors, and builds the variant on trial to find all of its faults.
    fn read_and_check(source: VariantSource, trials: Trials) -> Result<Definition, Faults> {
        let mut reader = FieldReader::default();
        let definition = Definition::read(&mut reader, source)?;
        let options = read_options(&mut reader, &definition.merged_options());
        let about = read_about(&mut reader, definition.own_layer(), definition.id(), &options);

        let mut choices_to_try = vec![Choices::new()];
        if trials == Trials::EveryChoice {
            choices_to_try.extend(alternative_choices(&options, about.presets));
        }

        let mut faults = reader.faults;
        definition.add_faults_of_trials(&mut faults, &choices_to_try);
        faults.truncate(Faults::MAX_COUNT);

        if faults.is_empty() { Ok(definition) } else { Err(Faults::new(faults)) }
    }

    /// Builds the variant with each set of choices in turn, and adds the faults that are new to `faults`.
    ///
    /// A fault that several trials run into is added once, with the choices of the first of them.
    fn add_faults_of_trials(&self, faults: &mut Vec<Fault>, choices_to_try: &[Choices]) {
        let mut seen: BTreeSet<Fault> = faults.iter().cloned().collect();

        for choices in choices_to_try {
            let Err(trial_faults) = self.build_or_list_faults(choices) else {
                continue;
            };
            for mut fault in trial_faults {
                let is_new = seen.insert(fault.clone());
                if !is_new {
                    continue;
                }
                if !choices.is_empty() {
                    fault.reason += &format!(" (with {})", describe_choices(choices));
                }
                faults.push(fault);
            }
        }
    }

    /// Builds the variant with these choices, or returns its faults in the order in which they were found.
    fn build_or_list_faults(&self, choices: &[(String, String)]) -> Result<Arc<Variant>, Vec<Fault>> {
        let mut reader = FieldReader::default();

        let mut options = read_options(&mut reader, &self.merged_options());
        for (option_key, choice_key) in choices {
            if let Err(reason) = choose(&mut options, option_key, choice_key) {
                reader.faults.push(Fault::in_whole_file(&self.id, reason));
            }
        }

        let rules = self.merged_rules(&options);
        let about = read_about(&mut reader, self.own_layer(), self.id(), &options);
        let variant = compile_variant(&mut reader, &rules, self.clone(), about, options);
        variant.ok_or(reader.faults)
    }
}

/// Returns the `set` table that `layer` gives for the choice in effect of `option`, if it gives one.
fn changes_of_chosen<'a>(layer: &'a Node, option: &VariantOption) -> Option<&'a Node> {
    let option_table = layer.get("options")?.get(&option.key)?;
    let choice_table = option_table.get("choices")?.get(option.chosen_key())?;
    choice_table.get("set")
}

/// Lists each choice that is not in effect, as a set of its own, and then the choices of each preset.
fn alternative_choices(options: &[VariantOption], presets: Vec<Preset>) -> Vec<Choices> {
    let mut alternatives = Vec::new();
    for option in options {
        for (index, choice) in option.choices.iter().enumerate() {
            if index != option.chosen {
                alternatives.push(vec![(option.key.clone(), choice.key.clone())]);
            }
        }
    }
    alternatives.extend(presets.into_iter().map(|preset| preset.choices));
    alternatives
}

/// Writes choices as the user types them, such as `setup=a pawns=b`.
fn describe_choices(choices: &[(String, String)]) -> String {
    let assignments: Vec<_> = choices.iter().map(|(option, choice)| format!("{option}={choice}")).collect();
    assignments.join(" ")
}
