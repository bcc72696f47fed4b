//! The `x = 3, y = 3, rule = B3/S23` line of an RLE file, and the board that it sets.

use super::{BadText, cells, offset};
use crate::board::MAX_SIDE;
use crate::rules::{Edges, Rule, Variant};
use crate::text;

/// The board that a header sets, and where the runs start on it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) top: i64,
    pub(super) left: i64,
}

pub(super) fn is_header(line: &str) -> bool {
    (line.strip_prefix(['x', 'X'])).is_some_and(|rest| rest.trim_ascii_start().starts_with('='))
}

/// The `(x, y)` of a `#CXRLE Pos=x,y` line.
pub(super) fn position(line: &str) -> Option<(i64, i64)> {
    let (_, rest) = line.strip_prefix("#CXRLE")?.split_once("Pos")?;
    let rest = rest.trim_ascii_start().strip_prefix('=')?;
    let (x, y) = rest.split_once(',')?;
    let number = |text: &str| text.split_ascii_whitespace().next()?.parse::<i32>().ok();
    Some((number(x)?.into(), number(y)?.into()))
}

/// The rule on a line such as `#r 23/3` or `#R 23/3`. In RLE, `#R -3 7` is a position instead.
pub(super) fn rule_comment(line: &str) -> Option<&str> {
    let rule = line.get(2..)?.trim_ascii();
    let is_rule = line[2..].starts_with(' ') && rule.contains('/') || parse_rule(rule).is_some();
    (line.starts_with("#r ") || line.starts_with("#R") && is_rule).then_some(rule)
}

/// Reads `line`, a slice of `text`. A size of 0 x 0 leaves the size to the runs.
pub(super) fn read(
    text: &str,
    line: &str,
    position: Option<(i64, i64)>,
    variant: Option<Variant>,
) -> Result<Option<Frame>, BadText> {
    let at = offset(text, line);
    let malformed = || {
        let hint = "write it as: x = 3, y = 2, rule = B3/S23";
        BadText::new(at, "this RLE header cannot be read", hint)
    };
    let (width, rest) = number(line, "x").ok_or_else(malformed)?;
    let (height, rest) = number(rest, "y").ok_or_else(malformed)?;
    let plane = match rest {
        "" => None,
        _ => bounds(text, value(rest, "rule").ok_or_else(malformed)?, variant)?,
    };
    let (cols, rows) = plane.unwrap_or((width, height));
    if rows.max(cols) > MAX_SIDE {
        let (rows, cols) = (text::thousands(rows as u64), text::thousands(cols as u64));
        return Err(cells::too_large(at, &format!("{rows} x {cols}")));
    }
    // Golly puts 0,0 in the middle of a bounded board, and centres a pattern that has no position.
    let half = |side: usize| (side / 2) as i64;
    let fits = (1..=cols).contains(&width) && (1..=rows).contains(&height);
    let (left, top) = match (plane, position) {
        (Some(_), Some((x, y))) => (x + half(cols), y + half(rows)),
        (Some(_), None) if fits => (half(cols) - half(width), half(rows) - half(height)),
        _ => (0, 0),
    };
    Ok((rows > 0 && cols > 0).then_some(Frame { rows, cols, top, left }))
}

/// What follows `key =`.
fn value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (name, rest) = text.split_once('=')?;
    (name.trim_ascii().eq_ignore_ascii_case(key)).then_some(rest.trim_ascii())
}

/// The number after `key =`, and what follows its comma.
fn number<'a>(text: &'a str, key: &str) -> Option<(usize, &'a str)> {
    let value = value(text, key)?;
    let rest = value.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = side(&value[..value.len() - rest.len()])?;
    Some((number, rest.trim_start_matches([' ', '\t', ','])))
}

fn side(digits: &str) -> Option<usize> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// Reads a rule such as `B3/S23:P20,10`, and gives the width and height in its suffix. The rule
/// and the suffix must agree with `variant`, if there is one.
pub(super) fn bounds(
    text: &str,
    rule: &str,
    variant: Option<Variant>,
) -> Result<Option<(usize, usize)>, BadText> {
    let (name, suffix) = rule.split_once(':').unwrap_or((rule, ""));
    let refuse = |what: String, hint: String| {
        let message = format!("the rule `{}` {what}", text::clip(rule, 40));
        Err(BadText::new(offset(text, rule), message, hint))
    };
    let Some(own) = parse_rule(name) else {
        let hint = "only rules of birth and survival counts, such as B3/S23, are judged";
        return refuse("is not Life".into(), hint.into());
    };
    if let Some(Variant { rule: chosen, .. }) = variant.filter(|variant| variant.rule != own) {
        let chosen = if chosen == Rule::LIFE { "Life".into() } else { chosen.to_string() };
        let hint = format!("pass --rule {own} to follow the file, or remove the rule from it");
        return refuse(format!("is not {chosen}"), hint);
    }
    let mut chars = suffix.trim_ascii().chars();
    let (shape, edges) = match chars.next().map(|c| c.to_ascii_uppercase()) {
        None => return Ok(None),
        Some('P') => ("a plane", Some(Edges::Dead)),
        Some('T') => ("a torus", Some(Edges::Wrap)),
        Some('K') => ("a Klein bottle", None),
        Some('C') => ("a cross-surface", None),
        Some('S') => ("a sphere", None),
        Some(_) => ("an unknown kind of board", None),
    };
    let known = || "remove the suffix, or write :Pwidth,height or :Twidth,height".into();
    let Some(edges) = edges else { return refuse(format!("is for {shape}"), known()) };
    let (width, height) =
        chars.as_str().split_once(',').unwrap_or((chars.as_str(), chars.as_str()));
    let (Some(width @ 1..), Some(height @ 1..)) =
        (side(width.trim_ascii()), side(height.trim_ascii()))
    else {
        return refuse(format!("is for {shape} with no fixed size, or with a shift"), known());
    };
    let agrees = |asked| asked == edges || (asked, edges) == (Edges::Ring, Edges::Dead);
    if variant.is_some_and(|variant| !agrees(variant.edges)) {
        let hint = format!("pass --edges {edges} to follow the file, or remove the suffix");
        return refuse(format!("is for {shape} of {height} x {width}"), hint);
    }
    Ok(Some((width, height)))
}

/// Pattern files also write a rule with no slash, as `B3S23`, or as `Life`.
fn parse_rule(name: &str) -> Option<Rule> {
    let mut name = name.replace([' ', '\t', ',', '_'], "").to_ascii_uppercase();
    if name == "LIFE" {
        return Some(Rule::LIFE);
    }
    if !name.contains('/') {
        name.insert(name.rfind(['B', 'S']).filter(|&at| at > 0)?, '/');
    }
    name.parse().ok()
}
