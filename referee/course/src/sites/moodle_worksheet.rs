//! Moodle's grading worksheet. Its headers are in the site's language, and its order is not:
//! the mark, its maximum or scale, whether it can be changed, two dates, and the comments.

use std::ops::Range;

use crate::gradebook::{GradeSheet, GradebookFormat, Ids, Scale, word_and_number};
use crate::sheet::Sheet;

pub(super) const FORMAT: GradebookFormat = GradebookFormat {
    description: "a Moodle grading worksheet, whose rows begin like `Participant 1234`",
    find_header,
    id_in: |cell| Some(word_and_number(cell.trim_end_matches(".0"))?.1),
    ids: Ids::SameOrTeams,
    name_by_place: |book, row| book.sheet.cell(row, book.id_column + 1),
    title: |book, column| can_hold_marks(book, column).then(|| book.heading(column)),
    usual_column: |book| book.column("Grade").or_else(|| marks_by_place(book)),
    maximum: |book, marks| {
        let named = book.column("Maximum Grade").or(book.column("Scale"));
        book.cells(named.unwrap_or(marks + 1)).next()
    },
    lock_column: |book, marks| {
        let by_place = || Some(dates(book, marks).next()? - 1).filter(|&it| it > marks + 1);
        book.column("Grade can be changed").or_else(by_place)
    },
    comment_column: |book, marks| {
        let by_place = || Some(dates(book, marks).nth(1)? + 1);
        // In English the header would have been found, so that column is for something else.
        let by_place = || by_place().filter(|_| book.column("Grade can be changed").is_none());
        let column = book.column("Feedback comments").or_else(by_place);
        column.filter(|&it| !book.heading(it).is_empty())
    },
    has_two_decimals: false,
};

/// The longest that a date gets, with its weekday and month in words.
const LONGEST_DATE: usize = 60;

/// Finds `Identifier` or, in another language, the row above the first `Participant 1234`.
fn find_header(sheet: &Sheet, mut rows: Range<usize>) -> Option<(usize, usize)> {
    let is_filled = |&row: &usize| sheet.cells(row).filter(|it| !it.is_empty()).count() >= 2;
    let is_student = |row| word_and_number(&sheet.cell(row, 0)).is_some_and(|it| !it.0.is_empty());
    let translated = |row| {
        let next = (row + 1..sheet.height()).find(is_filled)?;
        (is_filled(&row) && !is_student(row) && is_student(next)).then_some((row, 0))
    };
    let named = |row| Some((row, sheet.column(row, "Identifier")?));
    (rows.clone().find_map(named)).or_else(|| rows.find_map(translated))
}

/// Any column with a header can hold marks, unless it has words, such as names, and no scale.
fn can_hold_marks(book: &GradeSheet, column: usize) -> bool {
    let has_words = |cell: &String| cell.contains(char::is_alphabetic);
    let words = book.cells(column).filter(has_words).count();
    let is_of_numbers = 2 * words <= book.students.len();
    let can_be_named = !book.heading(column).is_empty() && column != book.id_column;
    can_be_named && (is_of_numbers || marks_by_place(book) == Some(column))
}

/// The column before the last one that gives every student the same maximum or scale.
fn marks_by_place(book: &GradeSheet) -> Option<usize> {
    let holds_marks = |&column: &usize| {
        let most = book.cells(column + 1).next().unwrap_or_default();
        let fits = |mark: String| match Scale::of(&most) {
            Some(_) => most.contains(&mark),
            None => {
                book.number(&most).is_some() && (mark.is_empty() || book.number(&mark).is_some())
            }
        };
        book.cells(column + 1).all(|it| it == most) && book.cells(column).all(fits)
    };
    let columns = book.id_column + 1..book.sheet.width(book.header);
    columns
        .rev()
        .find(holds_marks)
        .filter(|_| !book.students.is_empty())
}

/// The columns after the maximum in which every cell is a date, or the dash that stands for none.
fn dates(book: &GradeSheet, marks: usize) -> impl Iterator<Item = usize> {
    let is_date = |cell: String| {
        let mut numbers = cell.split(|c: char| !c.is_numeric());
        let has_year = numbers.any(|it| it.chars().count() == 4);
        cell == "-" || (has_year && cell.chars().count() <= LONGEST_DATE)
    };
    let columns = marks + 2..book.sheet.width(book.header);
    columns.filter(move |&column| book.cells(column).all(is_date))
}
