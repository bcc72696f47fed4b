//! Fills the scores into the sheet that a course site exports, so that the site takes it back.

mod join;
mod marks;
mod sheet;
mod sites;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::layout::Layout;
use super::roster::Class;
use crate::error::{Error, Result};
use crate::{files, text};
use join::Enrolled;
use marks::{FullMarks, Notation};
use sheet::Sheet;
use sites::{Assignment, EXEMPT, POINTS_ROW, SITES, Site, UNGRADED};

const MOST_BYTES: u64 = 32 << 20;
/// Some sites put a few lines above the titles.
const MOST_ROWS_ABOVE: usize = 5;

pub(crate) struct Gradebook {
    sheet: Sheet,
    site: &'static Site,
    assignment: Assignment,
    notation: Notation,
    full_marks: FullMarks,
    enrolled: Vec<Enrolled>,
    /// Each student of the class, with their places in `enrolled`.
    students: Vec<(String, Vec<usize>)>,
}

/// A sheet with the scores in it, and the students whose score is not there.
#[derive(Default)]
pub(crate) struct Filled {
    pub(crate) file: Vec<u8>,
    /// Each of these two reads "Ann (7) has 12, and would get 16".
    pub(crate) kept: Vec<String>,
    pub(crate) locked: Vec<String>,
    pub(crate) excused: Vec<String>,
    /// Those of the download who have no row that is theirs alone.
    pub(crate) without_row: Vec<String>,
    /// Those of the sheet who match nobody in the download.
    pub(crate) without_work: Vec<String>,
}

/// What becomes of one student's cell.
enum Entry {
    Write,
    AlreadyThere,
    Excused,
    Locked,
    /// It has another grade.
    Kept,
}

impl Gradebook {
    /// `column` picks among several assignments.
    pub(crate) fn open(path: &Path, column: Option<&str>, class: &Class) -> Result<Self> {
        let file = files::read(path, MOST_BYTES)?;
        Self::new(&file, column, class).map_err(|why| Error::io("fill in", path, why))
    }

    fn new(file: &[u8], column: Option<&str>, class: &Class) -> Result<Self, String> {
        let Recognised { sheet, site, titles, assignments } = recognise(file).ok_or(
            "it is no sheet that a site exports as CSV, in English. Moodle's has the columns \
            `Identifier` and `Grade`. Canvas's has `ID`, `TITLE (NUMBER)` and a row `Points Possible`. \
            Blackboard's has `Username`, Brightspace's has `End-of-Line Indicator`, and both have a \
            column of points",
        )?;
        let assignment = pick(assignments, column)?;
        let title = &assignment.title;
        if let Some(unit) = &assignment.other_unit {
            return Err(format!(
                "`{title}` is a {unit} column, which may not take points; make it a column of points on the site, and export again"
            ));
        }
        let notation = match (site.marks_thousands, sheet.delimiter) {
            (false, _) => Notation::Ungrouped,
            (true, b';') => Notation::Unknown,
            (true, _) => Notation::English,
        };
        let full_marks = FullMarks::read(&assignment.maximum, notation)
            .map_err(|why| format!("`{title}` {why}"))?;
        let enrolled = enrolled_in(&sheet, site, titles)?;
        let people: Vec<_> = class.students.iter().map(|student| &student.person).collect();
        let places = join::join(site, class.layout, &people, &enrolled);
        if places.iter().all(Vec::is_empty) {
            return Err(format!(
                "it has none of the download's students, who are {}",
                text::some_of(class.labels().iter(), "and")
            ));
        }
        let students = class.labels().into_iter().zip(places).collect();
        Ok(Self { sheet, site, assignment, notation, full_marks, enrolled, students })
    }

    /// "`Life`, out of 20".
    pub(crate) fn column(&self) -> String {
        format!("`{}`, out of {}", self.assignment.title, self.full_marks.points)
    }

    /// Enters the scores that `score_of` gives for the students' labels. With `regrade`, they
    /// replace the grades that are there.
    pub(crate) fn fill(&self, score_of: impl Fn(&str) -> Option<u8>, regrade: bool) -> Filled {
        let mut filled = Filled::default();
        let mut grades = BTreeMap::new();
        for (label, places) in &self.students {
            if places.is_empty() {
                filled.without_row.push(label.clone());
            }
            let Some(score) = score_of(label) else { continue };
            let grade = self.full_marks.scaled(score);
            let written = self.full_marks.write(grade);
            for student in places.iter().map(|&at| &self.enrolled[at]) {
                let name = student.label();
                let cell = self.cell(student);
                let difference = match cell {
                    "" => format!("{name} has no grade, and would get {written}"),
                    _ => format!("{name} has {cell}, and would get {written}"),
                };
                match self.entry(student, grade, regrade) {
                    Entry::Write => drop(grades.insert(student.row, written.clone())),
                    Entry::AlreadyThere => {}
                    Entry::Excused => filled.excused.push(name),
                    Entry::Locked => filled.locked.push(difference),
                    Entry::Kept => filled.kept.push(difference),
                }
            }
        }
        filled.file = self.sheet.with(self.assignment.column, &grades);
        filled.without_work = self.without_work();
        filled
    }

    fn entry(&self, student: &Enrolled, grade: f64, regrade: bool) -> Entry {
        let cell = self.cell(student);
        let is_one_of = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
        if is_one_of(&EXEMPT) {
            Entry::Excused
        } else if self.notation.number(cell) == Some(grade) {
            Entry::AlreadyThere
        } else if student.is_locked {
            Entry::Locked
        } else if regrade || is_one_of(&UNGRADED) {
            Entry::Write
        } else {
            Entry::Kept
        }
    }

    fn cell(&self, student: &Enrolled) -> &str {
        self.sheet.rows[student.row].get(self.assignment.column)
    }

    fn without_work(&self) -> Vec<String> {
        let joined: HashSet<_> = self.students.iter().flat_map(|(_, places)| places).collect();
        let others = self.enrolled.iter().enumerate().filter(|(at, _)| !joined.contains(at));
        others.map(|(_, student)| student.label()).collect()
    }

    /// If it is Moodle's sheet, the name and id of each participant behind a student's label.
    pub(crate) fn participants(&self, label: &str) -> Option<Vec<(&str, &str)>> {
        let places = self.students.iter().filter(|it| it.0 == label).flat_map(|it| &it.1);
        let people = places.map(|&at| (&*self.enrolled[at].name, &*self.enrolled[at].id));
        (self.site.layout == Some(Layout::Moodle)).then(|| people.collect())
    }
}

/// A sheet whose site is known.
struct Recognised {
    sheet: Sheet,
    site: &'static Site,
    /// The number of its row of titles.
    titles: usize,
    assignments: Vec<Assignment>,
}

/// Tries each delimiter, each of the top rows and each site, until some row holds a site's titles.
fn recognise(file: &[u8]) -> Option<Recognised> {
    for delimiter in *b",;\t" {
        let sheet = Sheet::new(file, delimiter);
        for (titles, row) in sheet.rows.iter().enumerate().take(MOST_ROWS_ABOVE + 1) {
            for site in SITES.iter().filter(|site| row.column(site.id_title).is_some()) {
                let assignments = (site.assignments)(row, &sheet.rows[titles + 1..]);
                if !assignments.is_empty() {
                    return Some(Recognised { sheet, site, titles, assignments });
                }
            }
        }
    }
    None
}

/// The students in the rows below row number `titles`.
fn enrolled_in(sheet: &Sheet, site: &Site, titles: usize) -> Result<Vec<Enrolled>, String> {
    let width = sheet.rows[titles].cells.len();
    let mut enrolled = Vec::new();
    for (number, row) in sheet.rows.iter().enumerate().skip(titles + 1) {
        let student = Enrolled::new(site, &sheet.rows[titles], number, row);
        if row.column(POINTS_ROW).is_some() || !student.is_somebody() {
            continue;
        }
        // In such a row the grade could land in another column.
        if row.cells.len() != width {
            let line = sheet.line(number);
            return Err(format!("line {line} does not have {width} cells, as the titles do"));
        }
        enrolled.push(student);
    }
    Ok(enrolled)
}

/// The assignment whose title is `wanted`, or else the only one that has it in its title.
fn pick(mut all: Vec<Assignment>, wanted: Option<&str>) -> Result<Assignment, String> {
    let titles = text::list(all.iter().map(|it| format!("`{}`", it.title)), "and");
    let part = wanted.unwrap_or_default().to_lowercase();
    // Canvas adds the assignment's id to its title.
    let is_exact = |it: &Assignment| {
        let title = it.title.to_lowercase();
        title == part || title.rsplit_once(" (").is_some_and(|(name, _)| name == part)
    };
    match all.iter().any(is_exact) {
        true => all.retain(is_exact),
        false => all.retain(|it| it.title.to_lowercase().contains(&part)),
    }
    match all.len() {
        1 => Ok(all.remove(0)),
        _ => Err(format!("--column has to name just one of its assignments: {titles}")),
    }
}
