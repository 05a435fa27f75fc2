//! Choosing names for new files, and comparing paths.

use std::path::{Path, PathBuf};

/// The most characters that [`safe_file_name`] takes from a title.
const MAX_FILE_NAME_LENGTH: usize = 50;

/// Makes a file name, without an extension, from the first of `titles` that has a word in it.
///
/// The name has only ASCII letters, digits and hyphens, so no file system can misread it: "Müller – Peña"
/// becomes `Muller-Pena`. If no title has a word, the name is `game`.
pub(crate) fn safe_file_name<const N: usize>(titles: [&str; N]) -> String {
    let mut candidates = titles.into_iter().map(hyphenated_ascii_words);
    let Some(full_name) = candidates.find(|name| !name.is_empty()) else {
        return "game".into();
    };

    let name: String = full_name.chars().take(MAX_FILE_NAME_LENGTH).collect();
    if is_windows_device(&name) {
        return format!("{name}-1");
    }
    name
}

/// Spells a text in ASCII, and joins its words with hyphens.
fn hyphenated_ascii_words(text: &str) -> String {
    let ascii = deunicode::deunicode(text);
    let pieces = ascii.split(|character: char| !character.is_alphanumeric());
    let words: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
    words.join("-")
}

/// Whether Windows takes a file of this name for a device, whatever its extension.
///
/// Files travel between computers, so such a name is avoided on every system.
fn is_windows_device(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    match name.as_bytes() {
        b"CON" | b"PRN" | b"AUX" | b"NUL" => true,
        [b'C', b'O', b'M', digit] | [b'L', b'P', b'T', digit] => digit.is_ascii_digit(),
        _ => false,
    }
}

/// Returns an unused path beside `path`: for `game.pgn`, the first of `game-2.pgn`, `game-3.pgn` and so on.
pub(crate) fn numbered_path(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default();

    let candidates = (2..).map(|number| {
        let numbered_stem = format!("{stem}-{number}");
        path.with_file_name(numbered_stem).with_added_extension(extension)
    });
    first_unused(candidates)
}

/// Returns an unused path in `folder` for a new variant or exhibit: for "My Cube", the first of
/// `my-cube.ron`, `my-cube-2.ron` and so on.
///
/// `is_reserved` rules out further file stems, such as the ids of the built-in variants.
pub(crate) fn unused_ron_path(folder: &Path, title: &str, is_reserved: impl Fn(&str) -> bool) -> PathBuf {
    let fallback_title = "mine";
    let plain_stem = safe_file_name([title, fallback_title]).to_lowercase();
    let numbered_stems = (2..).map(|number| format!("{plain_stem}-{number}"));

    let stems = std::iter::once(plain_stem.clone()).chain(numbered_stems);
    let candidates = stems.filter(|stem| !is_reserved(stem)).map(|stem| folder.join(stem + ".ron"));
    first_unused(candidates)
}

/// Returns the first unused path of an endless series.
pub(super) fn first_unused(mut candidates: impl Iterator<Item = PathBuf>) -> PathBuf {
    candidates.find(|path| is_unused(path)).expect("the numbers never end")
}

/// Whether there is nothing at `path`. Unlike [`Path::exists`], this notices a dangling symbolic link.
pub(super) fn is_unused(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

/// Whether two paths lead to the same file, directly or through symbolic links.
pub(crate) fn is_same_file(first: &Path, second: &Path) -> bool {
    if first == second {
        return true;
    }
    match (first.canonicalize(), second.canonicalize()) {
        (Ok(first), Ok(second)) => first == second,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_file_is_named_after_a_device_of_windows() {
        assert_eq!(safe_file_name(["CON"]), "CON-1");
        assert_eq!(safe_file_name(["nul"]), "nul-1");
        assert_eq!(safe_file_name(["Com¹"]), "Com1-1");
        assert_eq!(safe_file_name(["LPT9!"]), "LPT9-1");
        assert_eq!(safe_file_name(["Conga"]), "Conga");
    }
}
