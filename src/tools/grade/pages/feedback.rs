//! `feedback.html`: one student's points, and each fault with its rule, keys and boards.

use super::boards;
use super::parts::{bar, page, prose, section};
use crate::tools::grade::report::{AreaScore, Fault, Report};
use crate::tools::html::{Html, html, link_to};

/// Earlier pieces are folded away.
const PIECES_SHOWN: usize = 6;

pub fn feedback(report: &Report) -> String {
    let trouble = report.trouble.iter().map(|text| html!("<p class='panel alert'><b>Trouble:</b> {}</p>\n", text));
    let first = report.mend_first.iter().map(|text| html!("<p class='panel alert'>{}</p>\n", prose(text)));
    let faults = (1..).zip(&report.differences).map(|(number, each)| fault(number, each));
    let notes = report.notes.iter().map(|note| html!("<p>{}</p>\n", prose(note)));
    let output = (!report.output.is_empty()).then(|| html!("<pre class='panel'>{}</pre>", report.output.join("\n")));
    let body = html!(
        "<header><h1>{}</h1><p class='score'><b>{}</b> of {}</p></header>\n{}\
         <div class='panel'><table><tr><th>Area<th class='number'>Points<th class='wide'><th class='rest'>Result</tr>\n{}</table></div>\n{}{}{}",
        report.name,
        report.score,
        report.max_score,
        trouble.chain(first).collect::<Html>(),
        report.areas.iter().map(|each| area(report, each)).collect::<Html>(),
        section("Faults, in the order to mend them", faults.collect()),
        section("The last lines that the server printed", output.unwrap_or_default()),
        section("Notes", notes.collect()),
    );
    page(&format!("Feedback for {}", report.name), body)
}

fn area(report: &Report, area: &AreaScore) -> Html {
    let own = (1..).zip(&report.differences).filter(|(_, fault)| fault.area == area.name);
    let link =
        |(number, fault): (usize, &Fault)| html!("<div><a href='#fault-{}'>{}</a></div>", number, prose(&fault.title));
    let mut result: Html = own.map(link).collect();
    if result.0.is_empty() {
        let class = if area.out_of_reach || area.score < area.max_score { "muted" } else { "good" };
        result = html!("<span class='{}'>{}</span>", class, report.verdict(area));
    }
    html!(
        "<tr><td class='label'>{}<td class='number'>{} of {}<td class='wide'>{}<td>{}</tr>\n",
        area.name,
        area.score,
        area.max_score,
        bar(area.score, area.max_score),
        result
    )
}

fn fault(number: usize, fault: &Fault) -> Html {
    let mut facts = vec![("Rule", prose(&fault.rule)), ("Seen", prose(&fault.detail))];
    let pieces = fault.pieces();
    let (earlier, last) = pieces.split_at(pieces.len().saturating_sub(PIECES_SHOWN));
    if !last.is_empty() {
        let folded = (!earlier.is_empty())
            .then(|| html!("<details><summary>Earlier pieces</summary><pre>{}</pre></details>", earlier.join("\n")));
        facts.push(("Keys", html!("{}<pre>{}</pre>", folded.unwrap_or_default(), last.join("\n"))));
    }
    facts.extend(fault.messages().into_iter().map(|(label, message)| (label, html!("<pre>{}</pre>", message))));
    if let Some(file) = &fault.replay {
        let link = html!("<a href='{}'>{}</a>", link_to(file), file);
        facts.push(("Replay", html!("{} has this game as it should go. <code>tetris replay</code> plays it.", link)));
    }
    html!(
        "<section class='panel' id='fault-{0}'><h3>{0}. {1} <span class='tag'>{2}</span></h3>\n<dl>{3}</dl>\n{4}</section>\n",
        number,
        prose(&fault.title),
        fault.area,
        facts.iter().map(|(label, fact)| html!("<dt>{}<dd>{}\n", label, fact)).collect::<Html>(),
        boards::draw(&fault.picture)
    )
}
