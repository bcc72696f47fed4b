//! Canvas: the files `name_[LATE_]USERID_FILEID_life.py`, or with anonymous grading
//! `[LATE_]anon_XXXXX_FILEID_life.py`. A quiz's are `nameUSERID_question_ID_FILEID_life.py`.

use super::top::{Claim, Sent, Top};
use crate::class::work::{Person, Version};
use crate::text::regex;

pub(super) fn read(top: &Top<'_>) -> Claim {
    // The pages at the end of both stand for an answer that was typed in or linked to.
    let anonymous = regex!(
        r"(?s)^(?<late>LATE_)?(?<name>anon)_(?<id>[0-9A-Za-z]{5})_(?:(?<file_id>\d+)_(?<file>.+)|(?<page>(?:text|link)\.html))$"
    );
    let named = regex!(
        r"(?s)^(?<name>.+?)_(?<late>(?i:late)_)?(?<id>\d+)_(?:(?<file_id>\d+)_(?<file>.+)|(?<page>(?:text|link)\.html))$"
    );
    let quiz = regex!(r"(?s)^(?<name>.*?)_?(?<id>\d+)_question_\d+_(?<file_id>\d+)_(?<file>.+)$");
    let found = [anonymous, quiz, named].into_iter().find_map(|it| it.captures(&top.name));
    let Some(found) = found.filter(|_| top.file().is_some()) else { return Claim::Nobodys };
    let sent_as = found.name("file").or(found.name("page")).map_or("", |name| name.as_str());
    // A name that the student used before gains `-1`, or a UUID.
    let suffix =
        regex!(r"(?s)^(.+?)-(?:\d\d?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.\w+)$");
    let file = suffix.replace(sent_as, "$1$2");
    let file_id = found.name("file_id").and_then(|id| id.as_str().parse().ok()).unwrap_or(0);
    Claim::Student(Sent {
        version: Some(Version { file_id, is_renamed: file != sent_as }),
        file: file.into_owned().into(),
        // A quiz's download does not tell.
        late: (!quiz.is_match(&top.name)).then(|| found.name("late").is_some()),
        ..Sent::by(Person::new(&found["name"], Some(&found["id"])))
    })
}
