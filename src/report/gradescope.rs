//! Gradescope's `results.json`, for one student.

use serde_json::json;

use super::{human, to_json, words};
use crate::outcome::{FULL_SCORE, Outcome};

pub(super) fn render(outcome: &Outcome) -> String {
    let graded = outcome.candidates.iter().find_map(|row| Some((row, row.student.as_ref()?)));
    let (judged, student) = graded.expect("only `grade --one` offers this format");
    let mut output = words::score(student);
    if !student.review.is_empty() {
        output += &format!("\nA teacher should check this score. {}", student.review_reason());
    }
    let mut results = json!({
        "output": output,
        // Gradescope can read these texts as HTML, and they quote the student's code.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [{
            "name": "Game of Life",
            "max_score": FULL_SCORE,
            "output": human::findings(outcome, judged),
        }],
    });
    // A `judge-error` must not count as 0. Gradescope takes no score as a failed autograder.
    if let Some(score) = student.score {
        results["score"] = score.into();
        results["tests"][0]["score"] = score.into();
    }
    to_json(&results)
}
