//! Finds what stands for a live cell and for a dead one.

use super::names;
use super::storage::is_whole_number;
use crate::solution::form::model::{CellKind, CellValues, Storage};
use crate::solution::form::survey::{Meaning, Reachable, Survey};
use crate::solution::form::templates::Container;
use crate::solution::form::words::{WordList, has, has_any, is_quoted, without_owners};

/// How many pairs of symbols are tried.
const MOST_PAIRS: usize = 4;

/// A value that may stand for a cell.
struct Symbol {
    code: String,
    /// Whether it is a live one, if its name or its look tells.
    is_live: Option<bool>,
    /// Whether the step compares something with it. If not, it may only be printed.
    is_compared: bool,
}

impl Survey<'_> {
    /// The cells that a step may have in this storage, the likeliest first.
    pub(super) fn cells(&self, storage: &Storage, reach: &Reachable) -> Vec<CellValues> {
        let two = |kind, [dead, live]: [&str; 2]| {
            vec![CellValues { kind, dead: dead.into(), live: live.into() }]
        };
        let integers = two(CellKind::Integers, ["0", "1"]);
        let booleans = two(CellKind::Booleans, self.templates.false_and_true);
        let texts = |quote| {
            let symbols = self.texts(reach, quote);
            let is_compared = symbols.iter().any(|it| it.is_compared);
            (pairs(CellKind::Symbols, self.with_dead(symbols, quote)), is_compared)
        };
        let numbers = match self.named_numbers(reach) {
            (0, 1) | (_, 0) => Vec::new(),
            (dead, live) => two(CellKind::Symbols, [&dead.to_string(), &live.to_string()]),
        };
        let cell = &*storage.cell;
        match cell {
            _ if storage.container() == Container::Pairs
                || cell.to_lowercase().starts_with("bool") =>
            {
                booleans
            }
            "" if storage.container() == Container::Strings => texts('"').0,
            "" => {
                let used = self.types.iter().filter(|named| reach.names.contains(&named.name));
                let choices = used.flat_map(|named| self.choices(&named.name)).collect();
                let plain = match has_any(&reach.words, &self.templates.false_and_true.join(" ")) {
                    true if has(&reach.words, "] = 1 | ] = 0 | ] == 1 | ] === 1") => {
                        [integers, booleans].concat()
                    }
                    true => [booleans, integers].concat(),
                    false => integers,
                };
                let (texts, is_compared) = texts('"');
                let rest = if is_compared { [texts, plain] } else { [plain, texts] };
                [numbers, choices, rest.concat()].concat()
            }
            _ if self.is_enum(cell) => self.choices(cell),
            _ if cell.to_lowercase().ends_with("string") => texts('"').0,
            "float" | "double" | "f32" | "f64" | "float64" => two(CellKind::Symbols, ["0", "1"]),
            _ => match texts('\'') {
                (texts, is_compared) if is_compared || !is_whole_number(cell) => {
                    [numbers, texts, integers].concat()
                }
                _ => [numbers, integers].concat(),
            },
        }
    }

    /// Whether the code leaves only one way to write its cells.
    pub(super) fn knows_cells(&self, storage: &Storage, reach: &Reachable) -> bool {
        let all = self.cells(storage, reach);
        let is_special = |it: &&CellValues| matches!(it.kind, CellKind::Symbols | CellKind::Enum);
        let is_written = |it: &CellValues| !is_quoted(&it.dead) || self.texts(reach, '"').len() > 1;
        let is_upside_down = self.named_numbers(reach).1 == 0;
        match all.first().filter(is_special) {
            Some(first) => all.iter().filter(is_special).count() == 1 && is_written(first),
            None => !is_upside_down,
        }
    }

    /// The short strings and characters in a step, and the constants for them that it uses. Each
    /// is put in this kind of quotes.
    fn texts(&self, reach: &Reachable, quote: char) -> Vec<Symbol> {
        let (mut found, code): (Vec<Symbol>, _) = (Vec::new(), without_owners(&reach.words));
        let mut add = |word: &String, name: Option<&str>| {
            let Some(text) = word.get(1..word.len().saturating_sub(1)).filter(|_| is_quoted(word))
            else {
                return;
            };
            let is_live = name.and_then(names::is_live).or(names::is_live(text));
            let longest = if quote == '\'' {
                1
            } else if name.or(is_live.map(|_| "")).is_some() {
                8
            } else {
                2
            };
            let tests = ["==", "===", "!=", "!==", "(", "is"];
            let is_compared = code.windows(3).any(|three| {
                let is_test = tests.contains(&&*three[1])
                    && (three[1] != "(" || has_any(&three[..1], "count equals"));
                is_test && (three[2] == *word || Some(&*three[2]) == name)
            });
            let code = format!("{quote}{text}{quote}");
            if let Some(known) = found.iter_mut().find(|known| known.code == code) {
                known.is_compared |= is_compared;
            } else if (1..=longest).contains(&text.chars().count())
                && !text.contains(['\\', ',', '"', '\''])
            {
                found.push(Symbol { code, is_live, is_compared });
            }
        };
        for variable in self.variables.iter().filter(|it| reach.names.contains(&it.declared.name)) {
            let is_constant = variable.values().count() == 1;
            for value in variable.values().filter(|value| value.len() == 1) {
                add(&value[0], Some(if is_constant { &variable.declared.name } else { "?" }));
            }
        }
        reach.words.iter().for_each(|word| add(word, None));
        found
    }

    /// Adds a dead cell from the rest of the file, for a step that names only the live one.
    fn with_dead(&self, mut symbols: Vec<Symbol>, quote: char) -> Vec<Symbol> {
        if let [Symbol { is_live: None | Some(true), .. }] = symbols[..] {
            let texts = self
                .words
                .iter()
                .filter(|word| is_quoted(word) && word.len() == 3)
                .map(|word| &word[1..2]);
            let dead =
                texts.into_iter().find(|text| names::is_live(text) == Some(false)).unwrap_or(" ");
            symbols.push(Symbol {
                code: format!("{quote}{dead}{quote}"),
                is_live: Some(false),
                is_compared: false,
            });
        }
        symbols
    }

    /// The dead and the live cell, by constants such as `ON = 255`.
    fn named_numbers(&self, reach: &Reachable) -> (i64, i64) {
        let named = |wanted: bool| {
            let used = self.variables.iter().filter(|it| reach.names.contains(&it.declared.name));
            let is_plain = |name: &str| {
                let name = names::plain(name);
                let name = name.trim_start_matches("cell").trim_end_matches("cell");
                (2..7).contains(&name.len()) && names::is_live(name) == Some(wanted)
            };
            used.filter(|it| is_plain(&it.declared.name)).find_map(|it| self.constant(it))
        };
        let white = has(&reach.words, "== 255 | / 255 | = 255").then_some(255);
        (named(false).unwrap_or(0), named(true).or(white).unwrap_or(1))
    }

    /// The pairs of an enum's members.
    fn choices(&self, name: &str) -> Vec<CellValues> {
        let Some(named) = self.named_type(name).filter(|_| self.is_enum(name)) else {
            return Vec::new();
        };
        let members: WordList = match &named.meaning {
            Meaning::Choices(members) => members.clone(),
            _ => {
                let own = self.variables.iter().filter(|it| it.class.as_ref() == Some(&named.name));
                own.map(|it| it.declared.name.clone()).collect()
            }
        };
        let symbol = |member: String| Symbol {
            is_live: names::is_live(&member),
            is_compared: true,
            code: self
                .templates
                .choice
                .replace("{type}", &self.qualified(&named.name))
                .replace("{name}", &member),
        };
        pairs(CellKind::Enum, members.into_iter().map(symbol).collect())
    }
}

/// The ways to make one symbol live and another dead, without going against a name or a look.
fn pairs(kind: CellKind, mut symbols: Vec<Symbol>) -> Vec<CellValues> {
    symbols.sort_by_key(|symbol| (symbol.is_live.is_none(), !symbol.is_compared));
    let lives = symbols.iter().filter(|symbol| symbol.is_live != Some(false));
    let all = lives.flat_map(|live| {
        let deads =
            symbols.iter().filter(|dead| dead.is_live != Some(true) && dead.code != live.code);
        deads.map(move |dead| CellValues { kind, dead: dead.code.clone(), live: live.code.clone() })
    });
    all.take(MOST_PAIRS).collect()
}
