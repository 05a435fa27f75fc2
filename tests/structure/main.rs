//! Checks that the source has the shape that `docs/architecture.md` describes.

mod source;

use std::collections::{BTreeMap, BTreeSet};

use source::Source;

/// For each module, the other modules that it uses.
type ImportGraph = BTreeMap<String, BTreeSet<String>>;

#[test]
fn no_files_of_the_app_import_each_other_in_a_circle() {
    let graph = import_graph_of_app(usize::MAX);
    assert_eq!(modules_in_circles(graph), Vec::<String>::new());
}

#[test]
fn no_plugins_of_the_app_import_each_other_in_a_circle() {
    let graph = import_graph_of_app(2);
    assert_eq!(modules_in_circles(graph), Vec::<String>::new());
}

#[test]
fn the_rules_read_no_disk_and_only_the_app_knows_bevy() {
    for (module, code) in Source::read().modules {
        let forbidden_words: &[&str] = match first_segments(&module, 1).as_str() {
            "app" => &[],
            "rules" => &["bevy::", "egui::", "std::fs", "crate::storage", "Camera", "Viewpoint"],
            _ => &["bevy::", "egui::"],
        };
        for word in forbidden_words {
            assert!(!code.contains(word), "{module} mentions {word}");
        }
    }
}

/// Builds the import graph of the app. Modules whose paths agree in the first `depth` segments count as one.
fn import_graph_of_app(depth: usize) -> ImportGraph {
    let source = Source::read();
    let mut graph = ImportGraph::new();
    for module in source.modules.keys().filter(|module| module.starts_with("app::")) {
        let user = first_segments(module, depth);
        for used_module in source.modules_used_by(module) {
            let used = first_segments(&used_module, depth);
            if used != user {
                graph.entry(user.clone()).or_default().insert(used);
            }
        }
    }
    assert!(graph.len() > 10, "the imports were not found");
    graph
}

/// Returns the modules that are part of a circle of imports, or that use one.
///
/// A module that uses none of the remaining ones is in no circle, so it is removed until no such module is left.
fn modules_in_circles(mut graph: ImportGraph) -> Vec<String> {
    loop {
        let uses_nothing_left =
            |used: &BTreeSet<String>| used.iter().all(|module| !graph.contains_key(module));
        let Some((leaf, _)) = graph.iter().find(|(_, used)| uses_nothing_left(used)) else {
            return graph.into_keys().collect();
        };
        let leaf = leaf.clone();
        graph.remove(&leaf);
    }
}

/// Cuts a module path off after `count` segments.
fn first_segments(path: &str, count: usize) -> String {
    let segments: Vec<&str> = path.split("::").take(count).collect();
    segments.join("::")
}
