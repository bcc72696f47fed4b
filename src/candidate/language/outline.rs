//! The braces of masked code: enough structure to find a function and the class around it.

use std::ops::Range;

use super::entry::{Definition, Owner};
use super::mask::blank;
use super::regex;

/// Blocks deeper than this hold no entry function.
const MAX_DEPTH: usize = 6;

/// A `{ }` with the text that leads up to it.
pub(super) struct Block<'a> {
    /// From the end of the statement before to the opening brace.
    pub(super) header: &'a str,
    /// From the start of the header to past the closing brace.
    pub(super) span: Range<usize>,
    /// The blocks around it, outermost first, as indexes into the outline.
    pub(super) parents: Vec<usize>,
}

impl Block<'_> {
    /// The class, namespace or the like that it defines.
    pub(super) fn owner(&self) -> Option<Owner> {
        let pattern = regex!(
            r"\b(class|struct|namespace|interface|enum|impl|mod)\s+((?:\w+::)*(\w+))[^()=;]*$"
        );
        let found = pattern.captures(self.header.rsplit("template").next()?.trim_end())?;
        Some(Owner {
            // `namespace a::b` needs its whole path, and `impl super::Solution` does not.
            name: found[if &found[1] == "namespace" { 2 } else { 3 }].into(),
            is_namespace: matches!(&found[1], "namespace" | "mod"),
            span: self.span.clone(),
        })
    }
}

pub(super) fn blocks(code: &str) -> Vec<Block<'_>> {
    let mut blocks: Vec<Block<'_>> = Vec::new();
    let (mut open, mut too_deep, mut statement) = (Vec::new(), 0, 0);
    for (at, byte) in code.bytes().enumerate() {
        match byte {
            b'{' if open.len() == MAX_DEPTH => too_deep += 1,
            b'{' => {
                blocks.push(Block {
                    header: &code[statement..at],
                    span: statement..code.len(),
                    parents: open.clone(),
                });
                open.push(blocks.len() - 1);
            }
            b'}' if too_deep > 0 => too_deep -= 1,
            b'}' => open.pop().into_iter().for_each(|index| blocks[index].span.end = at + 1),
            b';' => {}
            _ => continue,
        }
        statement = at + 1;
    }
    blocks
}

/// The owners around a block, or `None` if it is inside anything else, such as a function.
pub(super) fn owners(blocks: &[Block<'_>], block: &Block<'_>) -> Option<Vec<Owner>> {
    let is_transparent = |block: &&Block<'_>| matches!(block.header.trim(), "extern" | "namespace");
    (block.parents.iter().map(|&index| &blocks[index]))
        .filter(|block| !is_transparent(block))
        .map(Block::owner)
        .collect()
}

/// The functions whose header matches `signature`, which has the groups `name` and `params`.
pub(super) fn functions(code: &str, signature: &regex_lite::Regex) -> Vec<Definition> {
    let blocks = blocks(code);
    let define = |block: &Block<'_>| {
        let owners = owners(&blocks, block)?;
        let found = signature.captures_iter(block.header).last()?;
        let (name, params) = (found.name("name")?, found.name("params")?);
        Some(Definition {
            name: name.as_str().into(),
            at: block.span.start + name.start(),
            owners,
            before: block.header[..name.start()].into(),
            params: split_params(params.as_str()),
            after: block.header[params.end()..].into(),
        })
    };
    blocks.iter().filter_map(define).collect()
}

/// Splits at the commas that no bracket encloses.
pub(super) fn split_params(list: &str) -> Vec<String> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from("<[({".contains(c)) - i32::from(">])}".contains(c));
        c == ',' && depth <= 0
    };
    list.split(is_separator)
        .map(str::trim)
        .filter(|param| !param.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Renames each top-level `main`, keeping its length, so that the driver's can run.
pub(super) fn retire_main(text: &mut String, definitions: &[Definition]) {
    for main in definitions.iter().filter(|definition| definition.is_main()) {
        text.replace_range(main.at..main.at + 4, "ljm_");
    }
}

/// Blanks all but one of the top-level classes that share a name: the one around `keep`, or else
/// the last. Files that collect solutions call each of them `Solution`.
pub(super) fn drop_namesakes(text: &mut String, code: &str, keep: usize) {
    let classes: Vec<Owner> = (blocks(code).iter().filter(|block| block.parents.is_empty()))
        .filter(|block| !block.header.contains("template"))
        .filter_map(Block::owner)
        .filter(|owner| !owner.is_namespace)
        .collect();
    let rank = |class: &Owner| (class.span.contains(&keep), class.span.start);
    for class in &classes {
        if classes.iter().any(|other| other.name == class.name && rank(other) > rank(class)) {
            // The span starts with the rest of the line before, which may be a directive.
            let header = &code[class.span.clone()];
            blank(text, class.span.end - header.trim_start().len()..class.span.end);
        }
    }
}
