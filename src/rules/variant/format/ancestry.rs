//! Reading a variant file and then its ancestors, by following each file's `parent` field.

use std::sync::Arc;

use super::fault::Fault;
use super::keys::top_level_keys;
use super::parser::parse_tree;
use super::reader::FieldReader;
use super::source::{VariantSource, built_in_parent_ids};
use super::tree::Node;

/// The newest version of the file format that this program reads.
const FORMAT_VERSION: u32 = 1;

/// The most files that a variant may inherit from.
const MAX_ANCESTORS: usize = 16;

/// The parsed files of a variant and of its ancestors.
pub(super) struct Ancestry {
    /// The tree of each file: the oldest ancestor first, and the variant's own file last.
    pub layers: Vec<Node>,
    /// How many of the layers, counted from the last, are the user's rather than built in.
    pub user_layer_count: usize,
}

/// Reads the file at `source` and all of its ancestors.
///
/// Returns `None` after a fault that makes it pointless to go on, such as bad syntax or an unknown parent.
pub(super) fn read_ancestry(reader: &mut FieldReader, source: VariantSource) -> Option<Ancestry> {
    let mut sources = Vec::new();
    let mut layers = Vec::new();

    let mut next_source = Some(source);
    while let Some(source) = next_source {
        let layer = read_layer(reader, &source)?;
        sources.push(source);

        next_source = match layer.get("parent") {
            Some(parent_field) => Some(find_parent(reader, &sources, parent_field)?),
            None => None,
        };
        layers.push(layer);
    }

    layers.reverse();
    let user_layer_count = sources.iter().filter(|source| !source.is_built_in()).count();
    Some(Ancestry { layers, user_layer_count })
}

/// Parses one file, and checks its format version and its top-level keys.
fn read_layer(reader: &mut FieldReader, source: &VariantSource) -> Option<Node> {
    let layer = match parse_source(source, &mut reader.faults) {
        Ok(layer) => layer,
        Err(fault) => {
            reader.faults.push(fault);
            return None;
        }
    };

    if let Some(format_field) = layer.get("format") {
        let version = reader.read_number(Some(format_field), 1..=u32::MAX)?;
        if version > FORMAT_VERSION {
            let reason = format!("this file needs a newer program; this one reads format {FORMAT_VERSION}");
            reader.report(&format_field.location, reason);
            return None;
        }
    }

    reader.check_keys(&layer, &top_level_keys());
    Some(layer)
}

/// Fetches the text of a file and parses it. Adds a fault to `repeated_keys` for each key given twice.
fn parse_source(source: &VariantSource, repeated_keys: &mut Vec<Fault>) -> Result<Node, Fault> {
    let file = Arc::new(source.read()?);
    parse_tree(&file, repeated_keys)
}

/// Finds the file that a `parent` field names.
///
/// `descendants` are the files read so far: the variant's own first, and the one that has this field last.
fn find_parent(
    reader: &mut FieldReader,
    descendants: &[VariantSource],
    parent_field: &Node,
) -> Option<VariantSource> {
    let child = descendants.last()?;
    let location = &parent_field.location;
    let name = reader.read_text(Some(parent_field))?;

    let child_is_on_disk = matches!(child, VariantSource::File { .. });
    if child_is_on_disk && name.contains(['/', '\\', ':']) {
        reader.report(location, "a parent is built in or lies beside this file, so its name has no folder");
        return None;
    }

    let Some(parent) = child.parent(name) else {
        reader.report_unknown(location, "parent", name, built_in_parent_ids());
        return None;
    };

    if descendants.iter().any(|descendant| descendant.is_same_file(&parent)) {
        reader.report(location, format!("circular parent: {}", describe_circle(descendants, &parent)));
        return None;
    }
    if descendants.len() > MAX_ANCESTORS {
        reader.report(location, format!("a variant may have at most {MAX_ANCESTORS} ancestors"));
        return None;
    }
    Some(parent)
}

/// Writes a line of parents that leads back into itself, such as `a.ron → b.ron → a.ron`.
fn describe_circle(descendants: &[VariantSource], repeated: &VariantSource) -> String {
    let mut names: Vec<_> = descendants.iter().map(VariantSource::name).collect();
    names.push(repeated.name());
    names.join(" → ")
}
