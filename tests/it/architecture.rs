//! The imports of the code against the map in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// A module's path, such as `["suite", "yaml", "guard"]`.
type Module = Vec<String>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each module's code, without its comments and its tests, which may borrow from anywhere.
fn modules() -> BTreeMap<Module, String> {
    let src = Path::new(ROOT).join("src");
    let comment = Regex::new("//.*").unwrap();
    let mut modules = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&src).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&src).unwrap().to_str().unwrap();
        let Some(path) = path.strip_suffix(".rs").filter(|path| !path.contains("/tests")) else {
            continue;
        };
        let code = fs::read_to_string(entry.path()).unwrap();
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let module = path.trim_end_matches("/mod").split('/').map(str::to_owned).collect();
        modules.insert(module, comment.replace_all(code, "").into_owned());
    }
    modules.retain(|module: &Module, _| !matches!(&*module[0], "lib" | "main"));
    modules
}

/// The paths that a module's code names, each from the crate's root.
fn imports(module: &Module, code: &str) -> Vec<Module> {
    let path = Regex::new(r"\b((?:crate|super)::(?:\w+::)*)(?:\{([^}]*)\}|(\w+))").unwrap();
    let mut imports = Vec::new();
    for found in path.captures_iter(code) {
        for name in found.get(2).or(found.get(3)).unwrap().as_str().split(',') {
            let mut import = module.clone();
            for step in format!("{}{}", &found[1], name.trim()).split("::") {
                match step {
                    "crate" => import.clear(),
                    "super" => drop(import.pop()),
                    name => import.push(name.to_owned()),
                }
            }
            imports.push(import);
        }
    }
    imports
}

#[test]
fn imports_run_one_way_as_the_map_of_modules_says() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| `cli/`"));
    let parts: Vec<_> = (rows.take_while(|line| line.starts_with('|')))
        .flat_map(|row| row.split('|').nth(1).unwrap().split(','))
        .map(|name| name.trim_matches([' ', '`', '/']))
        .collect();
    for (module, code) in modules() {
        let above = &parts[..parts.iter().position(|part| *part == module[0]).expect(&module[0])];
        for import in imports(&module, &code) {
            assert!(!above.contains(&&*import[0]), "{module:?} imports {import:?}");
        }
    }
}

#[test]
fn the_files_of_a_folder_import_each_other_in_no_circle() {
    let modules = modules();
    // A folder's `pub use file::Name` lets its files write `super::Name`.
    let passed_on = Regex::new(r"\buse (\w+)::(\{[^}]*\}|\w+);").unwrap();
    let sibling = |folder: &[String], name: &str| {
        let mut uses = passed_on.captures_iter(modules.get(folder)?);
        let has_name = |names: &str| names.split(['{', '}', ',']).any(|one| one.trim() == name);
        let file = uses.find(|found| has_name(&found[2])).map_or(name.into(), |of| of[1].into());
        Some([folder, &[file]].concat()).filter(|file| modules.contains_key(file))
    };
    let mut needs: BTreeMap<&Module, BTreeSet<Module>> = BTreeMap::new();
    for (module, code) in &modules {
        let folder = &module[..module.len() - 1];
        let siblings = (imports(module, code).into_iter())
            .filter_map(|import| sibling(folder, import.strip_prefix(folder)?.first()?));
        needs.insert(module, siblings.filter(|file| file != module).collect());
    }
    assert!(needs.values().flatten().count() > 100);
    // Take away the files that need no other, until only circles and their users are left.
    while let Some((&free, _)) = needs.iter().find(|(_, needed)| needed.is_empty()) {
        needs.remove(free);
        needs.values_mut().for_each(|needed| _ = needed.remove(free));
    }
    assert!(needs.is_empty(), "{needs:?}");
}
