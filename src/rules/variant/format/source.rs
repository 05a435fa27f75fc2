//! Where the text of a variant file comes from: the program itself, the user's folder or a game file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, File, include_dir};

use super::fault::Fault;
use crate::text::FileEncoding;

/// The size of the largest variant file that is read, in bytes.
const MAX_BYTES: u64 = 1024 * 1024;

/// The project's `variants` folder, compiled into the program.
static BUILT_IN_FOLDER: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/variants");

/// Access to the user's variant files. The caller supplies it, since the rules do not read the disk
/// themselves.
pub(crate) trait VariantFiles {
    /// Reads at most the first `limit` bytes of a file.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// Returns a path that is the same for all paths to one file, or `None` if there is no such file.
    fn identity(&self, path: &Path) -> Option<PathBuf>;
}

/// The decoded text of one variant file.
#[derive(Debug)]
pub(super) struct VariantText {
    /// What messages call the file.
    pub name: String,
    pub text: String,
    /// The encoding that the text was decoded from.
    pub encoding: FileEncoding,
    pub is_built_in: bool,
}

/// The place from which one variant file can be read.
#[derive(Clone)]
pub(super) enum VariantSource {
    /// A file that is compiled into the program.
    BuiltIn(&'static File<'static>),
    /// A file of the user's.
    File { path: PathBuf, files: &'static dyn VariantFiles },
    /// A text that came inside another file, such as a saved game.
    Embedded {
        /// A made-up file name, which gives the variant its id and appears in messages.
        path: PathBuf,
        /// The file's own text, and then that of each ancestor that is not built in.
        texts: Vec<Arc<str>>,
    },
}

impl VariantSource {
    /// Returns the built-in file that has this id, even if it serves only as a parent.
    pub(super) fn built_in(id: &str) -> Option<VariantSource> {
        let file = built_in_files().find(|file| file_id(file) == Some(id))?;
        Some(VariantSource::BuiltIn(file))
    }

    /// Returns the file's path. That of a built-in file is relative to the `variants` folder.
    pub(super) fn path(&self) -> &Path {
        match self {
            VariantSource::BuiltIn(file) => file.path(),
            VariantSource::File { path, .. } | VariantSource::Embedded { path, .. } => path,
        }
    }

    /// Returns what messages call the file.
    pub(super) fn name(&self) -> String {
        self.path().display().to_string()
    }

    /// Returns whether the file is compiled into the program.
    pub(super) fn is_built_in(&self) -> bool {
        matches!(self, VariantSource::BuiltIn(_))
    }

    /// Returns whether both sources are one file. Two embedded texts never count as one file, since each is
    /// used only once.
    pub(super) fn is_same_file(&self, other: &VariantSource) -> bool {
        match (self, other) {
            (VariantSource::File { files, .. }, VariantSource::File { .. }) => {
                files.identity(self.path()) == files.identity(other.path())
            }
            (VariantSource::BuiltIn(_), VariantSource::BuiltIn(_)) => self.path() == other.path(),
            _ => false,
        }
    }

    /// Finds the parent that this file calls `name`.
    ///
    /// A built-in file of that name comes first. Otherwise the parent of a user's file lies beside it, and
    /// the parent of an embedded text is the next text.
    pub(super) fn parent(&self, name: &str) -> Option<VariantSource> {
        if let Some(built_in) = VariantSource::built_in(name) {
            return Some(built_in);
        }

        let stem = name.strip_suffix(".ron").unwrap_or(name);
        let file_name = format!("{stem}.ron");
        match self {
            VariantSource::BuiltIn(_) => None,
            VariantSource::File { path: child_path, files } => {
                let path = child_path.with_file_name(file_name);
                let exists = files.identity(&path).is_some();
                if exists { Some(VariantSource::File { path, files: *files }) } else { None }
            }
            VariantSource::Embedded { texts, .. } => {
                let (_own_text, ancestor_texts) = texts.split_first()?;
                if ancestor_texts.is_empty() {
                    return None;
                }
                Some(VariantSource::Embedded { path: file_name.into(), texts: ancestor_texts.to_vec() })
            }
        }
    }

    /// Reads the file and decodes its text. Fails if the file cannot be read or is too large.
    pub(super) fn read(&self) -> Result<VariantText, Fault> {
        let name = self.name();
        let bytes = match self.read_bytes() {
            Ok(bytes) => bytes,
            Err(error) => return Err(Fault::in_whole_file(name, format!("cannot be read: {error}"))),
        };
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Fault::in_whole_file(name, "is larger than 1 MB, the limit for a variant file"));
        }

        let encoding = FileEncoding::detect(&bytes);
        // Text pasted from a web page is often indented with no-break spaces.
        let text = encoding.decode(&bytes).replace('\u{a0}', " ");
        Ok(VariantText { name, text, encoding, is_built_in: self.is_built_in() })
    }

    /// Returns the file's bytes. Of a user's file that is too large, it reads just enough to tell that.
    fn read_bytes(&self) -> io::Result<Vec<u8>> {
        match self {
            VariantSource::BuiltIn(file) => Ok(file.contents().to_vec()),
            VariantSource::File { path, files } => files.read(path, MAX_BYTES + 1),
            VariantSource::Embedded { texts, .. } => match texts.first() {
                Some(own_text) => Ok(own_text.as_bytes().to_vec()),
                None => Ok(Vec::new()),
            },
        }
    }
}

/// Returns the ids of the variants that ship with the program. The files in `common/` are left out, since
/// they serve only as parents.
pub(crate) fn built_in_ids() -> Vec<&'static str> {
    let playable_files = built_in_files().filter(|file| !file.path().starts_with("common"));
    playable_files.filter_map(file_id).collect()
}

/// Returns the ids of all built-in files, since any of them can be a parent.
pub(super) fn built_in_parent_ids() -> impl Iterator<Item = &'static str> {
    built_in_files().filter_map(file_id)
}

/// Returns the RON files in the `variants` folder and in the folders directly below it.
fn built_in_files() -> impl Iterator<Item = &'static File<'static>> {
    let files_in_subfolders = BUILT_IN_FOLDER.dirs().flat_map(Dir::files);
    let all_files = BUILT_IN_FOLDER.files().chain(files_in_subfolders);
    all_files.filter(|file| file.path().extension().is_some_and(|extension| extension == "ron"))
}

/// Returns the id of a built-in file: its name without the extension.
fn file_id(file: &'static File<'static>) -> Option<&'static str> {
    file.path().file_stem()?.to_str()
}
