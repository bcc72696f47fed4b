//! A whole condition, as terms with `and` or `or` between them.

use super::Code;
use crate::solution::code::{Span, encloses};

/// The ways to bracket a condition grow quickly with its terms.
const MOST_TERMS: usize = 12;

#[derive(Default)]
pub(in crate::solution::repair) struct Chain {
    pub(in crate::solution::repair) span: Span,
    pub(in crate::solution::repair) terms: Vec<Span>,
    /// Each operator, and whether it is `or`.
    pub(in crate::solution::repair) links: Vec<(Span, bool)>,
    /// The brackets that hold more than one term.
    pub(in crate::solution::repair) groups: Vec<Span>,
}

/// Whether it is `or`, for an operator that joins conditions.
pub(in crate::solution::repair) fn link(operator: &str) -> Option<bool> {
    ["&&", "and", "||", "or"].iter().position(|known| *known == operator).map(|index| index >= 2)
}

impl Code<'_> {
    pub(in crate::solution::repair) fn chains(&self) -> Vec<Chain> {
        let tests = self.operations.iter().filter(|f| link(f.sign).is_some() || f.compares());
        let mut roots: Vec<_> = tests.map(|found| &found.span).chain(self.all("test")).collect();
        roots.sort_by_key(|span| std::cmp::Reverse(self.tokens(span).len()));
        let mut chains: Vec<Chain> = Vec::new();
        for root in roots {
            let hides =
                |term: &Span| encloses(term, root) && self.inside(term) != *root && term != root;
            if !chains.iter().any(|c| encloses(&c.span, root) && !c.terms.iter().any(hides)) {
                let mut chain = Chain { span: root.clone(), ..Chain::default() };
                self.flatten(root, &mut chain);
                chains.extend((chain.terms.len() <= MOST_TERMS).then_some(chain));
            }
        }
        chains
    }

    /// An expression without the brackets round it, if it has any.
    pub(in crate::solution::repair) fn inside(&self, span: &Span) -> Span {
        match self.tokens(span) {
            [_, first, .., before] if self.is("group", span) => {
                first.start
                    ..self.tokens(&(0..before.start)).last().map_or(first.end, |last| last.end)
            }
            _ => span.clone(),
        }
    }

    fn flatten(&self, span: &Span, chain: &mut Chain) {
        let inner = self.inside(span);
        match self.operation(&inner).and_then(|found| Some((found, link(found.sign)?))) {
            Some((found, is_or)) => {
                chain.groups.extend((inner != *span).then(|| span.clone()));
                self.flatten(&found.left, chain);
                chain.links.push((found.operator.clone(), is_or));
                self.flatten(&found.right, chain);
            }
            None => chain.terms.push(span.clone()),
        }
    }
}
