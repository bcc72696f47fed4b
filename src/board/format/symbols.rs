//! Art in a program's own characters, as `--dead` and `--live` name them.

use std::collections::BTreeSet;

use super::cells::is_art;
use super::decode_lossy;
use super::decoration::undecorated;
use crate::board::Board;

/// The live marks to try with a program that has shown only one character.
const COMMON_LIVE: [&str; 9] = ["*", "@", "O", "o", "X", "x", "+", "#", "█"];

/// How a dead and a live cell are written. They differ, and neither is empty or has a line end.
/// A run makes only a few, and keeps them to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symbols {
    pub(crate) dead: &'static str,
    pub(crate) live: &'static str,
}

impl Symbols {
    pub(crate) fn new(dead: &str, live: &str) -> Self {
        Self { dead: dead.to_owned().leak(), live: live.to_owned().leak() }
    }

    /// The words of a command line that name them.
    pub(crate) fn flags(self) -> [String; 4] {
        ["--dead", self.dead, "--live", self.live].map(String::from)
    }

    pub(crate) fn draw(self, board: &Board) -> String {
        let symbol = |&cell: &u8| if cell == 1 { self.live } else { self.dead };
        board.each_row().flat_map(|row| row.iter().map(symbol).chain(["\n"])).collect()
    }

    /// The same text with each row of these symbols as digits, which the other readers take.
    /// `size` is that of the board which it should hold, if that is known.
    pub(crate) fn to_digits(self, bytes: &[u8], size: Option<(usize, usize)>) -> Vec<u8> {
        let text = undecorated(decode_lossy(bytes));
        let lines: Vec<&str> = text.lines().collect();
        let mut rows: Vec<Option<String>> = lines.iter().map(|line| self.row(line)).collect();
        if let Some(blank) = self.blank_digit() {
            fill_in_blanks(&mut rows, blank, size);
        }
        let each = rows.iter().zip(lines).map(|(row, line)| row.as_deref().unwrap_or(line));
        each.flat_map(|line| [line, "\n"]).collect::<String>().into()
    }

    /// The digit for the symbol that cannot be seen, if there is one.
    fn blank_digit(self) -> Option<char> {
        let mut both = [(self.dead, '0'), (self.live, '1')].into_iter();
        both.find(|(symbol, _)| symbol.trim().is_empty()).map(|(_, digit)| digit)
    }

    /// A line's cells as digits, if it holds nothing else but space.
    fn row(self, line: &str) -> Option<String> {
        let mut both = [(self.dead, '0'), (self.live, '1')];
        // One may be the start of the other.
        both.sort_by_key(|(symbol, _)| std::cmp::Reverse(symbol.len()));
        let has_blank = self.blank_digit().is_some();
        let (mut rest, mut digits) = (line, String::new());
        while !rest.is_empty() {
            let whole = both.iter().find(|(symbol, _)| rest.starts_with(symbol));
            // The space at the end of a row's last symbol is often trimmed.
            let last = || both.iter().find(|(symbol, _)| symbol.trim_end() == rest);
            if let Some((symbol, digit)) = whole.or_else(last) {
                digits.push(*digit);
                rest = rest.get(symbol.len()..).unwrap_or_default();
            } else if has_blank && !rest.trim().is_empty() {
                return None;
            } else {
                rest = rest.strip_prefix([' ', '\t'])?;
            }
        }
        Some(digits)
    }

    /// The pairs in which a board of `size` may be drawn somewhere in `text`, the likeliest first.
    pub(crate) fn guesses(text: &str, size: (usize, usize)) -> Vec<Self> {
        match &drawn_in(text, size)[..] {
            [first, second] => vec![Self::new(first, second), Self::new(second, first)],
            // A program that does not know our live mark sees a dead board, and prints one.
            [only] => {
                let others = COMMON_LIVE.into_iter().filter(|live| live != only);
                others.map(|live| Self::new(only, live)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The two symbols in which `text` has a board of `size`, unless the usual readers know them.
    pub(crate) fn unknown_in(text: &str, size: (usize, usize)) -> Option<[String; 2]> {
        let pair: [String; 2] = drawn_in(text, size).try_into().ok()?;
        let is_value = |symbol: &String| symbol.bytes().any(|byte| byte.is_ascii_digit());
        let is_usual = pair.contains(&".".into()) && pair.concat().bytes().all(is_art);
        (!is_usual && !pair.iter().any(is_value)).then_some(pair)
    }
}

/// Blanks at the end of a row may be missing, so that a whole row can be an empty line.
fn fill_in_blanks(rows: &mut [Option<String>], blank: char, size: Option<(usize, usize)>) {
    let widest = rows.iter().flatten().map(String::len).max().unwrap_or(0);
    let (height, width) = size.unwrap_or((rows.len(), widest));
    for run in rows.split_mut(Option::is_none) {
        let full = run.iter().flatten().filter(|row| !row.is_empty()).count();
        // Where the other lines make whole boards, an empty line only stands between them.
        let has_empty_rows = full == 0 || !full.is_multiple_of(height);
        let spare = if run.len() >= height { run.len() % height } else { run.len() };
        let length = run.len();
        for (index, row) in run.iter_mut().flatten().enumerate() {
            if row.is_empty() && !(has_empty_rows && index < length - spare) {
                continue;
            }
            let cells = row.trim_end_matches(blank).len().max(width);
            *row = row.chars().chain(std::iter::repeat(blank)).take(cells).collect();
        }
    }
}

/// The one or two symbols of the last lines of `text` that make a board of `size`.
fn drawn_in(text: &str, (rows, cols): (usize, usize)) -> Vec<String> {
    let text = undecorated(text.into());
    let lines: Vec<&str> = text.lines().collect();
    for split in [by_spaces, by_width] {
        let cut: Vec<_> = lines.iter().map(|line| split(line, cols)).collect();
        for block in cut.windows(rows).rev().filter(|block| block.iter().all(Option::is_some)) {
            let symbols: BTreeSet<&String> = block.iter().flatten().flatten().collect();
            if symbols.len() <= 2 {
                return symbols.into_iter().cloned().collect();
            }
        }
    }
    Vec::new()
}

fn by_spaces(line: &str, cols: usize) -> Option<Vec<String>> {
    let cells: Vec<String> = line.split_whitespace().map(Into::into).collect();
    (cells.len() == cols).then_some(cells)
}

/// Cuts a line into `cols` equal parts of up to three characters.
fn by_width(line: &str, cols: usize) -> Option<Vec<String>> {
    let chars: Vec<char> = line.chars().collect();
    let width = (1..=3).find(|width| width * cols == chars.len())?;
    Some(chars.chunks(width).map(String::from_iter).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Answer;
    use crate::board::format::read_output;
    use crate::suite::Random;

    fn read(symbols: Symbols, text: &str, size: (usize, usize)) -> Answer {
        read_output(Default::default(), &symbols.to_digits(text.as_bytes(), Some(size)), size)
    }

    #[test]
    fn what_is_drawn_reads_back_even_with_its_lines_trimmed() {
        let pairs = [
            ("-", "@"),
            (" ", "*"),
            ("#", " "),
            ("  ", "██"),
            ("⬜", "🟩"),
            ("1", "0"),
            (". ", "O "),
            ("[ ]", "[x]"),
            ("o", "oo "),
        ];
        let mut random = Random::new(1);
        for (dead, live) in pairs {
            let symbols = Symbols::new(dead, live);
            for _ in 0..200 {
                let (rows, cols) = (1 + random.below(4), 1 + random.below(4));
                let board = random.board(rows, cols, 0.3);
                let drawn = symbols.draw(&board);
                let trimmed: String =
                    drawn.lines().flat_map(|it| [it.trim_end(), "\r\n"]).collect();
                // Without its space, `oo ` at the end of a row is two dead cells.
                let texts = [Some(drawn.clone() + "\n"), (dead != "o").then_some(trimmed)];
                for text in texts.into_iter().flatten() {
                    let answer = read(symbols, &text, board.size());
                    assert_eq!(answer, Answer::Board(board.clone()), "{symbols:?} {text:?}");
                }
            }
        }
    }

    #[test]
    fn a_missing_row_or_a_third_symbol_is_no_right_board() {
        let board = Answer::Board("00\n10".parse().unwrap());
        for text in ["", "*\n", "\n* *\n", "\n+\n", "\n*\n*\n"] {
            assert_ne!(read(Symbols::new(" ", "*"), text, (2, 2)), board, "{text:?}");
        }
    }

    #[test]
    fn two_symbols_are_guessed_from_a_board_of_the_right_size() {
        for (text, pair) in [
            ("---\n***\n", Some(["*", "-"])),
            ("Next:\n_ @ _\n@ @ _\nDone\n", Some(["@", "_"])),
            ("  ██  \n██████\n", Some(["  ", "██"])),
            ("...\n###\n", None),
            ("012\n222\n", None),
            ("---\n**\n", None),
        ] {
            assert_eq!(Symbols::unknown_in(text, (2, 3)), pair.map(|it| it.map(String::from)));
        }
    }
}
