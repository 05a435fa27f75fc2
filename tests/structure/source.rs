//! Reads the source as text, and finds out which modules each module uses.
//!
//! This is no parser. It relies on rustfmt's layout, and on imports having at most one level of braces.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The code of the library, without its tests and comments.
pub struct Source {
    /// The code of each file, by its module path, such as `app::board::camera`.
    pub modules: BTreeMap<String, String>,
}

impl Source {
    pub fn read() -> Source {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut source = Source { modules: BTreeMap::new() };
        source.read_folder(&root, "");
        source
    }

    /// Adds the files of `folder` and of its subfolders. `module` is the folder's own module path.
    fn read_folder(&mut self, folder: &Path, module: &str) {
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let child = match name {
                "tests" | "fixtures" => continue,
                "mod" => module.to_owned(),
                _ if module.is_empty() => name.to_owned(),
                _ => format!("{module}::{name}"),
            };
            if path.is_dir() {
                self.read_folder(&path, &child);
            } else {
                self.modules.insert(child, read_code(&path));
            }
        }
    }

    /// Returns the modules that define the items which `module` reaches through `crate::` or `super::`.
    pub fn modules_used_by(&self, module: &str) -> BTreeSet<String> {
        let code = &self.modules[module];
        let mut paths = paths_after(code, "crate::");

        let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
        for path in paths_after(code, "super::") {
            paths.push(format!("{parent}::{path}"));
        }
        paths.iter().filter_map(|path| self.defining_module(path)).collect()
    }

    /// Finds the module in which the item at `path` is defined, following any re-exports.
    fn defining_module(&self, path: &str) -> Option<String> {
        // Of all the modules that the path begins with, the longest sorts last.
        let contains_path = |module: &&String| format!("{path}::").starts_with(&format!("{module}::"));
        let module = self.modules.keys().rfind(contains_path)?;

        let item = path[module.len()..].split("::").nth(1).unwrap_or_default();
        let re_exports = paths_after(&self.modules[module], "pub(crate) use ");
        match re_exports.iter().find(|re_export| re_export.ends_with(&format!("::{item}"))) {
            Some(re_export) if re_export.starts_with("crate::") => {
                self.defining_module(&re_export["crate::".len()..])
            }
            Some(re_export) => self.defining_module(&format!("{module}::{re_export}")),
            None => Some(module.clone()),
        }
    }
}

/// Reads a file up to its inline tests, and leaves out the comments.
fn read_code(path: &Path) -> String {
    let text = std::fs::read_to_string(path).unwrap().replace('\r', "");
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines: Vec<&str> = before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    lines.join("\n")
}

/// Returns the path that follows each occurrence of `marker`. `a::{b, c}` gives `a::b` and `a::c`.
fn paths_after(code: &str, marker: &str) -> Vec<String> {
    let is_path_character = |character: char| character.is_alphanumeric() || matches!(character, '_' | ':');
    let mut paths = Vec::new();
    for text in code.split(marker).skip(1) {
        let length = text.find(|character| !is_path_character(character)).unwrap_or(text.len());
        let (path, rest) = text.split_at(length);
        let Some(braced) = rest.strip_prefix('{') else {
            paths.push(path.to_owned());
            continue;
        };
        let items = braced.split('}').next().unwrap();
        for item in items.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            paths.push(format!("{path}{item}"));
        }
    }
    paths
}
