//! A variant file together with its ancestors, and how options are laid over them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::fault::{Fault, VariantText, suggestion};
use super::reader::FieldReader;
use super::source::{VariantFiles, VariantSource, built_in_files, built_in_ids};
use super::tree::Node;
use super::{Faults, about, compile};
use crate::rules::Variant;
use crate::rules::variant::about::VariantOption;
use crate::storage::FileEncoding;
use crate::text::excerpt;

const FORMAT: u32 = 1;
const MAX_ANCESTORS: usize = 16;

/// Option keys and the values chosen for them.
pub(crate) type Choices = Vec<(String, String)>;

/// Where none is named.
pub(crate) const DEFAULT_VARIANT: &str = "raumschach";

/// With their default options, in order of date.
pub(crate) fn built_in_variants() -> &'static [Arc<Variant>] {
    static VARIANTS: LazyLock<Vec<Arc<Variant>>> = LazyLock::new(|| {
        let built = built_in_ids().into_iter().map(|id| Definition::built_in(id)?.build(&[]));
        let mut variants: Vec<_> =
            built.map(|built| built.expect("every built-in variant is tested")).collect();
        variants.sort_by_key(|variant| {
            (
                variant.about.year.unwrap_or(i32::MAX),
                variant.definition.layers.len(),
                variant.board.cell_count(),
                variant.id().to_owned(),
            )
        });
        variants
    });
    &VARIANTS
}

/// Everything needed to make a variant with any choice of its options.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    id: String,
    /// Nothing for a built-in variant, or one that a game file carries.
    file: Option<PathBuf>,
    /// The oldest ancestor first, the variant's own file last.
    layers: Arc<[Node]>,
    /// How many of the last layers are the user's own.
    own_layers: usize,
    /// The id of a set to show it on, in place of its own.
    pub chess_set: Option<String>,
}

impl Definition {
    pub(crate) fn built_in(name: &str) -> Result<Definition, Faults> {
        match VariantSource::built_in(name).filter(|_| built_in_ids().contains(&name)) {
            Some(origin) => Definition::gather(origin, &mut FieldReader::default()),

            None => {
                let reason = format!("unknown variant; {}", suggestion(name, built_in_ids()));
                Err(Fault::of_file(excerpt(name), reason).into())
            }
        }
    }

    pub(crate) fn load(path: &Path, files: &'static dyn VariantFiles) -> Result<Definition, Faults> {
        Definition::checked(VariantSource::File(path.into(), files), true)
    }

    /// Makes a variant again from its id and its [`Definition::own_texts`], without touching the disk.
    /// A game needs one choice of options, so the others are not checked.
    pub(crate) fn carried(id: &str, texts: &[String]) -> Result<Definition, Faults> {
        let name = id.replace(|c: char| c.is_control() || "/\\:".contains(c), "-") + ".ron";
        let texts = texts.iter().map(|text| text.as_str().into()).collect();
        Definition::checked(VariantSource::Carried(name.into(), texts), false)
    }

    /// This definition with one more file laid over it. Only [`Definition::build`] checks the result,
    /// and a game file cannot carry it.
    pub(crate) fn extended(&self, text: &str) -> Result<Definition, Faults> {
        let source = Arc::new(VariantText {
            name: self.id.clone(),
            text: text.into(),
            encoding: FileEncoding::UTF_8,
            is_built_in: false,
        });
        let layer = Node::parse(&source, &mut Vec::new())?;
        Ok(Definition { layers: self.layers.iter().cloned().chain([layer]).collect(), ..self.clone() })
    }

    /// The text of the variant's file, then of each ancestor that is not built in. A built-in
    /// variant has none.
    pub(crate) fn own_texts(&self) -> impl Iterator<Item = &str> {
        self.layers.iter().rev().take(self.own_layers).map(|layer| &*layer.at.source.text)
    }

    /// Returns a warning for each of the variant's files whose encoding had to be guessed.
    pub(crate) fn encoding_warnings(&self) -> Vec<String> {
        let files = self.layers.iter().map(|layer| &layer.at.source);
        files.filter_map(|file| file.encoding.warning(&file.name)).collect()
    }

    /// Reads a variant and checks it with its defaults and, if `thoroughly`, with each choice and each preset.
    fn checked(origin: VariantSource, thoroughly: bool) -> Result<Definition, Faults> {
        let mut reader = FieldReader::default();
        let definition = Definition::gather(origin, &mut reader)?;
        let options = about::options(&mut reader, &definition.merged_options());
        let presets = about::about(&mut reader, &definition, definition.own(), &options).presets;
        let others = options.iter().flat_map(|option| {
            let choices = option.choices.iter().enumerate().filter(|&(index, _)| index != option.chosen);
            choices.map(|(_, choice)| vec![(option.key.clone(), choice.key.clone())])
        });
        let mut seen: BTreeSet<_> = reader.faults.iter().cloned().collect();
        let others = others.chain(presets.into_iter().map(|preset| preset.choices)).filter(|_| thoroughly);
        for choices in [Choices::new()].into_iter().chain(others) {
            let chosen: Vec<_> = choices.iter().map(|(key, value)| format!("{key}={value}")).collect();
            for mut fault in definition.make(&choices).err().into_iter().flatten() {
                if seen.insert(fault.clone()) {
                    if !chosen.is_empty() {
                        fault.reason += &format!(" (with {})", chosen.join(" "));
                    }
                    reader.faults.push(fault);
                }
            }
        }
        reader.faults.truncate(Faults::MOST);
        if reader.faults.is_empty() { Ok(definition) } else { Err(Faults::new(reader.faults)) }
    }

    fn gather(origin: VariantSource, reader: &mut FieldReader) -> Result<Definition, Faults> {
        let id = origin.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let file = matches!(origin, VariantSource::File(..)).then(|| origin.path().to_owned());
        let mut layers = Vec::new();
        match Definition::read_line_of(origin, reader, &mut layers) {
            Some(own_layers) => Ok(Definition {
                id,
                file,
                layers: layers.into_iter().rev().collect(),
                own_layers,
                chess_set: None,
            }),
            None => Err(Faults::new(std::mem::take(&mut reader.faults))),
        }
    }

    /// Reads a file and then its ancestors, and counts those that are not built in. Fails on a
    /// fault after which the rest makes no sense.
    fn read_line_of(
        origin: VariantSource,
        reader: &mut FieldReader,
        layers: &mut Vec<Node>,
    ) -> Option<usize> {
        let mut line = vec![origin];
        loop {
            let origin = line.last()?;
            let parsed = origin.read().and_then(|source| Node::parse(&Arc::new(source), &mut reader.faults));
            let root = parsed.map_err(|fault| reader.faults.push(fault)).ok()?;
            if let Some(version) = root.get("format")
                && reader.number(Some(version), 1..=u32::MAX)? > FORMAT
            {
                return reader.refuse(
                    &version.at,
                    format!("this file needs a newer program; this one reads format {FORMAT}"),
                );
            }
            reader.keys(&root, &[&["format", "parent", "options"], about::KEYS, compile::KEYS].concat());
            layers.push(root);
            let Some(named) = layers.last()?.get("parent") else {
                return Some(
                    line.iter().filter(|origin| !matches!(origin, VariantSource::BuiltIn(_))).count(),
                );
            };
            let name = reader.text(Some(named))?;
            if matches!(origin, VariantSource::File(..)) && name.contains(['/', '\\', ':']) {
                return reader.refuse(
                    &named.at,
                    "a parent is built in or lies beside this file, so its name has no folder",
                );
            }
            let ids = built_in_files().filter_map(|file| file.path().file_stem()?.to_str());
            let parent = origin.parent(name).or_else(|| reader.unknown(&named.at, "parent", name, ids))?;
            if line.iter().any(|child| child.is(&parent)) {
                let circle: Vec<_> =
                    line.iter().chain([&parent]).map(|origin| origin.path().display().to_string()).collect();
                return reader.refuse(&named.at, format!("circular parent: {}", circle.join(" → ")));
            } else if line.len() > MAX_ANCESTORS {
                return reader
                    .refuse(&named.at, format!("a variant may have at most {MAX_ANCESTORS} ancestors"));
            }
            line.push(parent);
        }
    }

    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    /// Whether it ships to show what a variant file can say.
    pub(crate) fn is_example(&self) -> bool {
        self.own_layers == 0
            && VariantSource::built_in(&self.id).is_some_and(|origin| origin.path().starts_with("examples"))
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    fn own(&self) -> &Node {
        &self.layers[self.layers.len() - 1]
    }

    fn merged_options(&self) -> Node {
        let mut merged = Node::empty_table(self.own().at.clone());
        for layer in self.layers.iter() {
            merged.overlay(layer.entries().iter().filter(|entry| entry.key == "options"));
        }
        merged
    }

    /// The variant with these choices, and the default for every other option.
    pub(crate) fn build(&self, choices: &[(String, String)]) -> Result<Arc<Variant>, Faults> {
        self.make(choices).map_err(Faults::new)
    }

    /// A choice acts right after the file that defines it, so that a child has the last word.
    pub(super) fn merged_rules(&self, options: &[VariantOption]) -> Node {
        let mut rules = Node::empty_table(self.own().at.clone());
        for layer in self.layers.iter() {
            let chosen = options.iter().filter_map(|option| {
                let choice = &option.choices[option.chosen].key;
                layer.get("options")?.get(&option.key)?.get("choices")?.get(choice)?.get("set")
            });
            for table in [layer].into_iter().chain(chosen) {
                rules.overlay(table.entries().iter().filter(|entry| compile::KEYS.contains(&&*entry.key)));
            }
        }
        rules
    }

    fn make(&self, choices: &[(String, String)]) -> Result<Arc<Variant>, Vec<Fault>> {
        let mut reader = FieldReader::default();
        let mut options = about::options(&mut reader, &self.merged_options());
        for (key, value) in choices {
            if let Err(reason) = about::choose(&mut options, key, value) {
                reader.faults.push(Fault::of_file(&self.id, reason));
            }
        }
        let rules = self.merged_rules(&options);
        let about = about::about(&mut reader, self, self.own(), &options);
        compile::variant(&mut reader, &rules, self.clone(), about, options).ok_or(reader.faults)
    }
}

/// With its default options.
pub(crate) fn built_in_variant(id: &str) -> Option<&'static Arc<Variant>> {
    built_in_variants().iter().find(|variant| variant.id() == id)
}

/// The id itself, unless the variant is built in.
pub(crate) fn name_of_variant(id: &str) -> &str {
    built_in_variant(id).map_or(id, |variant| &variant.about.name)
}
