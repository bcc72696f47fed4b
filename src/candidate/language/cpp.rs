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
    // A macro for `int` that is set before the function applies to its board, and to the call's.
    let may_be_macro = regex!(r"#\s*define\s+int\b").is_match(&job.source.text[..entry.at])
        && entry.params.iter().any(|param| regex!(r"\bint\b").is_match(param));
    let cell = if may_be_macro { "int" } else { "signed" };
    let call = match entry.is_method() {
        true => format!("LJ_MAIN({scope}, {cell}, lj_self.{name}(lj_board))"),
        false => format!("LJ_MAIN(char, {cell}, {scope}::{name}(lj_board))"),
    };
    native::build(job, &dialect, &text, Some(call))
}
