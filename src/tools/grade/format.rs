//! One student's result as a course's platform reads it, with one test for each area.

use clap::ValueEnum;
use serde_json::json;

use super::report::{AreaScore, Fault, Report};
use crate::tools::html::{Html, html};

const PIECES_SHOWN: usize = 12;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Gradescope,
    Prairielearn,
    Junit,
}

impl Format {
    pub fn write(self, report: &Report) -> String {
        match self {
            Format::Gradescope => gradescope(report),
            Format::Prairielearn => prairielearn(report),
            Format::Junit => junit(report),
        }
    }
}

fn gradescope(report: &Report) -> String {
    let test = |area: &AreaScore| {
        let output = details(report, area);
        json!({"name": area.name, "score": area.score, "max_score": area.max_score, "output": output})
    };
    let tests: Vec<_> = report.areas.iter().map(test).collect();
    let output = paragraphs([overview(report), printed(report)]);
    format!("{:#}\n", json!({"score": report.score, "output": output, "tests": tests}))
}

fn prairielearn(report: &Report) -> String {
    let test = |area: &AreaScore| {
        json!({
            "name": area.name,
            "points": area.score,
            "max_points": area.max_score,
            "message": report.verdict(area),
            "output": paragraphs(report.faults_in(area).map(describe)),
        })
    };
    let result = json!({
        "gradable": report.started,
        "score": if report.max_score > 0.0 { report.score / report.max_score } else { 0.0 },
        "message": overview(report),
        "output": printed(report),
        "tests": report.areas.iter().map(test).collect::<Vec<_>>(),
    });
    format!("{result:#}\n")
}

fn junit(report: &Report) -> String {
    let has_failed = |area: &&AreaScore| area.score < area.max_score;
    let case = |area: &AreaScore| {
        let points = format!("{} of {} points", area.score, area.max_score);
        let text = paragraphs([details(report, area), overview(report)]);
        let inside = match (has_failed(&area), report.started) {
            (false, _) => html!("<system-out>{}</system-out>", points),
            (true, true) => html!("<failure message=\"{}: {}\">{}</failure>", points, report.verdict(area), text),
            (true, false) => html!("<error message=\"{}: {}\">{}</error>", points, report.verdict(area), text),
        };
        html!("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", report.name, area.name, inside)
    };
    let failed = report.areas.iter().filter(has_failed).count();
    let (failures, errors) = if report.started { (failed, 0) } else { (0, failed) };
    let counts = html!("tests=\"{}\" failures=\"{}\" errors=\"{}\"", report.areas.len(), failures, errors);
    let xml = html!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"{1}\" {0}>\n{2}    \
         <system-out>{3}</system-out>\n  </testsuite>\n</testsuites>\n",
        counts,
        report.name,
        report.areas.iter().map(case).collect::<Html>(),
        paragraphs([overview(report), printed(report)]),
    );
    xml.0
}

fn overview(report: &Report) -> String {
    let trouble = report.trouble.iter().map(|trouble| format!("Trouble with the server: {trouble}"));
    paragraphs(trouble.chain(report.mend_first.clone()).chain(report.notes.iter().cloned()))
}

fn printed(report: &Report) -> String {
    if report.output.is_empty() || report.trouble.is_none() && report.differences.is_empty() {
        return String::new();
    }
    format!("The last lines that the server printed:\n{}", report.output.join("\n"))
}

fn details(report: &Report, area: &AreaScore) -> String {
    let faults = paragraphs(report.faults_in(area).map(describe));
    if faults.is_empty() { report.verdict(area) + "." } else { faults }
}

fn describe(fault: &Fault) -> String {
    let mut lines = vec![fault.title.clone(), format!("Rule: {}", fault.rule), format!("Seen: {}", fault.detail)];
    let pieces = fault.pieces();
    lines.extend(pieces[pieces.len().saturating_sub(PIECES_SHOWN)..].iter().map(|keys| format!("Keys for {keys}")));
    lines.extend(fault.messages().iter().map(|(label, message)| format!("{label}: {message}")));
    paragraphs([lines.join("\n"), fault.picture.join("\n")])
}

fn paragraphs(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}
