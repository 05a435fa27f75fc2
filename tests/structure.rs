//! The shape that `docs/architecture.md` describes, checked on the source text.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each file's code up to its tests, by module path, as in `app::board::camera`.
fn modules() -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut folders, mut modules) = (vec![root.clone()], BTreeMap::new());
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.strip_prefix(&root).unwrap().with_extension("");
            let parts: Vec<_> =
                name.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
            if parts.contains(&"tests") {
                continue;
            } else if path.is_dir() {
                folders.push(path);
            } else {
                let text = std::fs::read_to_string(&path).unwrap().replace('\r', "");
                modules
                    .insert(parts.join("::"), text.split("#[cfg(test)]\nmod tests {").next().unwrap().into());
            }
        }
    }
    modules
}

/// The paths after `crate::`, with one level of braces written out.
fn mentioned(code: &str) -> Vec<String> {
    let is_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let paths = |rest: &str| {
        let (path, rest) = rest.split_at(rest.find(|c| !is_path(c)).unwrap_or(rest.len()));
        let group = rest.strip_prefix('{').map_or("", |group| group.split('}').next().unwrap());
        group.split(',').map(|item| format!("{path}{}", item.trim())).collect::<Vec<_>>()
    };
    code.split("crate::").skip(1).flat_map(paths).collect()
}

/// What is left of the app's modules, cut off at this depth, once all that uses nothing more is taken away.
fn in_cycles(depth: usize) -> Vec<String> {
    let modules = modules();
    let cut = |path: &str| path.split("::").take(depth).collect::<Vec<_>>().join("::");
    let mut uses = BTreeMap::<String, BTreeSet<String>>::new();
    for (name, code) in modules.iter().filter(|module| module.0.starts_with("app::")) {
        let owner = |path: String| {
            modules.keys().rfind(|module| format!("{path}::").starts_with(&format!("{module}::")))
        };
        let used = mentioned(code).into_iter().filter_map(owner).map(|module| cut(module));
        uses.entry(cut(name)).or_default().extend(used.filter(|module| *module != cut(name)));
    }
    assert!(uses.values().filter(|used| !used.is_empty()).count() > 10);
    while let Some(leaf) = uses.iter().find(|(_, used)| used.iter().all(|module| !uses.contains_key(module)))
    {
        uses.remove(&leaf.0.clone());
    }
    uses.into_keys().collect()
}

#[test]
fn the_app_has_no_import_cycle_between_files_or_between_plugins() {
    assert_eq!([in_cycles(usize::MAX), in_cycles(2)], [[""; 0]; 2]);
}

#[test]
fn the_rules_read_no_disk_and_only_the_app_knows_bevy() {
    for (module, code) in modules() {
        let forbidden: &[&str] = match module.split("::").next().unwrap() {
            "app" => &[],
            "rules" => &["bevy::", "egui::", "std::fs", "crate::storage", "Camera", "Viewpoint"],
            _ => &["bevy::", "egui::"],
        };
        assert_eq!(forbidden.iter().find(|word| code.contains(*word)), None, "in {module}");
    }
}
