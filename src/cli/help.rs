//! Trims a command's help. Commands share groups of flags, and not every flag of a group matters
//! to each of them. What is hidden here is still parsed.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command, ValueEnum};

use super::solution_flags::name;
use crate::report::Format;
use crate::text;

/// The formats that can go to stdout on any command that judges.
const ON_STDOUT: [Format; 6] =
    [Format::Human, Format::Json, Format::Junit, Format::Github, Format::Csv, Format::Html];

/// Methods for use in `#[command(...)]`. A flag is named as it is typed, without its dashes.
pub(super) trait TrimHelp {
    /// `-h` shows only these flags. `--help` shows all.
    fn short_help_has(self, flags: &[&str]) -> Self;

    /// Hides flags that do nothing on this command.
    fn hide_flags(self, flags: &[&str]) -> Self;

    /// Lists only these values of a flag.
    fn values_of<T: ValueEnum + PartialEq + Send + Sync + 'static>(
        self,
        flag: &str,
        shown: &[T],
    ) -> Self;

    /// Lists the formats of `--format` and `--report`: the usual ones, and those given.
    fn more_formats(self, on_stdout: &[Format], only_in_files: &[Format]) -> Self;
}

impl TrimHelp for Command {
    fn short_help_has(self, flags: &[&str]) -> Self {
        debug_assert!(has_all(&self, flags), "{flags:?}");
        self.mut_args(|arg| {
            let is_rare = arg.get_long().is_some_and(|long| !flags.contains(&long));
            arg.hide_short_help(is_rare)
        })
    }

    fn hide_flags(self, flags: &[&str]) -> Self {
        change(self, flags, |arg| arg.hide(true))
    }

    fn values_of<T: ValueEnum + PartialEq + Send + Sync + 'static>(
        self,
        flag: &str,
        shown: &[T],
    ) -> Self {
        let values = T::value_variants()
            .iter()
            .filter_map(|value| Some(value.to_possible_value()?.hide(!shown.contains(value))));
        let parser = PossibleValuesParser::new(values).try_map(|name| T::from_str(&name, false));
        change(self, &[flag], |arg| arg.value_parser(parser.clone()))
    }

    fn more_formats(self, on_stdout: &[Format], only_in_files: &[Format]) -> Self {
        let on_stdout = [&ON_STDOUT, on_stdout].concat();
        let names = on_stdout.iter().chain(only_in_files).copied().filter_map(name);
        let help = format!("Also write a file (repeatable): {}", text::list(names, "or"));
        change(self.values_of("format", &on_stdout), &["report"], |arg| arg.help(help.clone()))
    }
}

fn change(command: Command, flags: &[&str], edit: impl Fn(Arg) -> Arg) -> Command {
    debug_assert!(has_all(&command, flags), "{flags:?}");
    command.mut_args(|arg| match arg.get_long() {
        Some(long) if flags.contains(&long) => edit(arg),
        _ => arg,
    })
}

fn has_all(command: &Command, flags: &[&str]) -> bool {
    flags.iter().all(|&flag| command.get_arguments().any(|arg| arg.get_long() == Some(flag)))
}
