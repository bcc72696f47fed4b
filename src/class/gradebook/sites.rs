//! How each course site lays out the sheet that it exports and takes back.

use super::sheet::Row;
use crate::class::layout::Layout;
use crate::text::regex;

pub(super) struct Site {
    /// The downloads whose ids are those of [`Site::id_title`], if any are.
    pub(super) layout: Option<Layout>,
    /// The title of the column that tells its students apart.
    pub(super) id_title: &'static str,
    /// What stands before the id in that column.
    pub(super) id_prefix: &'static str,
    /// Whether it may write 1000 as `1,000`.
    pub(super) marks_thousands: bool,
    /// Finds the assignments, given the row of titles and those below it.
    pub(super) assignments: fn(&Row, &[Row]) -> Vec<Assignment>,
}

pub(super) struct Assignment {
    pub(super) title: String,
    pub(super) column: usize,
    /// Its full marks, as the sheet writes them.
    pub(super) maximum: String,
    /// What the site takes its cells for, unless that is points.
    pub(super) other_unit: Option<String>,
}

pub(super) const SITES: [Site; 4] = [
    Site {
        layout: Some(Layout::Moodle),
        id_title: "Identifier",
        id_prefix: "Participant ",
        marks_thousands: false,
        assignments: moodle,
    },
    Site {
        layout: Some(Layout::Canvas),
        id_title: "ID",
        id_prefix: "",
        marks_thousands: true,
        assignments: canvas,
    },
    Site {
        layout: Some(Layout::Blackboard),
        id_title: "Username",
        id_prefix: "",
        marks_thousands: true,
        assignments: blackboard,
    },
    // Brightspace's downloads hold an id that its sheets lack.
    Site {
        layout: None,
        id_title: "End-of-Line Indicator",
        id_prefix: "#",
        marks_thousands: true,
        assignments: brightspace,
    },
];

/// The titles of columns that say who a student is, on any site.
pub(super) const IDS: [&str; 6] =
    ["SIS User ID", "SIS Login ID", "ID number", "Student ID", "OrgDefinedId", "Username"];
pub(super) const EMAILS: [&str; 2] = ["Email address", "Email"];
/// A name is in one of the first two, or in a pair of the others.
pub(super) const NAMES: [&str; 6] =
    ["Full name", "Student", "First Name", "Last Name", "FirstName", "LastName"];

/// Moodle says `No` in this column for a grade that is locked.
pub(super) const CHANGEABLE: &str = "Grade can be changed";
/// What a cell says of a student who is excused, or who was not given the assignment.
pub(super) const EXEMPT: [&str; 3] = ["EX", "N/A", "Exempt"];
/// What a cell says while it has no grade.
pub(super) const UNGRADED: [&str; 4] = ["", "-", "Needs Grading", "In Progress"];

/// Canvas gives full marks in a row of this name, among the students.
pub(super) const POINTS_ROW: &str = "Points Possible";

fn moodle(titles: &Row, rows: &[Row]) -> Vec<Assignment> {
    let maximum = titles.column("Maximum Grade").zip(rows.first()).map(|(at, row)| row.get(at));
    let assignment = |column| Assignment {
        title: "Grade".into(),
        column,
        maximum: maximum.unwrap_or_default().into(),
        other_unit: None,
    };
    titles.column("Grade").map(assignment).into_iter().collect()
}

fn canvas(titles: &Row, rows: &[Row]) -> Vec<Assignment> {
    let Some(points) = rows.iter().find(|row| row.column(POINTS_ROW).is_some()) else {
        return Vec::new();
    };
    // Only an assignment has its id in its title. The other columns are totals.
    let found = titles.cells.iter().enumerate().filter(|(_, it)| regex!(r" \(\d+\)$").is_match(it));
    let assignment = |(column, title): (usize, &String)| Assignment {
        title: title.clone(),
        column,
        maximum: points.get(column).into(),
        other_unit: None,
    };
    found.map(assignment).collect()
}

/// `Life [Total Pts: 20 Score] |71`. A total has `up to` before its number, and is no assignment.
fn blackboard(titles: &Row, _: &[Row]) -> Vec<Assignment> {
    let pattern = regex!(
        r"^(?<title>.+?) \[Total Pts: (?<maximum>\d(?:[^\]A-Za-z]*\d)?) ?(?<unit>[^\]]*)\] \|\d+$"
    );
    in_titles(titles, pattern, &["Score", ""])
}

/// `Life Points Grade <Numeric MaxPoints:20 Weight:5>`.
fn brightspace(titles: &Row, _: &[Row]) -> Vec<Assignment> {
    let pattern = regex!(
        r"^(?<title>.+?) Points Grade <(?<unit>[^>]+?) MaxPoints:(?<maximum>\d(?:[^>A-Za-z]*\d)?)"
    );
    in_titles(titles, pattern, &["Numeric"])
}

/// The columns whose titles fit `pattern`. `points` are the site's words for a column of points.
fn in_titles(titles: &Row, pattern: &regex_lite::Regex, points: &[&str]) -> Vec<Assignment> {
    let assignment = |(column, cell): (usize, &String)| {
        let found = pattern.captures(cell)?;
        Some(Assignment {
            title: found["title"].into(),
            column,
            maximum: found["maximum"].into(),
            other_unit: (!points.contains(&&found["unit"])).then(|| found["unit"].into()),
        })
    };
    titles.cells.iter().enumerate().filter_map(assignment).collect()
}
