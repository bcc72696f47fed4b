//! Python, in a file or a Jupyter notebook.

mod forms;
mod imports;
mod needs;
mod roles;
mod spelling;

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::{ErrorFormat, Job, Language, Runnable, Runtime, Scale};
use crate::board::Marked;
use crate::solution::build::{BuildError, Recipe, Tool, ToolSpec, installation};
use crate::solution::code::{Query, Source, Splice, Syntax, Typing, cells};
use crate::text::regex;

pub(super) static PYTHON: Language = Language {
    name: "python",
    label: "Python",
    syntax: Syntax {
        outline: Query::new(tree_sitter_python::LANGUAGE, &[include_str!("outline.scm")]),
        roles: &[super::roles::ROLES, roles::ROLES],
        typing: Typing::Undeclared,
        entry_name: "gameOfLife",
        extensions: &["py", "py3", "python3", "ipynb"],
        includable: &[],
        imports: imports::paths,
    },
    usual: "def gameOfLife(self, board)",
    templates: &forms::TEMPLATES,
    starter: include_str!("starter.py"),
    interpreter: Some(&INTERPRETER),
    inactive: |_| Vec::new(),
    build,
    needs: needs::NEEDS,
    errors: ErrorFormat::USUAL,
    runtime: Runtime {
        environment: |_| {
            vec![
                // A set's order must not change from run to run.
                ("PYTHONHASHSEED", "0".into()),
                ("PYTHONUTF8", "1".into()),
                // Otherwise importing NumPy starts a thread, with its buffers, for each core.
                ("OPENBLAS_NUM_THREADS", "1".into()),
            ]
        },
        crash: r"Traceback \(most recent call last\)|Fatal Python error",
        innermost_last: true,
        undefined: Some(
            r"^NameError: name '(\w+)'|^AttributeError: '\w+' object has no attribute '(\w+)'",
        ),
        hint,
        takes_cells: true,
        ..Runtime::PLAIN
    },
    scale: Scale { side: 96, length: 4096, shortest: 528, noise: 768, slack: 16 << 10 },
    spelling: &spelling::SPELLING,
    advice: &[
        ("aliased-rows", "`[[0] * n] * m` repeats one row m times."),
        ("not-simultaneous", "`board[:]` and `board.copy()` share their rows with the board."),
        (
            "state-leak",
            "A mutable default argument or a class attribute keeps its value between calls.",
        ),
        ("wraps-around", "In Python, index -1 is the last item."),
    ],
};

static INTERPRETER: ToolSpec = ToolSpec {
    name: "Python 3",
    variable: "PYTHON",
    home: Some(("VIRTUAL_ENV", "bin/python")),
    programs: &["python3", "python"],
    source: "on Debian: apt install python3",
    inspect,
};

/// The modules of the driver.
const DRIVER: [(&str, &str); 9] = [
    ("lj_cells.py", include_str!("lj_cells.py")),
    ("lj_check.py", include_str!("lj_check.py")),
    ("lj_driver.py", include_str!("lj_driver.py")),
    ("lj_loader.py", include_str!("lj_loader.py")),
    ("lj_locks.py", include_str!("lj_locks.py")),
    ("lj_packages.py", include_str!("lj_packages.py")),
    ("lj_space.py", include_str!("lj_space.py")),
    ("lj_stand_ins.py", include_str!("lj_stand_ins.py")),
    ("lj_wire.py", include_str!("lj_wire.py")),
];

fn inspect(python: &mut Tool) -> Result<(), String> {
    let question = "import os, site, sys; print(sys.executable, sys.base_prefix, os.path.dirname(os.__file__), site.getuserbase(), site.getusersitepackages(), sys.version, sep='\\n')";
    python.ask(&["-I", "-S", "-c", question])?;
    python.skip_to(python.said(0).into());
    // A virtual environment has only a link to, or a copy of, the real installation's program.
    python.homes = installation(&Path::new(python.said(1)).join("bin/python3"));
    // What `pip install --user` installed is found from HOME, which the sandbox changes.
    python.env.push(("PYTHONUSERBASE".into(), python.said(3).into()));
    python.homes.extend(Path::new(python.said(4)).canonicalize());
    let said = python.said(5).to_owned();
    python.note_version("Python", &said, "3.9"..="3.11")
}

fn hint(source: &Source, marked: &Marked) -> Option<&'static str> {
    let (row, col) = marked.first_stray()?;
    let is_fraction = marked.value(row, col).parse::<f64>().is_ok_and(|value| value.fract() != 0.0);
    (is_fraction && (source.mentions("/") || source.mentions("/=")))
        .then_some("This looks like Python 2, where / rounds down. In Python 3 it leaves fractions: write // instead.")
}

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, BuildError> {
    let python = job.tool(&INTERPRETER)?;
    let recipe =
        DRIVER.iter().fold(Recipe::default(), |recipe, (name, code)| recipe.file(name, *code));
    let compile = ["-I", "-m", "compileall", "-q", "--invalidation-mode=unchecked-hash", "."];
    let driver = job.build_own(&recipe.run(&python, compile))?;
    let start = |module: &str| -> [OsString; 4] {
        let code = format!(
            "import sys; sys.path.insert(0, sys.argv.pop(1)); import {module}; {module}.main()"
        );
        ["-B".into(), "-c".into(), code.into(), driver.path().into()]
    };
    // A classmate's `copy.py` is a solution, and not the module that `import copy` means.
    let library = Path::new(python.said(2));
    job.siblings.retain(|sibling| {
        let is_standard = [&sibling.path, &sibling.path.with_extension("")]
            .iter()
            .any(|path| library.join(path).exists());
        !(is_standard && sibling.source.has_entry())
    });
    let entry_line = job.step.map_or(0, |step| job.source.document.line_number(step.at));
    let is_notebook = cells(job.source.text()).nth(1).is_some();
    let check = ["-I".into(), "-S".into()]
        .into_iter()
        .chain(start("lj_check"))
        .chain([job.main.clone().into()])
        .chain(is_notebook.then(|| entry_line.to_string().into()));
    let recipe = job.stage(adapt(job.source), |sibling| adapt(&sibling.source));
    let build = job.build(&recipe.run(&python, check).reading(&driver))?;
    for error in fs::read_to_string(build.path().join("lj_skipped")).unwrap_or_default().lines() {
        let error = job.copies.relabel(&error.replacen(" error:", "", 1));
        job.session.warnings.insert(format!("passed over a cell that does not parse: {error}"));
    }
    let main = build.path().join(&job.main).into();
    let argv = match job.entry.zip(job.step) {
        Some((entry, step)) => {
            let rest = [
                main,
                entry.full_name().into(),
                entry_line.to_string().into(),
                imports::package(job.source).join(".").into(),
                (&step.name).into(),
            ];
            python.command(start("lj_driver").into_iter().chain(rest))
        }
        None => python.command(["-B".into(), main]),
    };
    Ok(Runnable { argv, tool: python, builds: vec![build, driver] })
}

fn adapt(source: &Source) -> Vec<Splice> {
    let (text, mut splices) = (source.text(), Vec::new());
    // The copy is UTF-8, whatever the original said.
    if let Some(word) =
        regex!(r"^(?:.*\n)?[ \t]*#.*?(coding)[:=]").captures(text).and_then(|found| found.get(1))
    {
        splices.push(Splice::replace(&word.range(), "coded"));
    }
    // A method pasted without its class keeps its indentation, and so may a notebook's cell.
    for cell in cells(text) {
        let first = source.facts.tokens_in(&cell).first();
        let indent = first.map_or("", |first| source.document.indent(first.start));
        let ends = text[cell.clone()].match_indices('\n').map(|(end, _)| cell.start + end + 1);
        let starts = [cell.start].into_iter().chain(ends.filter(|&start| start < cell.end));
        let indented = starts.filter(|&at| !indent.is_empty() && text[at..].starts_with(indent));
        splices.extend(indented.map(|at| Splice::replace(&(at..at + indent.len()), "")));
    }
    splices
}
