//! Decides what to pass for each parameter of a step or a constructor.

use super::names::{self, Axis};
use super::storage::is_whole_number;
use crate::solution::form::model::Operand;
use crate::solution::form::survey::{Declaration, Meaning, Routine, Survey};
use crate::solution::form::templates::Templates;
use crate::solution::form::words::{has, has_any, joined};
use crate::text::regex;

/// What a parameter is for.
#[derive(Clone, PartialEq)]
pub(super) enum ParameterUse {
    Board,
    /// An object of this class, which holds the board.
    Holder(String),
    Size(Axis),
    /// How many generations to take.
    Count,
    /// A whole number whose name does not say what it is.
    Number,
    /// Something that has nothing to do with the board, and a harmless value for it.
    Other(String),
    /// Something that cannot be made up.
    Unknown,
}

impl Survey<'_> {
    /// `wraps` is what a switch for the torus is set to.
    pub(super) fn parameter_uses(&self, routine: &Routine<'_>, wraps: bool) -> Vec<ParameterUse> {
        let mut uses: Vec<_> =
            routine.parameters.iter().map(|it| self.parameter_use(routine, it, wraps)).collect();
        // C's driver knows LeetCode's array of widths, and no form does.
        if self.is_typed()
            && uses.get(2) == Some(&ParameterUse::Board)
            && self.takes_usual_types(routine)
        {
            return vec![ParameterUse::Board];
        }
        // Where nothing shows the board, it is the first parameter with a name of the author's own.
        let is_found =
            uses.iter().any(|it| matches!(it, ParameterUse::Board | ParameterUse::Holder(_)));
        let may_be_board = |(parameter, known): (&Declaration, &ParameterUse)| {
            let name = &parameter.name;
            let counts = format!(
                "range ( {name} | * {name} | < {name} | % {name} | {name} > | Array ( {name} | {name} - 1"
            );
            (*known == ParameterUse::Number || name.eq_ignore_ascii_case("x") && uses.len() == 1)
                && parameter.kind != "number"
                && !has(&routine.words, &counts)
        };
        let is_stub = !has_any(&routine.words, "for while self this");
        let is_named = |at: &usize| {
            routine.words.iter().filter(|it| **it == routine.parameters[*at].name).count() > 1
        };
        let unnamed = routine.parameters.iter().zip(&uses).position(may_be_board);
        let is_sized_twice = routine.is_constructor && uses.len() > 1;
        if let Some(at) = unnamed.filter(|_| !(self.is_typed() || is_found || is_sized_twice)) {
            let is_used = is_named(&at) || is_stub || routine.function.has_usual_name();
            uses[at] = if is_used { ParameterUse::Board } else { ParameterUse::Other("0".into()) };
        }
        uses
    }

    fn parameter_use(
        &self,
        routine: &Routine<'_>,
        parameter: &Declaration,
        wraps: bool,
    ) -> ParameterUse {
        let Declaration { name, kind, value, .. } = parameter;
        let (plain, is_typed) = (names::plain(name), self.is_typed());
        let is_number = is_whole_number(kind) || kind == "number";
        let is_flag = kind.starts_with("bool") || !is_typed && !is_number;
        let other = |value: &str| ParameterUse::Other(value.into());
        if let Some(class) = self.holder(routine, parameter) {
            return ParameterUse::Holder(class);
        }
        let is_board = match is_typed {
            true => {
                self.typed_storage(parameter, routine.class.as_deref()).is_some()
                    && !names::suggests_file(name)
            }
            false
                if is_number
                    || value.as_ref().is_some_and(|it| {
                        it.first().is_some_and(|it| it.parse::<f64>().is_ok())
                    }) =>
            {
                false
            }
            false => {
                let uses = format!(
                    "{name} [ | len ( {name} ) | in {name} | {name} . length | {name} . map | {name} . shape | {name} . astype"
                );
                let is_rule = value.as_ref().is_some_and(|value| has_any(value, "3"));
                (has(&routine.words, &uses) || names::suggests_board(name)) && !is_rule
            }
        };
        let is_sized = is_number || !is_typed;
        match names::axis(name).filter(|_| is_sized) {
            _ if is_board => ParameterUse::Board,
            _ if is_flag && regex!("wrap|tor(us|oid)|periodic").is_match(&plain) => {
                other(self.templates.false_and_true[usize::from(wraps)])
            }
            _ if is_sized
                && names::suggests_count(name)
                && has(
                    &routine.words,
                    &format!("range ( {name} | < {name} | <= {name} | {name} - - | {name} >"),
                ) =>
            {
                ParameterUse::Count
            }
            _ if is_sized && (names::suggests_count(name) || names::suggests_pixels(name)) => {
                other("1")
            }
            Some(axis) => ParameterUse::Size(axis),
            None if value.is_some() && !["n", "m"].contains(&&*plain) => {
                other(&joined(value.as_deref().unwrap_or_default()))
            }
            None if regex!("dens|prob|chance|percent|ratio|^p$").is_match(&plain)
                || ["float", "double"].contains(&&**kind) =>
            {
                other("0")
            }
            None if regex!(
                "^(img|im|image|ax|canvas|ctx|screen|surface|win|window|root|master)$"
            )
            .is_match(&plain) =>
            {
                self.templates.stand_in.map_or(ParameterUse::Unknown, other)
            }
            None if names::suggests_file(name) => ParameterUse::Unknown,
            None if kind.starts_with("bool") => other(self.templates.false_and_true[0]),
            None if is_typed && !is_number => ParameterUse::Unknown,
            None => ParameterUse::Number,
        }
    }

    /// The class of the author's that a parameter is an object of.
    fn holder(&self, routine: &Routine<'_>, parameter: &Declaration) -> Option<String> {
        let kind = parameter.kind.strip_suffix('*').unwrap_or(&parameter.kind);
        let by_type = self.named_type(kind).map(|it| &it.name);
        let by_use = || {
            let fields = self.variables.iter().map(|it| (&it.class, &it.declared.name));
            let methods = self.routines.iter().map(|it| (&it.class, &it.function.name));
            let is_read = |name: &str| has(&routine.words, &format!("{} . {name}", parameter.name));
            let is_builtin = |name: &str| {
                ["copy", "length", "size", "get", "add", "map", "count"].contains(&name)
            };
            fields
                .chain(methods)
                .find(|(class, name)| class.is_some() && !is_builtin(name) && is_read(name))?
                .0
                .as_ref()
        };
        let class = self.named_type(by_type.or_else(|| by_use().filter(|_| !self.is_typed()))?)?;
        (class.meaning == Meaning::Class && self.templates.has_state).then(|| class.name.clone())
    }
}

/// The ways to fill in parameters, the likeliest first. `is_measured` says whether the code asks
/// the board for its size, and so has less need to be told.
pub(super) fn ways(
    parameters: &[Declaration],
    uses: &[ParameterUse],
    is_measured: bool,
    templates: &Templates,
) -> Vec<Vec<Operand>> {
    use Operand::{Board, Cols, Literal, Rows, Spare};
    let count = |wanted: &ParameterUse| uses.iter().filter(|it| *it == wanted).count();
    let one = || Literal("1".into());
    let named =
        [Axis::Rows, Axis::Cols, Axis::Both].map(|axis| count(&ParameterUse::Size(axis)) > 0);
    // What the unnamed numbers are, in order. Any further ones count generations.
    let numbers = match (named, count(&ParameterUse::Number)) {
        ([true, false, false], _) => vec![vec![Cols]],
        ([false, true, false], _) => vec![vec![Rows]],
        ([false, false, false], 1) if is_measured => vec![vec![one()], vec![Rows]],
        ([false, false, false], 1) => vec![vec![Rows], vec![one()]],
        ([false, false, false], 2..) => vec![vec![Rows, Cols], vec![Rows]],
        _ => vec![vec![]],
    };
    let mut boards = vec![[Board, Spare]];
    let mut grids = parameters.iter().zip(uses).filter(|(_, it)| **it == ParameterUse::Board);
    if let (Some((first, _)), Some((second, _))) = (grids.next(), grids.next()) {
        boards.push([Spare, Board]);
        let is_for_answer = |it: &Declaration| {
            names::suggests_spare(&it.name) && !regex!("(?i)old|prev").is_match(&it.name)
        };
        if second.is_constant || is_for_answer(first) && !is_for_answer(second) {
            boards.reverse();
        }
    }
    let fill = |numbers: &Vec<Operand>, boards: &[Operand; 2]| {
        let (mut numbers, mut boards, mut holders) = (numbers.iter(), boards.iter(), 0);
        let mut operands = Vec::new();
        for (parameter, used) in parameters.iter().zip(uses) {
            let passing = if parameter.kind.ends_with('*') { "&" } else { parameter.passing };
            operands.push(match used {
                ParameterUse::Board => boards.next()?.clone(),
                ParameterUse::Holder(_) if std::mem::replace(&mut holders, 1) == 0 => {
                    Operand::Instance(passing)
                }
                ParameterUse::Holder(_) => Operand::SpareInstance(passing),
                ParameterUse::Size(Axis::Cols) => Cols,
                ParameterUse::Size(_) => Rows,
                ParameterUse::Count => Operand::Count,
                ParameterUse::Number => numbers.next().cloned().unwrap_or_else(one),
                ParameterUse::Other(value) => Literal(value.clone()),
                ParameterUse::Unknown => Literal(templates.null?.into()),
            });
        }
        // What is left to its default need not be written.
        while let Some(Literal(last)) = operands.last()
            && parameters[operands.len() - 1].value.as_ref().is_some_and(|it| joined(it) == *last)
        {
            operands.pop();
        }
        Some(operands)
    };
    numbers
        .iter()
        .flat_map(|numbers| boards.iter().filter_map(|boards| fill(numbers, boards)))
        .collect()
}
