//! C++.

use super::entry::Owner;
use super::mask::Syntax;
use super::native::{self, Dialect};
use super::outline::{drop_namesakes, retire_main};
use super::{Definition, Job, Language, Runnable, regex};
use crate::candidate::Trouble;
use crate::candidate::build::specs;

pub(super) static CPP: Language = Language {
    name: "cpp",
    label: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    interpreter: None,
    sign: r"\bvector\s*<|\bstd::|\busing namespace\b",
    syntax: Syntax::C,
    usual: "void gameOfLife(vector<vector<int>>& board)",
    definitions,
    has_main: native::has_main,
    includes: native::includes,
    build,
    environment: native::environment,
    crash: native::CRASH,
    tidy: native::tidy,
    hint: |_, _| None,
    scale: native::SCALE,
};

fn definitions(code: &str) -> Vec<Definition> {
    let mut definitions = native::definitions(code);
    for definition in &mut definitions {
        // A method that is defined outside its class.
        if let Some(found) = regex!(r"(\w+)\s*::\s*$").captures(&definition.before) {
            definition.owners.push(Owner { name: found[1].into(), ..Owner::default() });
        }
    }
    definitions.retain(|definition| !definition.is_constructor());
    definitions
}

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, Trouble> {
    let dialect = Dialect {
        compiler: job.tool(&specs::CXX)?,
        flags: &["-std=gnu++2a"],
        prelude: include_str!("drivers/prelude.hpp"),
        adapter: include_str!("drivers/adapter.hpp"),
        precompile: true,
    };
    let mut text = job.source.text.clone();
    let Some(entry) = job.entry() else { return native::build(job, &dialect, &text, None) };
    retire_main(&mut text, &job.source.definitions);
    drop_namesakes(&mut text, &job.source.code, entry.at);
    // Only `main` may leave out its type, and it no longer has that name.
    if let Some(main) =
        job.source.definitions.iter().find(|main| main.is_main() && main.before.trim().is_empty())
    {
        text.insert_str(main.at, "int ");
    }
    let (scope, name) = (entry.scope("::"), &entry.name);
    let int_as = regex!(r"(?m)^\s*#\s*(?:define\s+int\s+(\w[\w ]*)|undef\s+int\b)");
    let cell = int_as.captures_iter(&job.source.text[..entry.at]).last();
    let cell = cell.and_then(|line| line.get(1)).map_or("signed", |kind| kind.as_str());
    let call = match entry.is_method() {
        true => format!("LJ_MAIN({scope}, {cell}, lj_self.{name}(lj_board))"),
        false => format!("LJ_MAIN(char, {cell}, {scope}::{name}(lj_board))"),
    };
    native::build(job, &dialect, &text, Some(call))
}
