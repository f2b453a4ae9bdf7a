//! `index.html`: the spread of scores, the faults by how many students have them, and a link to each student.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::parts::{FEEDBACK, bar, page, prose, section};
use crate::tools::grade::report::{AreaScore, Report};
use crate::tools::grade::students::GRADES;
use crate::tools::html::{Html, html, link_to};

/// Tells our page from any other `index.html`.
pub const GRADEBOOK_MARK: &str = "<header id='gradebook'>";
/// Full marks have one more.
const BANDS: usize = 10;

pub struct Row {
    /// The name of the student's folder in `--out`.
    pub folder: String,
    pub report: Report,
}

/// `missing` counts the students who have no row.
pub fn index(rows: &[Row], missing: usize) -> String {
    let unfinished = (missing > 0)
        .then(|| html!("<p class='panel alert'>Not graded yet: {}. Run the same command again.</p>\n", missing));
    let body = html!(
        "{0}<h1>Grades</h1><a href='{1}'>{1}</a></header>\n{2}{3}{4}{5}",
        Html(GRADEBOOK_MARK.into()),
        GRADES,
        unfinished.unwrap_or_default(),
        spread(rows).unwrap_or_default(),
        section("Faults, by how many students have them", faults(rows)),
        section("Students", students(rows).unwrap_or_default()),
    );
    page("Grades", body)
}

fn spread(rows: &[Row]) -> Option<Html> {
    let most = rows.first()?.report.max_score;
    let mut scores: Vec<f64> = rows.iter().map(|row| row.report.score).collect();
    scores.sort_by(f64::total_cmp);
    let (count, mut bands) = (scores.len(), [0; BANDS + 1]);
    for score in &scores {
        bands[((score * BANDS as f64 / most) as usize).min(BANDS)] += 1;
    }
    let tenths = |value: f64| (value * 10.0).round() / 10.0;
    let figures = [
        ("students", count as f64),
        ("median", tenths((scores[(count - 1) / 2] + scores[count / 2]) / 2.0)),
        ("mean", tenths(scores.iter().sum::<f64>() / count as f64)),
        ("with full marks", bands[BANDS] as f64),
        ("with trouble", rows.iter().filter(|row| row.report.trouble.is_some()).count() as f64),
    ];
    let tallest = bands.into_iter().max()?;
    let column = |(band, students): (usize, usize)| {
        let (from, more) = (tenths(most * band as f64 / BANDS as f64), if band < BANDS { "+" } else { "" });
        let label = if students > 0 { students.to_string() } else { String::new() };
        html!(
            "<div>{}<i style='height: {}px'></i><small>{}{}</small></div>",
            label,
            120 * students / tallest,
            from,
            more
        )
    };
    Some(html!(
        "<div class='figures'>{}</div>\n<h2>The spread of scores</h2>\n<div class='panel spread'>{}</div>\n",
        figures.iter().map(|(label, value)| html!("<p class='panel'><b>{}</b>{}</p>", value, label)).collect::<Html>(),
        bands.into_iter().enumerate().map(column).collect::<Html>()
    ))
}

fn faults(rows: &[Row]) -> Html {
    let mut having: BTreeMap<(&str, &str), BTreeMap<usize, Html>> = BTreeMap::new();
    for (place, row) in rows.iter().enumerate() {
        for (number, fault) in (1..).zip(&row.report.differences) {
            let link = html!("<a href='{}#fault-{}'>{}</a> ", address(row), number, row.report.name);
            having.entry((&fault.title, &fault.area)).or_default().entry(place).or_insert(link);
        }
    }
    if having.is_empty() {
        return Html::default();
    }
    let mut faults = Vec::from_iter(having);
    faults.sort_by_key(|(_, students)| Reverse(students.len()));
    let line = |((title, area), students): ((&str, &str), BTreeMap<usize, Html>)| {
        html!(
            "<tr><td class='number'>{}<td class='wide'>{}<td class='label'>{}\
             <td class='rest'><details><summary>{}</summary><p class='names'>{}</p></details></tr>\n",
            students.len(),
            bar(students.len() as f64, rows.len() as f64),
            area,
            prose(title),
            students.values().cloned().collect::<Html>()
        )
    };
    html!(
        "<div class='panel'><table><tr><th class='number'>Students<th class='wide'><th>Area<th>Fault</tr>\n{}</table></div>",
        faults.into_iter().map(line).collect::<Html>()
    )
}

fn students(rows: &[Row]) -> Option<Html> {
    let heading = |area: &AreaScore| html!("<th class='number'>{}<br><small>of {}</small>", area.name, area.max_score);
    let cell = |area: &AreaScore| {
        html!("<td class='number {}'>{}", if area.score < area.max_score { "bad" } else { "muted" }, area.score)
    };
    let line = |row: &Row| {
        let Report { name, score, areas, trouble, .. } = &row.report;
        let columns = areas.len() + 2;
        let trouble = trouble.iter().map(|text| html!("<tr class='trouble'><td colspan='{}'>{}</tr>", columns, text));
        html!(
            "<tr><td><a href='{}'>{}</a><td class='number'><b>{}</b>{}</tr>{}\n",
            address(row),
            name,
            score,
            areas.iter().map(cell).collect::<Html>(),
            trouble.collect::<Html>()
        )
    };
    let first = &rows.first()?.report;
    Some(html!(
        "<div class='panel'><table><tr><th>Name<th class='number'>Score<br><small>of {}</small>{}</tr>\n{}</table></div>",
        first.max_score,
        first.areas.iter().map(heading).collect::<Html>(),
        rows.iter().map(line).collect::<Html>()
    ))
}

fn address(row: &Row) -> String {
    format!("{}/{FEEDBACK}", link_to(&row.folder))
}
