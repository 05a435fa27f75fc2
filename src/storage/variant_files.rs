//! Loading variants from files. The rules never read the disk themselves, so this file does it for them.

use std::io;
use std::path::{Path, PathBuf};

use super::folders::Folders;
use super::reading::read_at_most;
use crate::rules::{Definition, Faults, VariantFiles, built_in_ids};

/// Reads and checks a variant file, and the files of the variants that it inherits from.
pub(crate) fn load_variant(path: &Path) -> Result<Definition, Faults> {
    Definition::load(path, &Disk)
}

/// Loads the variant that a user means by `name`.
///
/// The name is tried as the id of a built-in variant, then as the path of a file, and then as the id of a
/// file in the user's folder of variants.
pub(crate) fn load_variant_by_name(name: &str) -> Result<Definition, Faults> {
    if built_in_ids().contains(&name) {
        return Definition::built_in(name);
    }

    let path = Path::new(name);
    if is_variant_file(path) || path.is_file() {
        return load_variant(path);
    }

    match find_in_user_folder(name) {
        Some(path) => load_variant(&path),
        // Asking for a built-in variant of this name gives the error message for an unknown one.
        None => Definition::built_in(name),
    }
}

/// Returns the path of `ID.ron` in the user's folder of variants, or `None` if there is no such file.
fn find_in_user_folder(id: &str) -> Option<PathBuf> {
    let folders = Folders::find()?;
    let path = folders.variants.join(format!("{id}.ron"));
    if path.is_file() { Some(path) } else { None }
}

/// Whether a path ends in `.ron`, as a variant file does. An exhibit's file has that extension too.
pub(crate) fn is_variant_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// The real file system, as a source of variant files.
struct Disk;

impl VariantFiles for Disk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        read_at_most(path, limit)
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        // Unlike the standard library, `dunce` avoids the `\\?\C:\…` form of a path on Windows.
        let real_path = dunce::canonicalize(path).ok()?;
        if real_path.is_file() { Some(real_path) } else { None }
    }
}
