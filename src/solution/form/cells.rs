//! What may stand for a live cell and for a dead one.

use super::names;
use super::survey::Survey;
use crate::solution::code::{Flow, Home, Literal, Node, Role, VariableId};
use crate::solution::language::Container;

/// How many symbols are paired up.
const MOST_SYMBOLS: usize = 3;
/// A longer text is a message.
const LONGEST_SYMBOL: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CellKind {
    Integers,
    Booleans,
    /// Two characters, strings or other numbers.
    Symbols,
    Enum,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cells {
    pub(super) kind: CellKind,
    /// As code.
    pub(super) dead: String,
    pub(super) live: String,
    /// Where each cell is an object: what leads to its state, such as `.alive`, and that one's
    /// type.
    pub(super) member: Option<(String, String)>,
}

impl Cells {
    pub(super) fn integers() -> Self {
        Self::new(CellKind::Integers, "0", "1")
    }

    fn new(kind: CellKind, dead: &str, live: &str) -> Self {
        Self { kind, dead: dead.into(), live: live.into(), member: None }
    }
}

/// A value that may stand for a cell.
#[derive(Clone)]
struct Symbol {
    code: String,
    /// Whether its name or its look suggests a live one.
    is_live: Option<bool>,
}

impl<'a> Survey<'a> {
    /// The cells that a container may have, the likeliest first. `element` is their type, `flow`
    /// is what the code does with them, and `code` is that of the turn.
    pub(super) fn cells(
        &self,
        container: Container,
        element: &str,
        flow: Option<Flow>,
        code: &[Node<'a>],
    ) -> Vec<Cells> {
        match container {
            Container::Pairs => vec![self.booleans()],
            Container::Strings => {
                let characters = self.texts(element, flow, code).into_iter();
                pairs(
                    CellKind::Symbols,
                    characters.filter(|it| it.code.chars().count() == 3).collect(),
                )
            }
            _ => match self.members(element, flow, code) {
                none if none.is_empty() => {
                    [self.in_plain_object(flow, code), self.values(element, flow, code)].concat()
                }
                members => {
                    members.into_iter().flat_map(|member| self.in_member(member, code)).collect()
                }
            },
        }
    }

    fn booleans(&self) -> Cells {
        let [no, yes] = self.templates.false_and_true;
        Cells::new(CellKind::Booleans, no, yes)
    }

    /// Where cells are the author's objects, the fields that may hold their state.
    fn members(&self, element: &str, flow: Option<Flow>, code: &[Node<'a>]) -> Vec<VariableId> {
        let program = &self.program;
        let class = match program.is_typed() {
            true => program.class_of_kind(element).filter(|_| !self.is_enum(element)),
            false => flow.and_then(|flow| self.flows.uses(flow).class),
        };
        let read = program.effects(code.iter().copied()).reads;
        let fields = class.map(|class| program.fields(class)).unwrap_or_default().into_iter();
        let is_state = |&it: &VariableId| {
            read.contains(&it) && !self.is_grid(it) && !program.variables[it].is_static
        };
        let mut members: Vec<_> = fields.filter(is_state).collect();
        // A cell may hold its own row and column too.
        members
            .sort_by_key(|&it| (self.indices.contains(&it), names::suggests_spare(self.name(it))));
        members
    }

    /// Where cells are objects with no class, such as `{ alive: true }`.
    fn in_plain_object(&self, flow: Option<Flow>, code: &[Node<'a>]) -> Vec<Cells> {
        let members = flow
            .filter(|_| !self.program.is_typed())
            .into_iter()
            .flat_map(|it| &self.flows.uses(it).members);
        let in_member = |&(name, flow): &(&str, Flow)| {
            let member = Some((format!(".{name}"), String::new()));
            self.values("", Some(flow), code)
                .into_iter()
                .map(move |cells| Cells { member: member.clone(), ..cells })
        };
        members.take(2 * MOST_SYMBOLS).flat_map(in_member).collect()
    }

    fn in_member(&self, id: VariableId, code: &[Node<'a>]) -> Vec<Cells> {
        let field = &self.program.variables[id];
        let Home::Field(class) = field.home else { return Vec::new() };
        let member =
            Some(((self.templates.member)(class, field.name), self.written_kind(&field.kind)));
        let values = self.values(&field.kind, Some(self.flows.of_variable(id)), code).into_iter();
        values.map(|cells| Cells { member: member.clone(), ..cells }).collect()
    }

    /// The constants of a board's cells. A step may name one of the two only for its new board.
    fn constants(&self, flow: Option<Flow>, code: &[Node<'a>]) -> Vec<Node<'a>> {
        let of = |flow: Flow| self.flows.uses(flow).constants.iter().copied();
        let mut constants: Vec<_> = flow.into_iter().flat_map(of).collect();
        if constants.iter().all(|it| it.text() == constants[0].text()) {
            let written = self
                .program
                .effects(code.iter().copied())
                .writes
                .into_iter()
                .filter(|&it| self.is_grid(it));
            constants.extend(
                written
                    .filter_map(|it| self.flows.levels(self.flows.of_variable(it)).get(2).copied())
                    .flat_map(of),
            );
        }
        constants
    }

    fn values(&self, kind: &str, flow: Option<Flow>, code: &[Node<'a>]) -> Vec<Cells> {
        let constants = &self.constants(flow, code);
        let texts = || pairs(CellKind::Symbols, self.texts(kind, flow, code));
        let lower = kind.to_lowercase();
        match kind {
            "" => self.untyped_values(constants, texts()),
            _ if lower.ends_with("bool") || lower == "boolean" => vec![self.booleans()],
            _ if self.is_enum(kind) => {
                pairs(CellKind::Enum, self.choices(self.program.class_of_kind(kind)))
            }
            _ if self.program.class_of_kind(kind).is_some() => Vec::new(),
            _ if lower.ends_with("string") => texts(),
            "float" | "double" | "f32" | "f64" | "float64" => {
                vec![Cells::new(CellKind::Symbols, "0", "1")]
            }
            _ if constants
                .iter()
                .any(|&it| matches!(self.program.literal(it), Some(Literal::Text(_)))) =>
            {
                texts()
            }
            _ => self.numbers(constants),
        }
    }

    fn untyped_values(&self, constants: &[Node<'a>], texts: Vec<Cells>) -> Vec<Cells> {
        let program = &self.program;
        let literals: Vec<_> = constants.iter().filter_map(|&it| program.literal(it)).collect();
        let has_numbers = literals.iter().any(|it| matches!(it, Literal::Number(0 | 1)));
        let has_booleans = literals.iter().any(|it| matches!(it, Literal::Boolean(_)));
        let class = constants.iter().find_map(|&it| {
            match program.variables[program.variable_at(it)?].home {
                Home::Field(class) => Some(class),
                _ => None,
            }
        });
        let choices = pairs(CellKind::Enum, self.choices(class));
        let (numbers, booleans) =
            (self.numbers(constants), Vec::from_iter(has_booleans.then(|| self.booleans())));
        // The board's own constants come first, before those of any other grid.
        let starts_with_text = matches!(literals.first(), Some(Literal::Text(_)));
        match has_numbers && choices.is_empty() && !starts_with_text {
            true => [numbers, booleans, texts].concat(),
            false => [choices, booleans, texts, numbers].concat(),
        }
    }

    /// 0 and 1, or two other numbers. 0 is never the live one.
    fn numbers(&self, constants: &[Node<'a>]) -> Vec<Cells> {
        let number = |&node: &Node<'a>| match self.program.literal(node)? {
            Literal::Number(value) => Some((value, self.name_of_constant(node))),
            _ => None,
        };
        let found: Vec<_> = constants.iter().filter_map(number).collect();
        let has = |wanted| found.iter().any(|(value, _)| *value == wanted);
        // Beside 0 and 1, a number with no name is a marker of a step in place. 255 is white.
        let is_marker = |value, name: Option<_>| {
            has(0) && has(1) && name.is_none() && ![0, 1, 255].contains(&value)
        };
        let symbols = found.iter().filter(|(value, name)| !is_marker(*value, *name));
        let symbols = symbols.chain([&(0, None)]).map(|(value, name)| Symbol {
            code: value.to_string(),
            is_live: name.and_then(names::is_live).or(Some(*value > 0)),
        });
        let mut others = pairs(CellKind::Symbols, symbols.collect());
        others.retain(|it| it.live != "0" && (&*it.dead, &*it.live) != ("0", "1"));
        others.retain(|it| it.dead == "0" || !has(0));
        match has(0) && has(1) || others.is_empty() {
            true => [vec![Cells::integers()], others].concat(),
            false => [others, vec![Cells::integers()]].concat(),
        }
    }

    /// The `ALIVE` of `ALIVE = 255`.
    pub(super) fn name_of_constant(&self, value: Node<'a>) -> Option<&'a str> {
        let declared =
            self.program.variables_in(value.statement()).map(|it| &self.program.variables[it]);
        declared.into_iter().find(|it| it.is_shared() && it.values == [value]).map(|it| it.name)
    }

    /// The short texts that cells are given or compared with.
    fn texts(&self, kind: &str, flow: Option<Flow>, code: &[Node<'a>]) -> Vec<Symbol> {
        let quote =
            if kind.is_empty() || kind.to_lowercase().ends_with("string") { '"' } else { '\'' };
        let symbol = |&node: &Node<'a>| {
            let Literal::Text(text) = self.program.literal(node)? else { return None };
            let is_live =
                self.name_of_constant(node).and_then(names::is_live).or(names::is_live(&text));
            let is_short = text.chars().count() <= LONGEST_SYMBOL
                && !text.contains(['"', '\'', '\n'])
                && text != "\\n";
            is_short.then(|| Symbol { code: format!("{quote}{text}{quote}"), is_live })
        };
        let constants = self.constants(flow, code);
        let mut symbols = distinct(constants.iter().filter_map(symbol));
        if symbols.len() < 2 {
            // The cells may be joined into a string before they are counted.
            let is_tested = |it: &&Node<'a>| {
                it.user().is_some_and(|it| it.is_comparison() || it.is(Role::Choice))
                    || it.ancestors().take(2).any(|it| it.callee_name() == "count")
            };
            let named =
                code.iter().filter(is_tested).filter_map(|&it| self.program.variable_at(it));
            let values = named.flat_map(|it| &self.program.variables[it].initial);
            symbols = distinct(
                symbols
                    .into_iter()
                    .chain(code.iter().filter(is_tested).chain(values).filter_map(symbol)),
            );
        }
        // A step may name only one of the two.
        if let [Symbol { is_live, code }] = &symbols[..] {
            let other = if *is_live == Some(false) {
                '#'
            } else if code.contains('.') {
                ' '
            } else {
                '.'
            };
            symbols.push(Symbol {
                code: format!("{quote}{other}{quote}"),
                is_live: names::is_live(&other.to_string()),
            });
        }
        symbols
    }

    fn choices(&self, class: Option<&'a str>) -> Vec<Symbol> {
        let Some(class) = class else { return Vec::new() };
        let members =
            self.program.fields(class).into_iter().filter(|&it| self.program.is_enum_member(it));
        let symbol = |member| Symbol {
            code: self
                .templates
                .choice
                .replace("{type}", &self.qualified(class))
                .replace("{name}", self.name(member)),
            is_live: names::is_live(self.name(member)),
        };
        members.map(symbol).collect()
    }
}

fn distinct(symbols: impl Iterator<Item = Symbol>) -> Vec<Symbol> {
    let mut found: Vec<Symbol> = Vec::new();
    for symbol in symbols {
        if found.len() < 4 * MOST_SYMBOLS && found.iter().all(|known| known.code != symbol.code) {
            found.push(symbol);
        }
    }
    found
}

/// Each way to make one symbol live and another dead. Their looks only set the order.
fn pairs(kind: CellKind, symbols: Vec<Symbol>) -> Vec<Cells> {
    let mut symbols = distinct(symbols.into_iter());
    symbols.sort_by_key(|symbol| symbol.is_live.is_none());
    symbols.truncate(MOST_SYMBOLS);
    let all = symbols.iter().flat_map(|live| symbols.iter().map(move |dead| (dead, live)));
    let mut pairs: Vec<_> = all.filter(|(dead, live)| dead.code != live.code).collect();
    let doubt = |symbol: &Symbol, wanted| symbol.is_live.map_or(1, |it| 2 * u8::from(it != wanted));
    pairs.sort_by_key(|(dead, live)| doubt(dead, false) + doubt(live, true));
    pairs.into_iter().map(|(dead, live)| Cells::new(kind, &dead.code, &live.code)).collect()
}
