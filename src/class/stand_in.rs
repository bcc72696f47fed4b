//! Drafts a quiet copy of a course's file that opens a window or prompts, for `--with`.

use std::path::{Path, PathBuf};

use crate::outcome::{Judged, Verdict};
use crate::solution::code::{Function, Source};
use crate::solution::language::CandidateFile;

#[derive(Clone)]
pub(crate) struct StandIn {
    /// The name of the file that it replaces.
    pub(crate) name: PathBuf,
    /// There is a draft only for Java.
    pub(crate) draft: Option<String>,
}

impl StandIn {
    /// One for the file in which the judge's call stopped, unless that is the judged file itself.
    pub(super) fn for_error(
        judged: &Judged,
        solution: &CandidateFile,
        root: &Path,
    ) -> Option<Self> {
        let file = &judged.location.as_ref()?.file;
        if judged.verdict != Verdict::JudgeError || judged.path.as_ref() == Some(file) {
            return None;
        }
        let original = CandidateFile::read(file, None, Some(root)).ok()?;
        let is_java = original.language.name == "java";
        let draft = is_java.then(|| quiet_java(&original.source, &solution.source)).flatten();
        Some(Self { name: file.file_name()?.into(), draft })
    }
}

/// The file's class, with empty constructors and those methods that `user` names.
fn quiet_java(original: &Source, user: &Source) -> Option<String> {
    let class = original.document.name.file_stem()?.to_str()?;
    let outline = &original.outline;
    let is_member = |it: &&Function| it.owners.last().is_some_and(|owner| owner.name == class);
    let methods =
        outline.functions.iter().filter(|it| it.name != "main" && user.mentions(&it.name));
    let members = outline.constructors.iter().chain(methods).filter(is_member);
    let members: String = members.filter_map(|member| emptied(original, member)).collect();
    let is_needed = |line: &&str| match line.trim_end().trim_end_matches(';').rsplit('.').next() {
        _ if line.starts_with("package ") => true,
        Some(name) if line.starts_with("import ") => name == "*" || members.contains(name),
        _ => false,
    };
    let head: String =
        original.text().lines().filter(is_needed).map(|it| format!("{it}\n")).collect();
    Some(format!("{head}public class {class} {{\n{members}}}"))
}

/// A line with the member's header, and a body that does nothing.
fn emptied(source: &Source, member: &Function) -> Option<String> {
    let header = source.at(&(member.span.start..member.body.as_ref()?.start));
    let header = header.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_constructor = member.owners.last().is_some_and(|owner| owner.name == member.name);
    let result = source.at(&(member.span.start..member.at)).split_whitespace().last();
    let body = match result.filter(|_| !is_constructor) {
        None | Some("void") => "",
        Some("boolean") => "return false; ",
        Some("byte" | "char" | "short" | "int" | "long" | "float" | "double") => "return 0; ",
        Some(_) => "return null; ",
    };
    Some(format!("    {header} {{ {body}}}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solution::language::Language;

    #[test]
    fn a_draft_keeps_only_the_headers_that_the_solution_needs() {
        let dir = tempfile::tempdir().unwrap();
        let window = "package lab;\nimport java.awt.Color;\nimport javax.swing.JFrame;\n\
            public class View extends JFrame {\n  JFrame other = new JFrame();\n\
            public View(int side) { setVisible(true); }\n  public void paint(Color c,\n int x) { repaint(); }\n\
            static boolean isOpen() { return true; }\n  int[] click() { return new int[2]; }\n\
            int unused() { return 1; }\n}\n";
        std::fs::write(dir.path().join("View.java"), window).unwrap();
        let original = CandidateFile::read("View.java".as_ref(), None, Some(dir.path())).unwrap();
        let code = "class Life { void step() { view.paint(c, view.click()[0]); View.isOpen(); } }";
        let user = CandidateFile::of_text(Language::named("java").unwrap(), code);
        assert_eq!(
            quiet_java(&original.source, &user.source).unwrap(),
            "package lab;
import java.awt.Color;
public class View {
    public View(int side) { }
    public void paint(Color c, int x) { }
    static boolean isOpen() { return false; }
    int[] click() { return null; }
}"
        );
    }
}
