//! Packages and imports: the files that they mean, and what the copy gets in their place.

use std::path::{Path, PathBuf};

use crate::solution::code::{Source, Splice};

/// What LeetCode imports for a solution.
const SUPPLIED: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.io.*; import java.math.*; ";

fn package(source: &Source) -> &str {
    source.texts("package-name").next().unwrap_or_default()
}

/// The local files that one import may mean.
fn meant_by(source: &Source, name: &str, is_wildcard: bool) -> Vec<PathBuf> {
    let (own, name): (Vec<_>, Vec<_>) =
        (package(source).split_terminator('.').collect(), name.split('.').collect());
    let shared = own.iter().zip(&name).take_while(|(own, other)| own == other).count();
    let mut path: PathBuf = std::iter::repeat_n("..", own.len() - shared).collect();
    // The last names may be those of members, so each could be the file's.
    let mut paths: Vec<_> = (name[shared..].iter())
        .map(|name| {
            path.push(name);
            path.with_extension("java")
        })
        .collect();
    if is_wildcard && path != Path::new("") {
        paths.extend(source.files_in(&path));
    }
    paths.retain(|path| source.document.path.with_file_name(path).is_file());
    paths
}

pub(super) fn paths(source: &Source) -> Vec<PathBuf> {
    let each = source.facts.each("import").filter_map(|(import, found)| {
        Some(meant_by(source, source.at(found.get("imported")?), source.at(import).contains('*')))
    });
    each.flatten().collect()
}

/// Gives a file LeetCode's imports, and takes it out of its package if that is the one of `main`.
/// Imports from outside the JDK go, unless code that is not `gone` uses them. Those that stand where Java allows none, between
/// pasted classes or above a bare method, move to the top.
pub(super) fn tidy(source: &Source, main: &Source, is_bare: bool, gone: &[Splice]) -> Vec<Splice> {
    let (text, facts) = (source.text(), &source.facts);
    let mut top = SUPPLIED.to_owned()
        + if source.mentions("Pair") && main.mentions("Pair") {
            "import javafx.util.*; "
        } else {
            ""
        };
    // The supplied `java.util.*` has a `Timer` too, which must not clash with Swing's.
    let has_own_timer = text.contains(".Timer;") || source.texts("defined").any(|it| it == "Timer");
    if text.contains("javax.swing.*") && !has_own_timer {
        top += "import javax.swing.Timer; ";
    }
    let (mut splices, mut start): (Vec<_>, _) = match package(source) == package(main) {
        true => (source.blank_all("package").collect(), 0),
        false => (Vec::new(), facts.spans("package").next().map_or(0, |line| line.end)),
    };
    let first_class = source.outline.scopes.first().map_or(text.len(), |class| class.span.start);
    for (import, found) in facts.each("import") {
        let Some(name) = found.get("imported").map(|name| source.at(name)) else { continue };
        let (last, is_wildcard) =
            (name.rsplit('.').next().unwrap_or(name), source.at(import).contains('*'));
        let is_needed = match is_wildcard {
            _ if name.starts_with("java.") => true,
            true => name.starts_with("javax.") || !meant_by(source, name, true).is_empty(),
            false => facts.tokens_in(&(import.end..text.len())).iter().any(|token| {
                source.at(token) == last
                    && !gone.iter().any(|part| part.span.contains(&token.start))
            }),
        };
        // What was in the package that is gone needs no import.
        let is_needed = is_needed
            && name.rsplit_once('.').is_none_or(|(from, _)| is_wildcard || from != package(main));
        let is_misplaced = is_bare || import.start > first_class;
        if is_needed && is_misplaced {
            top += &source.at(import).replace('\n', " ");
        }
        if !is_needed || is_misplaced {
            splices.push(Splice::blank(text, import));
        }
    }
    // The grammar cannot read a package name such as `leetcode.289`, and neither could the compiler.
    if let (None, [first, ..]) = (facts.spans("package").next(), &facts.tokens[..])
        && source.at(first) == "package"
    {
        let end =
            text[first.start..].find([';', '\n']).map_or(text.len(), |end| first.start + end + 1);
        splices.push(Splice::blank(text, &(first.start..end)));
        start = 0;
    }
    splices.insert(0, Splice::insert(start, top));
    splices
}
