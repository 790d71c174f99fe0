//! `overview.html`: the class at a glance. It has no script, and all foreign text goes through `text`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use broadside_text::{counted, listed, printable};

use super::chart::Histogram;
use crate::{Item, Mark, Marks, Rubric, Test, figure};

pub(super) fn page(rubric: &Rubric, marks: &Marks) -> String {
    let items = rubric
        .items
        .iter()
        .enumerate()
        .map(|(index, it)| item(index, it, marks));
    format!(
        "<!doctype html>\n<html lang='en'><meta charset='utf-8'>\
         <meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src 'unsafe-inline'\">\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\
         <title>The class at a glance</title><style>{}</style>\n\
         <h1>The class at a glance</h1><p class='note'>{}. This page is for the teacher alone.</p>\n\
         <h2>What needs your eye</h2>{}\n<h2>Zeros and crashes, by cause</h2>{}\n<h2>The marks</h2>{}\n\
         <h2>The items</h2>{}\n<h2>Everyone</h2>{}\n",
        include_str!("overview.css"),
        counted(marks.students.len(), "student"),
        for_the_teacher(marks),
        causes(marks),
        totals(marks),
        String::from_iter(items),
        everyone(marks)
    )
}

fn text(raw: &str) -> String {
    let escapes = [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('"', "&quot;"),
        ('\'', "&#39;"),
    ];
    escapes
        .into_iter()
        .fold(printable(raw), |text, (from, to)| text.replace(from, to))
}

/// A student's name, which leads to their feedback. The file's name is a key, and safe in a link.
fn link(mark: &Mark) -> String {
    let file = mark
        .feedback
        .as_deref()
        .and_then(|it| it.file_name())
        .unwrap_or_default();
    format!(
        "<a href='feedback/{}'><bdi>{}</bdi></a>",
        text(&file.to_string_lossy()),
        text(&mark.person.to_string())
    )
}

fn for_the_teacher(marks: &Marks) -> String {
    let zeros = marks
        .students
        .iter()
        .filter(|it| it.points == Some(0.0))
        .count();
    let zeros =
        (zeros > 0).then(|| format!("{} got 0; the causes are below", counted(zeros, "student")));
    let identical = marks.identical.iter().map(|group| {
        format!(
            "played identical games, at no penalty: {}",
            listed(group, "and")
        )
    });
    let lines = marks.warnings.iter().cloned().chain(identical).chain(zeros);
    match String::from_iter(lines.map(|it| format!("<li>{}</li>", text(&it)))) {
        list if list.is_empty() => "<p>Nothing.</p>".into(),
        list => format!("<ul class='card'>{list}</ul>"),
    }
}

fn causes(marks: &Marks) -> String {
    let mut groups = BTreeMap::<&str, (&str, Vec<String>)>::new();
    for mark in &marks.students {
        let (likeness, title, detail) = match &mark.cause {
            Some(cause) => (&*cause.likeness, &*cause.title, cause.detail.clone()),
            None if mark.points == Some(0.0) => (
                "",
                "played without a fault, and got 0",
                mark.remarks().join("; "),
            ),
            None => continue,
        };
        let line = format!(
            "<li>{}, {} points. {}</li>",
            link(mark),
            figure(mark.points_so_far),
            text(&detail)
        );
        groups
            .entry(likeness)
            .or_insert((title, Vec::new()))
            .1
            .push(line);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_by_key(|(_, lines)| Reverse(lines.len()));
    let cards = groups.iter().map(|(title, lines)| {
        let (count, title, lines) = (lines.len(), text(title), lines.concat());
        format!(
            "<details class='card'><summary>{count} {title}</summary><ul>{lines}</ul></details>"
        )
    });
    Some(String::from_iter(cards))
        .filter(|it| !it.is_empty())
        .unwrap_or("<p>None.</p>".into())
}

/// The median, mean and range of `points`.
fn in_figures(mut points: Vec<f64>) -> String {
    points.sort_by(f64::total_cmp);
    let (Some(&least), Some(&most), count) = (points.first(), points.last(), points.len()) else {
        return "No one has a mark yet.".into();
    };
    let (median, mean) = (
        (points[(count - 1) / 2] + points[count / 2]) / 2.0,
        points.iter().sum::<f64>() / count as f64,
    );
    let [median, mean, least, most] = [median, mean, least, most].map(figure);
    format!("The median is {median} points and the mean {mean}, from {least} to {most}.")
}

fn totals(marks: &Marks) -> String {
    let values = Vec::from_iter(marks.students.iter().map(|it| it.points_so_far));
    let is_partial = marks.students.iter().any(|it| it.points.is_none());
    let partial = if is_partial {
        " Marks by hand that are missing are left out."
    } else {
        ""
    };
    let most = marks.students.first().map_or(0.0, |it| it.max_points);
    let figures = in_figures(values.clone());
    let chart = Histogram {
        values,
        thresholds: [(0.0, ""), (most, "")],
        marks: Vec::new(),
    };
    format!(
        "<div class='card'><p class='note'>{figures}{partial}</p>{}</div>",
        chart.svg()
    )
}

fn item(index: usize, item: &Item, marks: &Marks) -> String {
    let own = || marks.students.iter().map(|it| &it.items[index]);
    let baselines = marks
        .baselines
        .iter()
        .filter_map(|it| Some((&it.name, it.results[index]?)));
    let baselines = Vec::from_iter(('A'..='Z').zip(baselines));
    let mut chart = Histogram {
        values: own().filter_map(|it| it.result).collect(),
        thresholds: [(item.zero, "zero"), (item.full, "full")],
        marks: baselines
            .iter()
            .map(|(letter, it)| (*letter, it.1))
            .collect(),
    };
    let shown = match item.test {
        Test::Check => "The chart has the share of the steps that were passed.",
        Test::Opponent { .. } => "The chart has the scores against the opponent.",
        Test::Fleets(_) => "The chart has the mean turns to sink a fleet; fewer are better.",
        Test::League { .. } => {
            "The chart has the scores against classmates. The middle of any class scores about 0.5."
        }
        Test::Manual => {
            (chart.values, chart.thresholds) = (
                own().filter_map(|it| it.points).collect(),
                [(0.0, ""), (item.points, "")],
            );
            "The chart has the points that you gave."
        }
    };
    let rows = baselines.iter().map(|(letter, (name, result))| {
        let points = figure(item.points_for(*result));
        format!(
            "<tr><td><b>{letter}</b> {}<td class='number'>{}<td class='number'>{points}",
            text(name),
            figure(*result)
        )
    });
    let table = match String::from_iter(rows) {
        rows if rows.is_empty() => rows,
        rows => format!(
            "<table><tr><th>for comparison<th class='number'>result<th class='number'>points{rows}</table>"
        ),
    };
    format!(
        "<div class='card'><h3><bdi>{}</bdi>, out of {}</h3><p class='note'>{} {shown}</p><div class='item'>{}{table}</div></div>\n",
        text(&item.name),
        figure(item.points),
        in_figures(own().filter_map(|it| it.points).collect()),
        chart.svg()
    )
}

fn everyone(marks: &Marks) -> String {
    let rows = marks.students.iter().map(|mark| {
        let (points, remarks) = (
            mark.points.map_or("missing".into(), figure),
            text(&mark.remarks().join("; ")),
        );
        format!(
            "<tr><td>{}<td class='number'>{points}<td>{remarks}\n",
            link(mark)
        )
    });
    format!(
        "<div class='card'><table><tr><th>student<th class='number'>points<th>remarks{}</table></div>",
        String::from_iter(rows)
    )
}
