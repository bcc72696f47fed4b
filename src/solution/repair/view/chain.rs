//! A whole condition, as terms with `and` or `or` between them.

use std::cmp::Reverse;

use super::{Code, Operation};
use crate::solution::code::{Span, encloses};

/// The ways to bracket a condition grow quickly with its terms.
const MOST_TERMS: usize = 12;

#[derive(Default)]
pub(in crate::solution::repair) struct Chain {
    pub(in crate::solution::repair) span: Span,
    pub(in crate::solution::repair) terms: Vec<Span>,
    /// What stands between each term and the next.
    pub(in crate::solution::repair) links: Vec<Link>,
    /// The brackets that hold more than one term.
    pub(in crate::solution::repair) groups: Vec<Span>,
}

/// An `and` or an `or`.
pub(in crate::solution::repair) struct Link {
    pub(in crate::solution::repair) span: Span,
    pub(in crate::solution::repair) is_or: bool,
}

impl Chain {
    pub(in crate::solution::repair) fn has_and(&self) -> bool {
        self.links.iter().any(|link| !link.is_or)
    }

    pub(in crate::solution::repair) fn has_or(&self) -> bool {
        self.links.iter().any(|link| link.is_or)
    }
}

/// Whether it is `or`, for an operator that joins conditions.
pub(in crate::solution::repair) fn link(operator: &str) -> Option<bool> {
    match operator {
        "&&" | "and" => Some(false),
        "||" | "or" => Some(true),
        _ => None,
    }
}

impl Operation<'_> {
    /// Whether it is `and` or `or`.
    pub(in crate::solution::repair) fn links(&self) -> bool {
        link(self.sign).is_some()
    }
}

impl<'a> Code<'a> {
    /// How the language spells `or`, or else `and`.
    pub(in crate::solution::repair) fn link_word(&self, is_or: bool) -> &'static str {
        let [and, or] = self.spelling.and_or;
        if is_or { or } else { and }
    }

    /// The conditions in the code that is edited, the longest first.
    pub(in crate::solution::repair) fn chains(&self) -> Vec<Chain> {
        let tests = self.operations.iter().filter(|found| found.links() || found.compares());
        let mut roots: Vec<_> = tests.map(|found| &found.span).chain(self.all("test")).collect();
        roots.sort_by_key(|span| Reverse(self.tokens(span).len()));
        let mut chains: Vec<Chain> = Vec::new();
        for root in roots {
            if chains.iter().any(|chain| self.is_part_of(chain, root)) {
                continue;
            }
            let mut chain = Chain { span: root.clone(), ..Chain::default() };
            self.flatten(root, &mut chain);
            if chain.terms.len() <= MOST_TERMS {
                chains.push(chain);
            }
        }
        chains
    }

    /// A test deep in a term, as in `a and f(b or c)`, is no part of the chain, but one of its own.
    fn is_part_of(&self, chain: &Chain, test: &Span) -> bool {
        let hides =
            |term: &Span| encloses(term, test) && self.inside(term) != *test && term != test;
        encloses(&chain.span, test) && !chain.terms.iter().any(hides)
    }

    /// An expression without the brackets round it, if it has any.
    pub(in crate::solution::repair) fn inside(&self, span: &Span) -> Span {
        match self.tokens(span) {
            [_, first, .., close] if self.is("group", span) => {
                first.start..self.token_before(close.start).unwrap_or(first).end
            }
            _ => span.clone(),
        }
    }

    /// The operation at `span`, which may stand in brackets.
    pub(in crate::solution::repair) fn operation_inside(
        &self,
        span: &Span,
    ) -> Option<&Operation<'a>> {
        self.operation(&self.inside(span))
    }

    /// Adds the terms, links and groups of `span` to a chain.
    fn flatten(&self, span: &Span, chain: &mut Chain) {
        if let Some(found) = self.operation_inside(span)
            && let Some(is_or) = link(found.sign)
        {
            if found.span != *span {
                chain.groups.push(span.clone());
            }
            self.flatten(&found.left, chain);
            chain.links.push(Link { span: found.operator.clone(), is_or });
            self.flatten(&found.right, chain);
        } else {
            chain.terms.push(span.clone());
        }
    }
}
