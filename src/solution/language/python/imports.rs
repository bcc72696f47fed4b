//! The files that a module's imports may mean.

use std::path::PathBuf;

use crate::solution::code::Source;

/// The names of the packages that a file is in, outermost first.
pub(super) fn package(source: &Source) -> Vec<String> {
    let path = source.document.path.canonicalize().unwrap_or_default();
    let folders =
        path.ancestors().skip(1).take_while(|folder| folder.join("__init__.py").is_file());
    let mut names: Vec<_> =
        folders.map_while(|folder| Some(folder.file_name()?.to_str()?.into())).collect();
    names.reverse();
    names
}

pub(super) fn paths(source: &Source) -> Vec<PathBuf> {
    // In `from a import b`, `b` may be a module too.
    let members = source.facts.each("member").filter_map(|(member, found)| {
        let from = source.at(found.get("package")?);
        Some(format!("{from}{}{}", if from.ends_with('.') { "" } else { "." }, source.at(member)))
    });
    let (package, mut paths) = (package(source), Vec::new());
    paths.extend(
        (0..package.len())
            .map(|climb| std::iter::repeat_n("..", climb).chain(["__init__.py"]).collect()),
    );
    for module in source.texts("module").map(str::to_owned).chain(members) {
        let dotted = module.trim_start_matches('.');
        let names: Vec<_> = dotted.split('.').filter(|name| !name.is_empty()).collect();
        // How many folders to climb, and the names below that one.
        let (climb, names) = match module.len() - dotted.len() {
            0 if package.first().is_some_and(|top| names.first() == Some(&&**top)) => {
                (package.len() - 1, &names[1..])
            }
            dots => (dots.saturating_sub(1), &names[..]),
        };
        let mut folder: PathBuf = std::iter::repeat_n("..", climb).collect();
        if names.is_empty() {
            paths.push(folder.join("__init__.py"));
        }
        for name in names {
            folder.push(name);
            paths.extend([folder.with_extension("py"), folder.join("__init__.py")]);
        }
    }
    paths
}
