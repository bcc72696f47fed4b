//! One candidate, from what the user named to its result.

use super::{Settings, judge_candidate};

use crate::candidate::{Spec, Workshop};
use crate::judge::Referee;
use crate::outcome::{Judged, Space, Tally, Verdict};
use crate::process::Session;
use crate::process::{Launcher, interrupt};
use crate::trouble::Trouble;

pub(crate) fn judge_spec(
    judge: &Referee<'_>,
    spec: &Spec,
    settings: &Settings,
    workshop: &Workshop,
    launcher: &mut Launcher,
) -> Judged {
    let mut session = Session::new(launcher, &interrupt::requested);
    let prepared = match interrupt::requested() {
        true => Err(Trouble::interrupted()),
        false => spec.prepare(&settings.setup, workshop, &mut session),
    };
    let warnings = session.warnings;
    let mut judged = match prepared {
        Ok(candidate) => {
            judge_candidate(judge, spec.name(), &*candidate, settings.extras, launcher)
        }
        Err(trouble) => Judged::new(spec.name(), Tally::new(judge.suite.len()), Some(trouble)),
    };
    (judge.progress)(judged.tally.skipped);
    if settings.require_constant_space && judged.verdict == Verdict::Accepted {
        require_constant_space(&mut judged);
    }
    judged.warnings.extend(warnings);
    judged.path = spec.path().map(Into::into);
    judged.rerun = [spec.arguments(), settings.rerun_flags.clone()].concat();
    judged
}

fn require_constant_space(judged: &mut Judged) {
    let complexity = judged.complexity.as_ref();
    let (verdict, message) = match complexity.map_or(Space::Unknown, |complexity| complexity.space)
    {
        Space::Constant => return,
        Space::Row => (
            Verdict::SpaceLimit,
            "every answer is right, but its extra space grows with a side of the board".into(),
        ),
        Space::Board => (
            Verdict::SpaceLimit,
            "every answer is right, but its extra space grows with the whole board".into(),
        ),
        Space::Unknown => {
            let why = complexity
                .and_then(|complexity| complexity.space_note.as_deref())
                .unwrap_or("it was not measured");
            (
                Verdict::JudgeError,
                format!("constant space is required, and its space is unknown: {why}"),
            )
        }
    };
    (judged.verdict, judged.message) = (verdict, Some(message));
}
