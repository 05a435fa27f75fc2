//! Where a variant's text comes from: the program, a folder or a game file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, File, include_dir};

use super::fault::{Fault, VariantText};
use crate::storage::FileEncoding;

const MAX_BYTES: u64 = 1 << 20;

static BUILT_IN: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/variants");

/// The variants that ship with the program. Those in `common/` serve only as parents.
pub(crate) fn built_in_ids() -> Vec<&'static str> {
    let listed = built_in_files().filter(|file| !file.path().starts_with("common"));
    listed.filter_map(|file| file.path().file_stem()?.to_str()).collect()
}

pub(super) fn built_in_files() -> impl Iterator<Item = &'static File<'static>> {
    let all = BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(Dir::files));
    all.filter(|file| file.path().extension().is_some_and(|ending| ending == "ron"))
}

/// The user's variant files. The rules read no disk themselves.
pub(crate) trait VariantFiles {
    /// At most `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;
    /// The same for every path to one file, and nothing if there is no such file.
    fn identity(&self, path: &Path) -> Option<PathBuf>;
}

#[derive(Clone)]
pub(super) enum VariantSource {
    BuiltIn(&'static File<'static>),
    File(PathBuf, &'static dyn VariantFiles),
    /// Inside a game file: this text first, then those of its ancestors that are not built in.
    Carried(PathBuf, Vec<Arc<str>>),
}

impl VariantSource {
    pub(super) fn built_in(id: &str) -> Option<VariantSource> {
        built_in_files()
            .find(|file| file.path().file_stem().is_some_and(|stem| stem == id))
            .map(VariantSource::BuiltIn)
    }

    pub(super) fn path(&self) -> &Path {
        match self {
            VariantSource::BuiltIn(file) => file.path(),
            VariantSource::File(path, _) | VariantSource::Carried(path, _) => path,
        }
    }

    pub(super) fn is(&self, other: &VariantSource) -> bool {
        match (self, other) {
            (VariantSource::File(a, files), VariantSource::File(b, _)) => {
                files.identity(a) == files.identity(b)
            }
            (VariantSource::BuiltIn(a), VariantSource::BuiltIn(b)) => a.path() == b.path(),
            _ => false,
        }
    }

    /// A parent is a built-in variant, or else a file beside its child, or the next text carried.
    pub(super) fn parent(&self, name: &str) -> Option<VariantSource> {
        let file = format!("{}.ron", name.strip_suffix(".ron").unwrap_or(name));
        VariantSource::built_in(name).or_else(|| match self {
            VariantSource::BuiltIn(_) => None,
            VariantSource::File(child, files) => {
                let path = child.with_file_name(file);
                files.identity(&path).map(|_| VariantSource::File(path, *files))
            }
            VariantSource::Carried(_, texts) => {
                (texts.len() > 1).then(|| VariantSource::Carried(file.into(), texts[1..].to_vec()))
            }
        })
    }

    pub(super) fn read(&self) -> Result<VariantText, Fault> {
        let name = self.path().display().to_string();
        let mut bytes = Vec::new();
        match self {
            VariantSource::BuiltIn(file) => bytes.extend(file.contents()),
            VariantSource::Carried(_, texts) => {
                bytes.extend(texts.first().map_or("", |text| text).as_bytes())
            }
            VariantSource::File(path, files) => {
                bytes = files
                    .read(path, MAX_BYTES + 1)
                    .map_err(|error| Fault::of_file(&name, format!("cannot be read: {error}")))?;
            }
        }
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Fault::of_file(name, "is larger than 1 MB, the limit for a variant file"));
        }
        let encoding = FileEncoding::of_user_file(&bytes);
        // Text pasted from a web page is often indented with no-break spaces.
        let text = encoding.decode(&bytes).replace('\u{a0}', " ");
        Ok(VariantText { name, text, encoding, is_built_in: matches!(self, VariantSource::BuiltIn(_)) })
    }
}
