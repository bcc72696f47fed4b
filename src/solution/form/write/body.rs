//! The statements of an adapter: make the object, put the board in, call the step, read it out.

use super::grid::Content;
use super::{Writer, fill};
use crate::solution::form::model::{
    Call, Instance, Operand, Owner, Padding, Reference, SpareStart, WayIn, WayOut,
};

impl Writer<'_> {
    pub(super) fn body(&self) -> Vec<String> {
        let Self { templates, form, .. } = self;
        let mut settings = form.settings.clone();
        if let WayIn::Replaced(place) = &form.way_in {
            settings.push((place.clone(), Operand::Board));
        }
        let globals = settings.iter().filter(|(place, _)| place.owner == Owner::Global);
        let mut lines: Vec<_> = globals
            .filter_map(|(place, _)| Some(fill(templates.global?, &[("name", &place.name)])))
            .collect();
        lines.extend((!self.is_on_plane).then(|| templates.sizes.into()));
        if matches!(form.way_in, WayIn::Replaced(_)) || form.uses(&Operand::Board) {
            lines.extend(self.grid("{cells}", Content::Board));
        }
        let spare = match form.spare_start {
            SpareStart::Stale if form.spare.is_none() => Content::Negative,
            SpareStart::Copy => Content::Board,
            _ => Content::Dead,
        };
        if form.uses(&Operand::Spare) {
            lines.extend(self.grid("{spare}", spare));
        }
        lines.extend(form.instance.iter().map(|it| self.construct(it, "{life}")));
        lines.extend(settings.iter().map(|(place, operand)| self.assign(place, operand)));
        lines.extend(self.spare_instance(&settings));
        let held = match &form.way_in {
            WayIn::Filled(place) => Some(self.path(place)),
            WayIn::Replaced(place) if form.warms_up() => Some(self.path(place)),
            _ => None,
        };
        let put =
            |content| held.iter().flat_map(|held| self.put(held, content)).collect::<Vec<_>>();
        if form.warms_up() {
            let comment =
                "The board's negative goes first, so that the second board has been used.";
            let round = [put(Content::Alternating), self.calls()].concat().join("\n");
            lines.push(format!("{} {comment}", templates.comment));
            lines.push(fill(templates.twice, &[("body", &round)]));
        } else {
            let is_refilled =
                form.spare_start != SpareStart::Untouched && !form.uses(&Operand::Spare);
            lines.extend(put(Content::Board));
            lines.extend(
                form.spare
                    .iter()
                    .filter(|_| is_refilled)
                    .flat_map(|it| self.put(&self.path(it), spare)),
            );
            let calls = if form.uses(&Operand::Count) { 1 } else { form.generations };
            lines.extend((0..calls).flat_map(|_| self.calls()));
        }
        lines.extend(self.answer());
        lines
    }

    fn calls(&self) -> Vec<String> {
        let Self { templates, form, .. } = self;
        let call = self.call(&form.step);
        let step = match (&form.way_out, &form.instance) {
            (WayOut::Returned | WayOut::Either, _) => {
                self.declare("{result}", &self.answer_storage().0.kind, &call)
            }
            (WayOut::FirstReturned, _) => self.declare("{result}", "", &(call + "[0]")),
            (
                WayOut::Variable(Reference { owner: Owner::Result | Owner::Pointee, .. }),
                Some(instance),
            ) => self.declare("{result}", &instance.kind, &call),
            _ => call + templates.end,
        };
        [step]
            .into_iter()
            .chain(form.then.iter().map(|then| self.call(then) + templates.end))
            .collect()
    }

    fn answer(&self) -> Vec<String> {
        let grid = match &self.form.way_out {
            WayOut::Argument => "{cells}".into(),
            WayOut::SecondGrid => "{spare}".into(),
            WayOut::Returned | WayOut::FirstReturned => "{result}".into(),
            WayOut::Variable(place) => self.path(place),
            WayOut::Either => {
                let either =
                    fill(self.templates.or_else, &[("value", "{result}"), ("other", "{cells}")]);
                return vec![self.declare("{next}", "", &either), self.read("{next}")];
            }
            WayOut::Getter(getter) => {
                let call = self.call(&Call { callee: getter.clone(), arguments: Vec::new() });
                return vec![
                    self.declare("{result}", &self.answer_storage().0.kind, &call),
                    self.read("{result}"),
                ];
            }
        };
        vec![self.read(&grid)]
    }

    /// A second object like the first, for a step that fills one from the other.
    fn spare_instance(&self, settings: &[(Reference, Operand)]) -> Vec<String> {
        let form = self.form;
        let is_needed = form.operands().any(|it| matches!(it, Operand::SpareInstance(_)));
        let Some(instance) = form.instance.as_ref().filter(|_| is_needed) else {
            return Vec::new();
        };
        let other = |place: &Reference| Reference { owner: Owner::SpareInstance, ..place.clone() };
        let mut lines = vec![self.construct(instance, "{other}")];
        for (place, operand) in settings.iter().filter(|(place, _)| place.owner == Owner::Instance)
        {
            if *operand == Operand::Board {
                lines.extend(self.grid("{spare}", Content::Dead));
            }
            lines.push(self.assign(
                &other(place),
                if *operand == Operand::Board { &Operand::Spare } else { operand },
            ));
        }
        if let WayIn::Filled(place) = &form.way_in {
            lines.extend(self.put(&self.path(&other(place)), Content::Dead));
        }
        lines
    }

    fn assign(&self, place: &Reference, operand: &Operand) -> String {
        format!("{} = {}{}", self.path(place), self.operand(operand), self.templates.end)
    }

    fn construct(&self, instance: &Instance, name: &str) -> String {
        let template = match instance.arguments {
            Some(_) => self.templates.construct,
            None => self.templates.blank.unwrap_or_default(),
        };
        let arguments = self.list(instance.arguments.as_deref().unwrap_or_default());
        fill(template, &[("name", name), ("type", &instance.kind), ("arguments", &arguments)])
    }

    fn path(&self, Reference { owner, path, .. }: &Reference) -> String {
        let owner = match owner {
            Owner::Global | Owner::Named => "",
            Owner::Instance => "{life}",
            Owner::SpareInstance => "{other}",
            Owner::Result => "{result}",
            Owner::Pointee => "(*{result})",
        };
        [owner, path].concat()
    }

    fn call(&self, call: &Call) -> String {
        format!("{}({})", self.path(&call.callee), self.list(&call.arguments))
    }

    fn list(&self, operands: &[Operand]) -> String {
        let passed = |operand: &Operand| match operand {
            Operand::Board | Operand::Spare => {
                self.form.storage.passing.to_owned() + &self.operand(operand)
            }
            _ => self.operand(operand),
        };
        operands.iter().map(passed).collect::<Vec<_>>().join(", ")
    }

    fn operand(&self, operand: &Operand) -> String {
        let sides = match self.form.padding {
            Padding::WithinSizes => self.sides(),
            _ => ["{rows}", "{cols}"].map(Into::into),
        };
        match operand {
            Operand::Board => "{cells}".into(),
            Operand::Count => self.form.generations.to_string(),
            Operand::Spare => "{spare}".into(),
            Operand::Rows => fill(self.templates.size, &[("value", &sides[0])]),
            Operand::Cols => fill(self.templates.size, &[("value", &sides[1])]),
            Operand::Instance(passing) => format!("{passing}{{life}}"),
            Operand::SpareInstance(passing) => format!("{passing}{{other}}"),
            Operand::Variable(place) => self.path(place),
            Operand::Literal(code) => code.clone(),
        }
    }
}
