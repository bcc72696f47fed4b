//! The parts of expressions and statements.

use super::tree::{Node, Role};

const COMPARISONS: [&str; 10] = ["<", "<=", ">", ">=", "==", "!=", "===", "!==", "in", "is"];

impl<'a> Node<'a> {
    /// The value without any brackets, casts, `&` or `*` around it.
    pub(crate) fn plain(self) -> Self {
        std::iter::successors(Some(self), |node| node.wrapped()).last().unwrap_or(self)
    }

    fn wrapped(self) -> Option<Self> {
        let is_alone = || self.children().count() == 1;
        match self.role() {
            Role::Group => self
                .children()
                .find(|child| !child.is_field(&["name", "type"]) && !child.is(Role::Modifier)),
            Role::Operation if is_alone() && self.has_sign(&["&", "*"]) => self.first(),
            // Go has a list on each side of every assignment.
            Role::Tuple if is_alone() && !self.has_sign(&[","]) => self.first(),
            _ => None,
        }
    }

    /// The nearest node around it that does more than wrap it.
    pub(crate) fn user(self) -> Option<Self> {
        self.ancestors().find(|node| node.wrapped().is_none())
    }

    pub(crate) fn is_call(self) -> bool {
        matches!(self.role(), Role::Call | Role::New)
    }

    /// What a call calls, or the type that a `new` makes.
    pub(crate) fn callee(self) -> Option<Self> {
        self.field(&["name", "type", "constructor"]).or(self.first()).map(Self::plain)
    }

    /// The last name of what is called: `step` in `life.step()`. Empty if it is no call.
    pub(crate) fn callee_name(self) -> &'a str {
        let Some(callee) = self.callee().filter(|_| self.is_call()) else { return "" };
        callee.last_name().map_or("", Self::text)
    }

    /// The name in `name`, `object.name` or `name<T>`.
    pub(crate) fn last_name(self) -> Option<Self> {
        let member = |node: &Self| node.last().filter(|_| node.is(Role::Member));
        let last = std::iter::successors(Some(self), member).last()?;
        match last.role() {
            Role::Name => Some(last),
            Role::Other => last.first().filter(|first| first.is(Role::Name)),
            _ => None,
        }
    }

    /// The `life` of `life.step()`.
    pub(crate) fn receiver(self) -> Option<Self> {
        let member = self.callee().filter(|callee| callee.is(Role::Member));
        self.field(&["object"]).or(member.and_then(Self::first))
    }

    /// A call's arguments, or an index's parts after its object.
    pub(crate) fn arguments(self) -> Vec<Self> {
        let unlisted = |node: Self| match node.role() {
            Role::Arguments => node.children().collect(),
            _ => vec![node],
        };
        match self.role() {
            Role::Arguments => self.children().collect(),
            Role::Index => self.children().skip(1).flat_map(unlisted).collect(),
            _ => self.field(&["arguments"]).map(unlisted).unwrap_or_default(),
        }
    }

    /// The value of an argument, with or without a name before it.
    pub(crate) fn argument_value(self) -> Self {
        self.last().filter(|_| self.is(Role::Keyword)).unwrap_or(self)
    }

    /// The `grid` of `grid[r][c]`.
    pub(crate) fn indexed(self) -> Self {
        let object = |node: &Self| {
            let is_part = matches!(node.role(), Role::Index | Role::Slice);
            node.first().filter(|_| is_part).map(Self::plain)
        };
        std::iter::successors(Some(self.plain()), object).last().unwrap_or(self)
    }

    pub(crate) fn is_comparison(self) -> bool {
        self.is(Role::Operation) && self.has_sign(&COMPARISONS)
    }

    /// What an assignment, a `++` or a `--` changes.
    pub(crate) fn targets(self) -> Vec<Self> {
        let changes = self.is(Role::Assignment) || self.has_sign(&["++", "--"]);
        self.first().filter(|_| changes).map(Self::items).unwrap_or_default()
    }

    /// Each target of a plain assignment with its value, as in `a, b = b, a`.
    pub(crate) fn assigned(self) -> Vec<(Self, Self)> {
        if !self.is(Role::Assignment) || !self.has_sign(&["=", ":="]) {
            return Vec::new();
        }
        self.last().map(|value| paired(self.targets(), value)).unwrap_or_default()
    }

    /// The items of a tuple or a list, or else the value itself.
    pub(crate) fn items(self) -> Vec<Self> {
        match self.plain() {
            many if matches!(many.role(), Role::Tuple | Role::List) => {
                many.children().map(Self::plain).collect()
            }
            one => vec![one],
        }
    }

    /// The two values that a `Choice` chooses from.
    pub(crate) fn branches(self) -> Vec<Self> {
        let parts: Vec<_> = self.children().collect();
        match parts[..] {
            [yes, _, no] if self.sign() == "if" => vec![yes, no],
            [_, yes, no] => vec![yes, no],
            _ => Vec::new(),
        }
    }

    pub(crate) fn is_loop(self) -> bool {
        matches!(self.role(), Role::Loop | Role::Each | Role::Comprehension)
    }

    /// The body of a loop, a comprehension or a function.
    pub(crate) fn body(self) -> Option<Self> {
        self.field(&["body"])
    }

    /// The parts of a loop that are not its body.
    pub(crate) fn head(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| !child.is_field(&["body", "alternative"]))
    }

    /// What an `Each` goes through.
    pub(crate) fn looped_over(self) -> Option<Self> {
        self.field(&["right", "value"]).filter(|_| self.is(Role::Each)).map(Self::plain)
    }

    /// The statement that it is in.
    pub(crate) fn statement(self) -> Self {
        let is_statement = |it: &Self| {
            it.is(Role::Statement)
                || it.parent().is_some_and(|parent| {
                    parent.is(Role::Block) || parent.is_field(&["body"]) && parent.has_sign(&["{"])
                })
        };
        [self].into_iter().chain(self.ancestors()).find(is_statement).unwrap_or(self)
    }
}

/// Each target with its own value. Where the counts differ, each has the whole value.
pub(super) fn paired<'a>(targets: Vec<Node<'a>>, value: Node<'a>) -> Vec<(Node<'a>, Node<'a>)> {
    let values = value.items();
    match targets.len() > 1 && targets.len() == values.len() {
        true => targets.into_iter().zip(values).collect(),
        false => targets.into_iter().map(|target| (target, value)).collect(),
    }
}
